// Bounds, lifetimes, alignment, definedness and races.
#include <algorithm>
#include <cstring>

#include "abi/origin.h"
#include "device/check/checked_block.h"

namespace heddle::device::check {
namespace {

using abi::CheckedAccess;
using abi::FindingKind;
using Kind = abi::CheckSite::Kind;

/// With the zeros that stray reads give, a loop may never end.
constexpr uint64_t kMostStrayAccesses = uint64_t{1} << 24;

/// How far the address is from the range; 0 inside it.
uint64_t distance(uintptr_t address, uintptr_t begin, uint64_t size) {
  const int64_t offset = address - begin;
  return offset < 0 ? -offset : std::max<int64_t>(0, offset + 1 - size);
}

std::string describe(const abi::CheckSite& site, uint64_t bytes) {
  const char* noun = site.kind == Kind::Read    ? "a read"
                     : site.kind == Kind::Write ? "a write"
                                                : "an atomic update";
  return noun + (" of " + countOf(bytes, "byte"));
}

std::string describe(const abi::CheckedVariable& variable, uint64_t bytes) {
  static constexpr const char* kSpaces[] = {"device", "constant", "shared", "private"};
  std::string text = kSpaces[static_cast<size_t>(variable.space)];
  if (variable.isDynamic) {
    text = "dynamic " + text + " memory";
  } else {
    text = variable.name.empty() ? "a " + text + " variable"
                                 : text + " variable '" + variable.name + "'";
  }
  return text + " of " + countOf(bytes, "byte");
}

const abi::CheckedVariable& sharedVariableNear(const CheckedLaunch& launch, uintptr_t offset) {
  return **std::ranges::min_element(launch.sharedVariables, {}, [&](const auto* variable) {
    return distance(offset, variable->sharedOffset, launch.bytesOf(*variable));
  });
}

}  // namespace

/// Or so near to it that it was meant to be.
bool CheckedBlock::isShared(uintptr_t address) const {
  constexpr size_t kReach = cpu::GuardedMemory::kGuardBytes;
  return address - (sharedWindow() - kReach) < abi::kSharedWindowBytes + 2 * kReach;
}

CheckedAccess CheckedBlock::accessAnything(abi::ThreadRecord* self, uint32_t site, void* address,
                                           uint64_t bytes, const void* base, uint64_t value) {
  CheckedBlock& block = of(self);
  return block.access(self,
                      {numberOf(self), site, block.launch_.info.sites[site],
                       reinterpret_cast<uintptr_t>(address), bytes, value},
                      reinterpret_cast<uintptr_t>(base));
}

CheckedAccess CheckedBlock::access(abi::ThreadRecord* self, const Touch& touch, uintptr_t base) {
  const abi::CheckSite& site = touch.site;
  if (site.observes) yield(self);
  if (touch.bytes == 0) return {};
  if ((touch.address & (site.alignment - 1)) != 0) {
    const auto explain = [&](abi::Finding& finding) {
      finding.error.text = describe(site, touch.bytes) +
                           " needs an address that is a multiple of " +
                           std::to_string(site.alignment);
      explainAddress(finding, touch);
    };
    if (site.scope != abi::Scope::None) return refuse(FindingKind::Misaligned, touch, explain);
    report(FindingKind::Misaligned, touch.siteNumber, touch.thread, explain);
  }
  if (site.variable != abi::kNoVariable) {
    const abi::CheckedVariable& variable = launch_.info.variables[site.variable];
    const uint64_t size = launch_.bytesOf(variable);
    if (!liesWithin(touch.address, touch.bytes, base, size))
      return refuseOutside(touch, variable, base, size);
    if (variable.space == abi::Space::Constant && site.kind != Kind::Read)
      return refuse(FindingKind::OutOfBounds, touch, [&](abi::Finding& finding) {
        finding.error.text += " to " + describe(variable, size) + ", which kernels may only read";
      });
    if (variable.space == abi::Space::Private)
      return proceed(touch, reinterpret_cast<void*>(touch.address));
    if (variable.space == abi::Space::Shared)
      return accessWatched(touch, reinterpret_cast<void*>(touch.address), shared_,
                           touch.address - sharedWindow());
  }
  if (touch.address - reinterpret_cast<uintptr_t>(self->stackLow) < self->stackBytes &&
      !states_[touch.thread].variables.empty())
    return accessPrivate(touch);
  return isShared(touch.address) ? accessShared(touch) : accessGlobal(touch);
}

void CheckedBlock::defineIfShared(const void* address, size_t bytes) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - sharedWindow();
  if (liesWithin(offset, bytes, 0, launch_.sharedBytes)) shared_.defined.define(offset, bytes);
}

