// A launch under `heddle check`: the reference engine, with a checker beside each block.
#pragma once

#include <list>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "device/check/checker.h"
#include "device/check/watchdog.h"
#include "device/cpu/reference_engine.h"

namespace heddle::device::check {

class CheckedBlock;

/// What the blocks of a launch share. It exists only while the Checker is locked for it.
class CheckedLaunch {
 public:
  CheckedLaunch(std::shared_ptr<const KernelDescription> kernel, const runtime::Launch& launch,
                uint32_t argumentBytes);
  CheckedLaunch(const CheckedLaunch&) = delete;
  CheckedLaunch& operator=(const CheckedLaunch&) = delete;
  ~CheckedLaunch();

  /// Call this after each turn of a block that has not ended.
  Watchdog::Verdict endTurn();
  /// The region of the site's last access, if it holds this one too; or else null.
  [[nodiscard]] Region* lastRegionAt(uint32_t site, uintptr_t address, size_t bytes) const {
    const SitePlan& plan = plans[site];
    const bool isValid = plan.lastRegion && plan.releases == checker.memory.releases();
    return isValid && plan.lastRegion->holds(address, bytes) ? plan.lastRegion : nullptr;
  }
  /// As Memory::find.
  Region* regionAt(uint32_t site, const void* address, size_t bytes) {
    if (Region* last = lastRegionAt(site, reinterpret_cast<uintptr_t>(address), bytes)) return last;
    plans[site].releases = checker.memory.releases();
    return plans[site].lastRegion = checker.memory.find(address, bytes);
  }

  [[nodiscard]] uint64_t bytesOf(const abi::CheckedVariable& variable) const {
    return variable.isDynamic ? launch.dynamicSharedBytes : variable.bytes;
  }

  /// Adds a finding at `site`, which `describe` gives its text.
  template <class Describe>
  void report(abi::FindingKind kind, uint32_t site, uint32_t block, unsigned thread,
              const void* otherPlace, Describe describe) {
    checker.report.add(kind, &info.sites[site], otherPlace, [&](abi::Finding& finding) {
      const Job& job = view.job();
      finding.subject = job.kernel->name;
      finding.error.code = info.sites[site].place;
      finding.details = {"in kernel '" + job.kernel->name + "', " + job.nameThread(block, thread)};
      describe(finding);
      finding.notes.push_back({.text = "launched here", .host = framesOf(job.stamp.submitter)});
    });
  }

  /// How the accesses at one site are checked.
  struct SitePlan {
    decltype(abi::CheckCalls::access) check;
    std::optional<uint64_t> variableBytes;
    uint8_t alignmentMask;
    bool hasValue;
    abi::Scope scope;
    Region* lastRegion = nullptr;
    uint64_t releases = 0;  ///< Memory's count when that was found.
  };

  /// The latest value from a site that was not defined.
  struct Undefined {
    uint32_t block;
    unsigned thread;
    uintptr_t address;  ///< Of a read; in shared memory, an offset. For a shuffle, the lane.
    uint64_t bytes;     ///< For a shuffle, the mask.
    bool isShared;
  };

  Checker& checker;
  const runtime::Launch& launch;
  JobView view;
  const abi::CheckInfo& info;
  Watchdog watchdog;
  std::vector<const abi::CheckedVariable*> sharedVariables;
  uint64_t sharedBytes = 0;
  Shadow workspace = {.history = History(cpu::Grid::kWorkspaceBytes)};
  std::vector<SitePlan> plans;  ///< The first block makes them.
  std::unordered_map<uint32_t, Undefined> undefined;
  /// Words in which waiting threads have counted rounds. That is no change until another looks.
  std::unordered_set<uintptr_t> tallies;
  std::vector<std::byte> harmless;  ///< Takes faulty accesses.
  uint64_t strayAccesses = 0;
  std::list<CheckedBlock*> blocks;
  const uint32_t argumentBytes;
};

}  // namespace heddle::device::check
