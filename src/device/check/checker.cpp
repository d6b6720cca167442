#include "device/check/checker.h"

#include <algorithm>
#include <thread>

#include "runtime/immortal.h"
#include "support/environment.h"

namespace heddle::device::check {
namespace {

using abi::FindingKind;

/// How earlier accesses stand to a copy or a fill.
struct TransferRelations {
  [[nodiscard]] bool isGone(const Access& earlier) const { return view.isGone(earlier.block); }
  [[nodiscard]] bool precedes(const Access& earlier) const {
    return earlier.block == view.job().firstBlock || !view.owner(earlier.block);
  }

  const JobView& view;
};

}  // namespace

Checker& Checker::get() { return runtime::immortal<Checker>(); }

Checker::Checker()
    : seed(std::strtoull(environmentValue(abi::kCheckSeedSetting).c_str(), nullptr, 10)) {}

void Checker::lock() {
  ++waiting_;
  mutex_.lock();
  --waiting_;
}

bool Checker::letOthersIn() {
  if (waiting_ == 0) return false;
  unlock();
  // A mutex is not fair, so at once this thread would only take it again.
  std::this_thread::sleep_for(std::chrono::microseconds(50));
  lock();
  return true;
}

Region* Checker::transfer(const void* address, size_t bytes, bool writes) {
  changes += writes;
  Region* region = memory.find(address, bytes);
  if (!region) return nullptr;
  const JobView view = jobs.begin({.movesFlag = bytes <= sizeof(uint64_t)});
  const Job& job = view.job();
  if (job.firstBlock == 0) return region;
  const auto at = reinterpret_cast<uintptr_t>(address);
  const Access access = {.block = job.firstBlock, .writes = writes};
  const Access rival = region->shadow.history.record(at - region->begin, bytes, access, false,
                                                     TransferRelations{view});
  const bool isPoll = !rival.writes && rival.scope != abi::Scope::None;
  if (rival.bytes == 0 || (job.movesFlag && isPoll)) return region;
  report.add(FindingKind::Race, &job, nullptr, [&](abi::Finding& finding) {
    const std::string other = rival.writes ? "write" : "read";
    finding.error = {.text = std::string("a copy or fill that ") + (writes ? "writes " : "reads ") +
                             countOf(bytes, "byte") + " races with a " + other +
                             " in another stream",
                     .host = framesOf(job.stamp.submitter)};
    finding.notes.push_back(view.owner(rival.block)->remarkOn(rival, "the other " + other));
    explainRegion(finding, *region, at, bytes);
  });
  report.flush();
  return region;
}

void Checker::freeInStream(const void* address) {
  Region* region = memory.find(address, 1);
  if (!region) return;
  const JobView view = jobs.begin({});
  if (!view.hasRivals()) return;
  const Access rival = region->shadow.history.find(
      [&](const Access& earlier) { return !TransferRelations{view}.precedes(earlier); });
  if (rival.bytes == 0) return;
  report.add(FindingKind::UseAfterFree, region, nullptr, [&](abi::Finding& finding) {
    finding.error = view.owner(rival.block)->remarkOn(rival, rival.writes ? "a write" : "a read");
    finding.error.text += ", of memory that another stream frees without waiting for it";
    finding.notes.push_back({.text = "freed here", .host = framesOf(view.job().stamp.submitter)});
    explainRegion(finding, *region, region->begin, 0);
  });
  report.flush();
}

std::shared_ptr<void> Checker::admit(Region::Kind kind, const void* begin, size_t bytes,
                                     std::string name) {
  const std::scoped_lock held(*this);
  memory.add(kind, begin, bytes, std::move(name));
  return {nullptr, [this, begin](void*) {
            const std::scoped_lock held(*this);
            memory.remove(begin);
          }};
}

void Checker::reportHostAccess(const void* address, void* code) {
  runtime::HostTrace trace = runtime::captureHostTrace();
  // The signal's own frames come first. The one that faulted has no return address.
  trace.erase(trace.begin(), std::ranges::find(trace, code));
  if (!trace.empty()) trace[0] = static_cast<char*>(code) + 1;
  report.add(FindingKind::HostAccess, code, nullptr, [&](abi::Finding& finding) {
    finding.error = {.text = "host code uses device memory", .host = framesOf(trace)};
    const auto at = reinterpret_cast<uintptr_t>(address);
    if (const Region* region = memory.findNear(at)) explainRegion(finding, *region, at, 1);
  });
  report.flush();
}

void Checker::reportLeaks() {
  for (const auto& [begin, region] : memory.regions()) {
    if (region.isFreed || region.kind > Region::Kind::Heap) continue;
    report.add(FindingKind::Leak, &region, nullptr, [&](abi::Finding& finding) {
      finding.error = {.text = region.describe() + " is never freed",
                       .host = framesOf(region.allocator)};
    });
  }
  report.flush();
}

}  // namespace heddle::device::check