void CheckedBlock::declare(unsigned thread, const PrivateVariable& variable) {
  // Those that it overlaps belong to functions that have returned.
  std::vector<PrivateVariable>& variables = states_[thread].variables;
  std::erase_if(variables, [&](const PrivateVariable& old) {
    return old.begin == variable.begin ||
           (old.begin < variable.begin + variable.bytes && variable.begin < old.begin + old.bytes);
  });
  variables.push_back(variable);
}

CheckedAccess CheckedBlock::accessPrivate(const Touch& touch) {
  const PrivateVariable& nearest = *std::ranges::min_element(
      states_[touch.thread].variables, {},
      [&](const PrivateVariable& each) { return distance(touch.address, each.begin, each.bytes); });
  if (liesWithin(touch.address, touch.bytes, nearest.begin, nearest.bytes))
    return proceed(touch, reinterpret_cast<void*>(touch.address));
  return refuseOutside(touch, launch_.info.variables[nearest.number], nearest.begin, nearest.bytes);
}

CheckedAccess CheckedBlock::accessShared(const Touch& touch) {
  const uintptr_t offset = touch.address - sharedWindow();
  const abi::CheckedVariable& nearest = sharedVariableNear(launch_, offset);
  const uint64_t size = launch_.bytesOf(nearest);
  if (liesWithin(offset, touch.bytes, nearest.sharedOffset, size))
    return accessWatched(touch, reinterpret_cast<void*>(touch.address), shared_, offset);
  return refuseOutside(touch, nearest, sharedWindow() + nearest.sharedOffset, size);
}

CheckedAccess CheckedBlock::accessGlobal(const Touch& touch) {
  Memory& memory = launch_.checker.memory;
  auto* const address = reinterpret_cast<void*>(touch.address);
  Region* region = launch_.regionAt(touch.siteNumber, address, touch.bytes);
  if (region && region->kind == Region::Kind::Internal) return proceed(touch, address);
  if (region)
    return accessWatched(touch, memory.backingOf(address), region->shadow,
                         touch.address - region->begin);

  const abi::LaunchRecord& record = *kernel().launch;
  if (liesWithin(touch.address, touch.bytes, reinterpret_cast<uintptr_t>(record.arguments),
                 launch_.argumentBytes) ||
      launch_.launch.runtime->hasLent(address, touch.bytes))
    return proceed(touch, address);
  if (const auto workspace = reinterpret_cast<uintptr_t>(record.gridWorkspace);
      workspace != 0 &&
      liesWithin(touch.address, touch.bytes, workspace, cpu::Grid::kWorkspaceBytes))
    return accessWatched(touch, address, launch_.workspace, touch.address - workspace);
  const Region* near = memory.findNear(touch.address);
  const bool isFreed = near && near->isFreed && near->holds(touch.address, 1);
  return refuse(isFreed ? FindingKind::UseAfterFree : FindingKind::OutOfBounds, touch,
                [&](abi::Finding& finding) {
                  finding.error.text += isFreed ? " in memory that has been freed"
                                        : near  ? " outside an allocation"
                                                : " in no memory that the device can use";
                  explainAddress(finding, touch);
                });
}

CheckedAccess CheckedBlock::accessWatched(const Touch& touch, void* bytes, Shadow& shadow,
                                          size_t offset) {
  const abi::CheckSite& site = touch.site;
  const bool inShared = &shadow == &shared_;
  const uintptr_t address = inShared ? offset : touch.address;
  const bool writes = site.kind != Kind::Read;
  const size_t defined = shadow.defined.count(offset, touch.bytes);
  abi::Origin origin = 0;
  // A structure's padding is never written, so a bulk read needs only some of its bytes.
  if (site.kind != Kind::Write && (site.isBulk ? defined == 0 : defined < touch.bytes)) {
    launch_.undefined[touch.siteNumber] = {order_.block(), touch.thread, address, touch.bytes,
                                           inShared};
    origin = (touch.siteNumber + 1) | (defined == 0 ? abi::kWhollyUndefined : 0);
    if (site.needsDefined) use(std::exchange(origin, 0));
  }
  if (writes && defined < touch.bytes) shadow.defined.define(offset, touch.bytes);
  if (launch_.view.job().firstBlock == 0) return proceed(touch, bytes, origin);

  if (site.observes) order_.acquire(touch.thread, touch.address, touch.bytes);
  const Access access = accessBy(touch.thread, touch.siteNumber, writes, site.scope);
  const bool isRepeat =
      site.hasValue && defined == touch.bytes && areSame(bytes, &touch.value, touch.bytes);
  const Access rival = shadow.history.record(offset, touch.bytes, access, isRepeat,
                                             Relations{*this, access, inShared});
  if (rival.bytes != 0) reportRace(touch, rival);
  if (site.releases) order_.fence(touch.thread, site.scope);
  if (site.scope != abi::Scope::None && writes)
    order_.publish(touch.thread, touch.address, touch.bytes, inShared);
  return proceed(touch, bytes, origin);
}

