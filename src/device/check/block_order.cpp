#include "device/check/block_order.h"

#include <algorithm>
#include <utility>

#include "device/cpu/warp.h"

namespace heddle::device::check {
namespace {

using cpu::forEachBit;

constexpr unsigned kWholeBlock = abi::kMaxBlockThreads;

uint64_t actorOf(uint32_t block, unsigned thread) {
  return uint64_t{block} * 2 * abi::kMaxBlockThreads + thread;
}

void forEachWord(uintptr_t address, size_t bytes, const auto& visit) {
  constexpr size_t kBytes = History::kWordBytes;
  for (uintptr_t word = address / kBytes; word * kBytes < address + bytes; ++word) visit(word);
}

}  // namespace

void BlockOrder::Clocks::join(const Clocks& other) {
  learnt.join(other.learnt);
  forBlock.join(other.forBlock);
  forDevice.join(other.forDevice);
}

BlockOrder::BlockOrder(unsigned threads, Releases& deviceReleases)
    : threads_(threads), deviceReleases_(deviceReleases) {}

void BlockOrder::start(uint32_t block) {
  block_ = block;
  now_ = barrierTime_ = 0;
  if (hasClocks_ || hasLaneTimes_) std::ranges::fill(threads_, Thread());
  hasClocks_ = hasLaneTimes_ = false;
  barriers_.clear();
  blockReleases_.clear();
}

bool BlockOrder::hasLearnt(const Access& earlier, unsigned thread) const {
  const runtime::VectorClock& learnt = threads_[thread].clocks.learnt;
  return earlier.time == Access::kLastTime ||
         earlier.time < learnt.timeOf(actorOf(earlier.block, kWholeBlock)) ||
         earlier.time < learnt.timeOf(actorOf(earlier.block, earlier.thread));
}

uint32_t BlockOrder::tick() { return now_ = std::min(now_ + 1, Access::kLastTime); }

void BlockOrder::meetAll() {
  const uint32_t lastBarrier = std::exchange(barrierTime_, tick());
  if (!hasClocks_) return;
  Clocks all;
  // One entry for the block then takes the place of one for each thread.
  if (std::ranges::all_of(threads_,
                          [&](const Thread& thread) { return thread.fenceTime > lastBarrier; })) {
    for (const Thread& thread : threads_) all.learnt.join(thread.clocks.learnt);
    all.learnt.advance(actorOf(block_, kWholeBlock), barrierTime_);
    all.forBlock = all.forDevice = all.learnt;
  } else {
    for (const Thread& thread : threads_) all.join(thread.clocks);
  }
  for (Thread& thread : threads_) thread.clocks = all;
}

void BlockOrder::meetLanes(unsigned warp, uint32_t lanes) {
  Thread* const first = &threads_[warp * abi::kWarpSize];
  Thread all;
  if (lanes != UINT32_MAX) {
    forEachBit(lanes, [&](unsigned lane) {
      std::ranges::transform(all.laneTimes, first[lane].laneTimes, all.laneTimes.begin(),
                             std::ranges::max);
    });
  }
  tick();
  forEachBit(lanes, [&](unsigned lane) {
    all.laneTimes[lane] = now_;
    if (hasClocks_) all.clocks.join(first[lane].clocks);
  });
  forEachBit(lanes, [&](unsigned lane) {
    first[lane].laneTimes = all.laneTimes;
    if (hasClocks_) first[lane].clocks = all.clocks;
  });
  hasLaneTimes_ = true;
}

runtime::VectorClock BlockOrder::pastOf(unsigned thread) {
  hasClocks_ = true;
  runtime::VectorClock past = threads_[thread].clocks.learnt;
  past.advance(actorOf(block_, kWholeBlock), barrierTime_);
  past.advance(actorOf(block_, thread), tick());
  for (unsigned other = thread / abi::kWarpSize * abi::kWarpSize;
       const uint32_t time : threads_[thread].laneTimes) {
    if (time > barrierTime_) past.advance(actorOf(block_, other), time);
    ++other;
  }
  return past;
}

void BlockOrder::arrive(unsigned barrier, unsigned thread) {
  barriers_[barrier].join(threads_[thread].clocks);
  barriers_[barrier].learnt.join(pastOf(thread));
}

void BlockOrder::depart(unsigned barrier, unsigned thread) {
  threads_[thread].clocks.join(barriers_[barrier]);
}

void BlockOrder::fence(unsigned thread, abi::Scope scope) {
  Clocks& clocks = threads_[thread].clocks;
  clocks.forBlock = pastOf(thread);
  if (scope != abi::Scope::Device) return;
  clocks.forDevice = clocks.forBlock;
  threads_[thread].fenceTime = now_;
}

void BlockOrder::acquire(unsigned thread, uintptr_t address, size_t bytes) {
  forEachWord(address, bytes, [&](uintptr_t word) {
    for (const Releases* releases : {&blockReleases_, &deviceReleases_}) {
      const auto found = releases->find(word);
      if (found == releases->end()) continue;
      threads_[thread].clocks.learnt.join(found->second);
      hasClocks_ = true;
    }
  });
}

void BlockOrder::publish(unsigned thread, uintptr_t address, size_t bytes, bool isShared) {
  const Clocks& clocks = threads_[thread].clocks;
  forEachWord(address, bytes, [&](uintptr_t word) {
    if (!clocks.forBlock.empty()) blockReleases_[word].join(clocks.forBlock);
    if (!clocks.forDevice.empty() && !isShared) deviceReleases_[word].join(clocks.forDevice);
  });
}

}  // namespace heddle::device::check
