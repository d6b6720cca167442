#include "device/check/checked_block.h"

#include "abi/origin.h"
#include "abi/reserved_shared.h"
#include "device/cpu/host_calls.h"

namespace heddle::device::check {

using abi::ThreadRecord;

const abi::HostCalls& CheckedBlock::hostCalls() {
  static const abi::HostCalls kCalls = [] {
    abi::HostCalls calls = FiberBlock::hostCalls();
    calls.check = {
        .access =
            [](ThreadRecord* self, uint32_t site, void* address, uint64_t bytes, const void* base,
               uint64_t value) {
              return of(self).launch_.plans[site].check(self, site, address, bytes, base, value);
            },
        .declare =
            [](ThreadRecord* self, uint32_t variable, const void* address, uint64_t bytes) {
              of(self).declare(numberOf(self),
                               {reinterpret_cast<uintptr_t>(address), bytes, variable});
            },
        .use =
            [](ThreadRecord* self, abi::Origin origin) {
              if (static_cast<uint32_t>(origin) != 0) of(self).use(origin);
            },
        .reach = [](ThreadRecord* self, uint32_t site,
                    abi::Origin origin) { of(self).reach(numberOf(self), site, origin); },
        .shuffled = [](ThreadRecord* self) { return of(self).states_[numberOf(self)].received; },
        .repeat =
            [](ThreadRecord* self, uint32_t site, uint32_t hasChanged) {
              if (hasChanged == 0) of(self).spin(self, site);
            }};
    calls.barrier = [](ThreadRecord* self, uint32_t id, uint32_t threads, uint32_t vote) {
      return of(self).meetAtBarrier(self, id, threads, vote);
    };
    calls.arrive = [](ThreadRecord* self, uint32_t id, uint32_t threads) {
      of(self).order_.arrive(id, numberOf(self));
      FiberBlock::hostCalls().arrive(self, id, threads);
    };
    calls.warp = [](ThreadRecord* self, abi::WarpOperation operation, uint32_t mask, uint64_t value,
                    uint32_t operand) {
      return of(self).meetInWarp(self, operation, mask, value, operand);
    };
    calls.yield = [](ThreadRecord* self) { of(self).yield(self); };
    calls.nanoseconds = [] {
      ++Checker::get().changes;  // A wait may have a time limit.
      return FiberBlock::hostCalls().nanoseconds();
    };
    calls.print = [](const char* format, const void* arguments) {
      return cpu::print(format, arguments,
                        [](const char* text) { return Checker::get().memory.backingOf(text); });
    };
    return calls;
  }();
  return kCalls;
}

CheckedBlock::CheckedBlock(const Kernel& kernel, cpu::Executor& executor)
    : FiberBlock(kernel, executor),
      launch_(*Checker::get().running),
      states_(cpu::volume(kernel.blockDim)),
      order_(states_.size(), launch_.checker.releases),
      shared_{.history = History(launch_.sharedBytes)} {
  if (launch_.plans.empty())
    for (const abi::CheckSite& site : launch_.info.sites)
      launch_.plans.push_back(plan(launch_, site));
  entry_ = launch_.blocks.insert(launch_.blocks.end(), this);
}

CheckedBlock::~CheckedBlock() { launch_.blocks.erase(entry_); }

void CheckedBlock::start(const abi::Dim3& index) {
  FiberBlock::start(index);
  const abi::Dim3& grid = launch_.launch.gridDim;
  order_.start(launch_.view.job().firstBlock + index[0] +
               grid[0] * (index[1] + grid[1] * index[2]));
  shared_.defined = Definedness(launch_.sharedBytes);
  for (const abi::CheckedVariable* variable : launch_.sharedVariables)
    if (variable->name == abi::kReservedSharedName)
      shared_.defined.define(variable->sharedOffset, variable->bytes);
  for (ThreadState& state : states_) {
    state.doing = Doing::Running;
    state.warpOperations = 0;
    state.variables.clear();
  }
  ++launch_.checker.changes;
}

CheckedBlock::State CheckedBlock::run(uint32_t yields) {
  const State state = FiberBlock::run(yields);
  noticeUpdate();
  if (state != State::Running) return state;
  verdict_ = launch_.endTurn();
  return isStuck() ? State::Deadlocked : State::Running;
}

/// Slow spins would take longer to bring in more blocks than the watchdog waits.
uint32_t CheckedBlock::yields() const {
  return verdict_ == Watchdog::Verdict::Idle ? kYieldsWhenStalled : FiberBlock::yields();
}

runtime::Fault CheckedBlock::explainDeadlock() const {
  if (!isStuck()) reportAbsentLanes();
  reportWaiters();
  return {runtime::Fault::Kind::Deadlock, "deadlock"};
}

void CheckedBlock::yield(ThreadRecord* self) {
  letOthersRun(self);
  launch_.watchdog.noteRun(states_[numberOf(self)].marks);
}

void CheckedBlock::spin(ThreadRecord* self, uint32_t site) {
  ThreadState& state = states_[numberOf(self)];
  state.site = site;
  yield(self);
  launch_.watchdog.noteSpin(state.marks);
}

void CheckedBlock::watchUpdate(const void* address, uint64_t bytes) {
  noticeUpdate();
  update_.address = address;
  update_.bytes = std::min<uint64_t>(bytes, update_.before.size());
  std::memcpy(update_.before.data(), address, update_.bytes);
}

void CheckedBlock::noticeUpdate() {
  if (const void* address = std::exchange(update_.address, nullptr))
    launch_.checker.changes += !areSame(address, update_.before.data(), update_.bytes);
}

void CheckedBlock::use(abi::Origin origin) const {
  const uint32_t site = origin - 1;
  const CheckedLaunch::Undefined& value = launch_.undefined[site];
  const bool isShuffle = launch_.info.sites[site].kind == abi::CheckSite::Kind::Warp;
  if (isShuffle && (origin & abi::kIsStored) == 0) return;
  launch_.report(isShuffle ? abi::FindingKind::BadMask : abi::FindingKind::Uninitialized, site,
                 value.block, value.thread, nullptr, [&](abi::Finding& finding) {
                   if (isShuffle) {
                     finding.error.text = "a shuffle with mask " + inHex(value.bytes) +
                                          " reads lane " + std::to_string(value.address) +
                                          ", which takes no part, and the result is stored";
                     return;
                   }
                   finding.error.text = "a read of " + countOf(value.bytes, "byte") + " of " +
                                        (value.isShared ? "shared" : "global") +
                                        " memory that nothing has written, and the result is used";
                   explainAddress(finding, value.address, value.bytes, value.isShared);
                 });
}

}  // namespace heddle::device::check