CheckedAccess CheckedBlock::proceed(const Touch& touch, void* bytes, abi::Origin origin) {
  const uintptr_t word = touch.address / History::kWordBytes;
  if (touch.site.isTally) {
    launch_.tallies.insert(word);
    return {bytes, origin};
  }
  if (touch.site.observes) launch_.checker.changes += launch_.tallies.erase(word);
  if (touch.site.kind == Kind::Write) {
    launch_.checker.changes += !touch.site.hasValue || !areSame(bytes, &touch.value, touch.bytes);
  } else if (touch.site.kind == Kind::Update) {
    watchUpdate(bytes, touch.bytes);
  }
  return {bytes, origin};
}

template <class Explain>
CheckedAccess CheckedBlock::refuse(FindingKind kind, const Touch& touch, Explain explain) {
  report(kind, touch.siteNumber, touch.thread, [&](abi::Finding& finding) {
    finding.error.text = describe(touch.site, touch.bytes);
    explain(finding);
  });
  if (++launch_.strayAccesses > kMostStrayAccesses)
    cpu::Executor::interrupt(runtime::Fault::Kind::IllegalAddress, "too many illegal accesses");
  if (touch.site.isBulk) return {};
  launch_.harmless.assign(touch.bytes, std::byte{});
  return {launch_.harmless.data()};
}

CheckedAccess CheckedBlock::refuseOutside(const Touch& touch, const abi::CheckedVariable& variable,
                                          uintptr_t begin, uint64_t bytes) {
  return refuse(FindingKind::OutOfBounds, touch, [&](abi::Finding& finding) {
    finding.subject += describe(variable, bytes);
    finding.error.text += " outside " + describe(variable, bytes);
    finding.details.push_back(locate(touch.address - begin, touch.bytes, "it", bytes));
  });
}

void CheckedBlock::reportRace(const Touch& touch, const Access& rival) const {
  const Job& other = *launch_.view.owner(rival.block);
  if (other.movesFlag && touch.site.kind == Kind::Read && touch.site.observes) return;
  const void* otherPlace = &other;
  if (other.kernel) otherPlace = &other.kernel->info.sites[rival.site];
  const auto explain = [&](abi::Finding& finding) {
    const bool inShared = isShared(touch.address);
    const std::string noun = rival.writes ? "write" : "read";
    const char* party = &other != &launch_.view.job()   ? "in another stream"
                        : rival.block != order_.block() ? "by another block"
                        : rival.thread / abi::kWarpSize != touch.thread / abi::kWarpSize
                            ? "by another warp"
                            : "by another lane of the warp";
    finding.error.text = describe(touch.site, touch.bytes) + " of " +
                         (inShared ? "shared" : "global") + " memory races with a " + noun + " " +
                         party;
    finding.notes.push_back(other.remarkOn(rival, "the other " + noun));
    explainAddress(finding, touch);
  };
  report(FindingKind::Race, touch.siteNumber, touch.thread, explain, otherPlace);
}

void CheckedBlock::explainAddress(abi::Finding& finding, const Touch& touch) const {
  const bool inShared = isShared(touch.address);
  explainAddress(finding, touch.address - (inShared ? sharedWindow() : 0), touch.bytes, inShared);
}

void CheckedBlock::explainAddress(abi::Finding& finding, uintptr_t address, uint64_t bytes,
                                  bool isShared) const {
  if (isShared) {
    const abi::CheckedVariable& variable = sharedVariableNear(launch_, address);
    const uint64_t size = launch_.bytesOf(variable);
    finding.subject += describe(variable, size);
    finding.details.push_back(
        locate(address - variable.sharedOffset, bytes, describe(variable, size), size));
  } else if (const Region* region = launch_.checker.memory.findNear(address)) {
    explainRegion(finding, *region, address, bytes);
  } else {
    finding.details.push_back("at address " + inHex(address));
  }
}

}  // namespace heddle::device::check
