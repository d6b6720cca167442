// Which accesses happen before which, for the threads of one block.
//
// The block has one clock, which ticks at each synchronisation and stamps each access. Barriers and
// warp operations, which are most of them, only note the time. Fences and atomics pass vector
// clocks, whose actors are threads and whole blocks.
//
// This is more lenient than PTX's memory model in three ways that NVIDIA's own samples rely on: an
// atomic or volatile read acquires without a fence; a fence also serves the threads that meet its
// thread later; and every warp operation orders memory as `__syncwarp` does.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "abi/module_info.h"
#include "device/check/shadow.h"
#include "runtime/vector_clock.h"

namespace heddle::device::check {

/// What a thread learns by reading each word.
using Releases = std::unordered_map<uintptr_t, runtime::VectorClock>;

class BlockOrder {
 public:
  BlockOrder(unsigned threads, Releases& deviceReleases);

  void start(uint32_t block);
  [[nodiscard]] uint32_t block() const { return block_; }
  [[nodiscard]] uint32_t now() const { return now_; }

  /// Whether an access to shared memory can race with nothing any more.
  [[nodiscard]] bool isGone(const Access& earlier) const {
    return earlier.block != block_ || earlier.time < barrierTime_;
  }
  /// Whether `earlier` happens before what `thread` does next.
  [[nodiscard]] bool precedes(const Access& earlier, unsigned thread) const {
    if (earlier.block == block_) {
      if (earlier.thread == thread || earlier.time < barrierTime_ || now_ == Access::kLastTime)
        return true;
      if (earlier.thread / abi::kWarpSize == thread / abi::kWarpSize &&
          earlier.time < threads_[thread].laneTimes[earlier.thread % abi::kWarpSize])
        return true;
    }
    return hasClocks_ && hasLearnt(earlier, thread);
  }

  void meetAll();
  void meetLanes(unsigned warp, uint32_t lanes);
  /// For a barrier that only some threads take part in.
  void arrive(unsigned barrier, unsigned thread);
  void depart(unsigned barrier, unsigned thread);

  void fence(unsigned thread, abi::Scope scope);
  // For an atomic or volatile access.
  void acquire(unsigned thread, uintptr_t address, size_t bytes);
  void publish(unsigned thread, uintptr_t address, size_t bytes, bool isShared);

 private:
  struct Clocks {
    void join(const Clocks& other);

    runtime::VectorClock learnt;
    // What its atomic writes publish: all that came before its last fence.
    runtime::VectorClock forBlock;
    runtime::VectorClock forDevice;
  };

  struct Thread {
    std::array<uint32_t, abi::kWarpSize> laneTimes = {};
    Clocks clocks;
    uint32_t fenceTime = 0;  ///< Of its last fence for the device.
  };

  [[nodiscard]] bool hasLearnt(const Access& earlier, unsigned thread) const;
  uint32_t tick();
  runtime::VectorClock pastOf(unsigned thread);

  uint32_t block_ = 0;
  uint32_t now_ = 0;
  uint32_t barrierTime_ = 0;
  bool hasClocks_ = false;
  bool hasLaneTimes_ = false;
  std::vector<Thread> threads_;
  std::unordered_map<unsigned, Clocks> barriers_;
  Releases blockReleases_;
  Releases& deviceReleases_;
};

}  // namespace heddle::device::check
