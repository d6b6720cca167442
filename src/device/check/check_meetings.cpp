// Barriers, warp operations and fences: the order that they give, and their misuse.
//
// No thread runs between the end of a meeting and the first of its threads going on. So that thread
// does the books for all of them.
#include <algorithm>
#include <map>

#include "abi/origin.h"
#include "device/check/checked_block.h"

namespace heddle::device::check {
namespace {

using abi::FindingKind;
using abi::kWarpSize;
using Kind = abi::CheckSite::Kind;

/// The threads at one site.
struct Crowd {
  uint32_t block;
  unsigned first;
  uint64_t count = 0;
};

}  // namespace

void CheckedBlock::reach(unsigned thread, uint32_t site, abi::Origin origin) {
  const abi::CheckSite& described = launch_.info.sites[site];
  if (described.kind == Kind::Fence) return order_.fence(thread, described.scope);
  states_[thread].site = site;
  states_[thread].given = origin;
}

uint32_t CheckedBlock::meetAtBarrier(abi::ThreadRecord* self, uint32_t id, uint32_t threads,
                                     uint32_t vote) {
  const unsigned thread = numberOf(self);
  ThreadState& state = states_[thread];
  state.doing = Doing::AtBarrier;
  if (threads != 0) order_.arrive(id, thread);
  const uint32_t votes = waitAtBarrier(self, id, threads, vote);
  if (threads != 0) {
    order_.depart(id, thread);
  } else if (state.doing == Doing::AtBarrier) {
    openBarrier();
  }
  state.doing = Doing::Running;
  launch_.watchdog.noteRun(state.marks);
  return votes;
}

void CheckedBlock::openBarrier() {
  order_.meetAll();
  std::map<uint32_t, Crowd> crowds;
  auto latest = crowds.end();
  for (unsigned thread = 0; thread < states_.size(); ++thread) {
    ThreadState& state = states_[thread];
    if (std::exchange(state.doing, Doing::Running) != Doing::AtBarrier) continue;
    if (latest == crowds.end() || latest->first != state.site) {
      if (launch_.info.sites[state.site].kind != Kind::Barrier) continue;
      latest = crowds.try_emplace(state.site, order_.block(), thread).first;
    }
    ++latest->second.count;
  }
  if (crowds.size() < 2) return;
  // The one that comes first in the source is the likelier to be conditional.
  const auto& [site, first] = *std::ranges::min_element(crowds, {}, [&](const auto& crowd) {
    const abi::CodePlace& place = launch_.info.sites[crowd.first].place;
    return abi::CodePlace(place.rbegin(), place.rend());
  });
  report(FindingKind::DivergentBarrier, site, first.first, [&](abi::Finding& finding) {
    finding.error.text = "only " + std::to_string(first.count) + " of the block's " +
                         std::to_string(states_.size()) + " threads wait at this barrier";
    for (const auto& [other, crowd] : crowds) {
      if (other == site) continue;
      finding.notes.push_back({countOf(crowd.count, "thread") +
                                   " came to this one instead, such as " +
                                   launch_.view.job().nameThread(crowd.block, crowd.first),
                               launch_.info.sites[other].place});
    }
  });
}

uint32_t CheckedBlock::meetInWarp(abi::ThreadRecord* self, abi::WarpOperation operation,
                                  uint32_t mask, uint64_t value, uint32_t operand) {
  const unsigned thread = numberOf(self);
  ThreadState& state = states_[thread];
  if ((mask >> self->lane & 1) == 0) {
    report(FindingKind::BadMask, state.site, thread, [&](abi::Finding& finding) {
      finding.error.text = "the mask " + inHex(mask) + " leaves out lane " +
                           std::to_string(self->lane) + ", which calls with it";
    });
    state.received = 0;
    return FiberBlock::hostCalls().warp(self, operation, mask, value, operand);
  }
  state.doing = Doing::InWarpOperation;
  state.warpSite = state.site;
  ++state.warpOperations;
  state.mask = mask;
  state.sourceLane =
      operation == abi::WarpOperation::Shuffle ? std::optional(operand) : std::nullopt;
  const uint32_t result = FiberBlock::hostCalls().warp(self, operation, mask, value, operand);
  if (state.doing == Doing::InWarpOperation) completeWarpOperation(thread);
  launch_.watchdog.noteRun(state.marks);
  return result;
}

void CheckedBlock::completeWarpOperation(unsigned thread) {
  const unsigned warp = thread / kWarpSize, first = warp * kWarpSize;
  const ThreadState& own = states_[thread];
  const uint32_t named =
      own.mask & ((uint64_t{1} << std::min<size_t>(kWarpSize, states_.size() - first)) - 1);
  const uint32_t present = named & liveLanes(warp);
  order_.meetLanes(warp, named);
  cpu::forEachBit(present, [&](unsigned lane) {
    ThreadState& state = states_[first + lane];
    state.doing = Doing::Running;
    if (!state.sourceLane) return;
    const unsigned source = *state.sourceLane;
    const bool isThere = (present >> source & 1) != 0;
    state.received =
        isThere ? states_[first + source].given : (state.site + 1) | abi::kWhollyUndefined;
    if (!isThere) launch_.undefined[state.site] = {order_.block(), first + lane, source, own.mask};
  });
  // A lane that has exited need not come, but it must not have come with another mask.
  cpu::forEachBit(named & ~present, [&](unsigned lane) {
    const ThreadState& other = states_[first + lane];
    if (other.warpOperations != own.warpOperations || other.warpSite != own.warpSite ||
        other.mask == own.mask)
      return;
    report(FindingKind::BadMask, own.site, thread, [&](abi::Finding& finding) {
      finding.error.text = "the mask " + inHex(own.mask) + " names lane " + std::to_string(lane) +
                           ", which calls with the mask " + inHex(other.mask);
    });
  });
}

void CheckedBlock::reportAbsentLanes() const {
  for (unsigned thread = 0; thread < states_.size(); ++thread) {
    const ThreadState& own = states_[thread];
    if (own.doing != Doing::InWarpOperation) continue;
    const unsigned warp = thread / kWarpSize;
    for (uint32_t lanes = own.mask & liveLanes(warp); lanes != 0; lanes &= lanes - 1) {
      const unsigned lane = std::countr_zero(lanes);
      const ThreadState& other = states_[warp * kWarpSize + lane];
      if (other.doing == own.doing && other.mask == own.mask && other.site == own.site) continue;
      report(FindingKind::BadMask, own.site, thread, [&](abi::Finding& finding) {
        finding.error.text = "the mask " + inHex(own.mask) + " names lane " + std::to_string(lane) +
                             ", which never comes with the same mask";
        finding.notes.push_back({"that lane waits here", launch_.info.sites[other.site].place});
      });
      break;
    }
  }
}

void CheckedBlock::reportWaiters() const {
  // A thread that spins is the likeliest cause, and one at a barrier the least.
  std::map<std::pair<Kind, uint32_t>, Crowd, std::greater<>> crowds;
  for (const CheckedBlock* block : launch_.blocks) {
    if (block != this && !isStuck()) continue;
    for (unsigned thread = 0; thread < states_.size(); ++thread) {
      if ((block->liveLanes(thread / kWarpSize) >> thread % kWarpSize & 1) == 0) continue;
      const uint32_t site = block->states_[thread].site;
      ++crowds.try_emplace({launch_.info.sites[site].kind, site}, block->order_.block(), thread)
            .first->second.count;
    }
  }
  const auto describe = [](Kind kind, const Crowd& crowd) {
    return countOf(crowd.count, "thread") + (crowd.count == 1 ? " waits " : " wait ") +
           (kind == Kind::Loop   ? "in this loop"
            : kind == Kind::Warp ? "in this warp operation"
                                 : "at this barrier");
  };
  const auto& [place, first] = *crowds.begin();
  launch_.report(
      FindingKind::Deadlock, place.second, first.block, first.first, nullptr,
      [&](abi::Finding& finding) {
        finding.error.text = describe(place.first, first) + " for ever";
        for (const auto& [other, crowd] : crowds) {
          if (other == place) continue;
          finding.notes.push_back({describe(other.first, crowd) + ", such as " +
                                       launch_.view.job().nameThread(crowd.block, crowd.first),
                                   launch_.info.sites[other.second].place});
        }
      });
}

}  // namespace heddle::device::check
