// One block of a checked launch. Its members are in checked_block.cpp and the check_*.cpp files.
#pragma once

#include <cstring>
#include <vector>

#include "device/check/checked_launch.h"
#include "device/cpu/fiber_block.h"

namespace heddle::device::check {

class CheckedBlock : public cpu::FiberBlock {
 public:
  static const abi::HostCalls& hostCalls();

  /// Of the Checker's running launch.
  CheckedBlock(const Kernel& kernel, cpu::Executor& executor);
  ~CheckedBlock();

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): TurnTaking knows the exact type.
  void start(const abi::Dim3& index);
  State run(uint32_t yields);
  [[nodiscard]] uint32_t yields() const;
  [[nodiscard]] runtime::Fault explainDeadlock() const;
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  /// The runtime writes there.
  void defineIfShared(const void* address, size_t bytes);

 private:
  enum class Doing : uint8_t { Running, AtBarrier, InWarpOperation };

  struct PrivateVariable {
    uintptr_t begin;
    uint64_t bytes;
    uint32_t number;
  };

  struct ThreadState {
    Doing doing = Doing::Running;
    uint32_t site = 0;  ///< The last meeting or loop that it has reached.
    Watchdog::Marks marks;
    std::vector<PrivateVariable> variables;
    // Of its latest warp operation.
    uint32_t warpSite = 0;
    uint32_t warpOperations = 0;
    uint32_t mask = 0;
    std::optional<unsigned> sourceLane;
    abi::Origin given = 0;
    abi::Origin received = 0;
  };

  /// An access that is being checked.
  struct Touch {
    unsigned thread;
    uint32_t siteNumber;
    const abi::CheckSite& site;
    uintptr_t address;
    uint64_t bytes;
    uint64_t value;
  };

  /// How earlier accesses stand to `access`, for a History.
  struct Relations {
    [[nodiscard]] bool isGone(const Access& earlier) const {
      return inShared ? block.order_.isGone(earlier) : block.launch_.view.isGone(earlier.block);
    }
    [[nodiscard, gnu::always_inline]] bool precedes(const Access& earlier) const {
      return (!inShared && !block.launch_.view.owner(earlier.block)) ||
             block.order_.precedes(earlier, access.thread);
    }

    const CheckedBlock& block;
    const Access& access;
    bool inShared;
  };

  [[nodiscard]] Access accessBy(unsigned thread, uint32_t site, bool writes,
                                abi::Scope scope) const {
    return {.block = order_.block(),
            .thread = thread,
            .time = order_.now(),
            .writes = writes,
            .scope = scope,
            .site = site};
  }

  /// The usual size needs no call.
  static bool areSame(const void* a, const void* b, size_t bytes) {
    const auto wordAt = [](const void* address) {
      uint32_t word = 0;
      std::memcpy(&word, address, sizeof word);
      return word;
    };
    return bytes == 4 ? wordAt(a) == wordAt(b) : std::memcmp(a, b, bytes) == 0;
  }

  static CheckedBlock& of(const abi::ThreadRecord* self) {
    return static_cast<CheckedBlock&>(blockOf(self));
  }

  template <class Describe>
  void report(abi::FindingKind kind, uint32_t site, unsigned thread, Describe describe,
              const void* otherPlace = nullptr) const {
    launch_.report(kind, site, order_.block(), thread, otherPlace, describe);
  }

  [[nodiscard]] bool isStuck() const { return verdict_ == Watchdog::Verdict::Stuck; }

  // checked_block.cpp
  void yield(abi::ThreadRecord* self);
  void spin(abi::ThreadRecord* self, uint32_t site);
  void use(abi::Origin origin) const;
  /// An atomic update is about to be made there.
  void watchUpdate(const void* address, uint64_t bytes);
  /// Counts a change if the last atomic update made one.
  void noticeUpdate();

  // check_plain_words.cpp
  static CheckedLaunch::SitePlan plan(const CheckedLaunch& launch, const abi::CheckSite& site);
  template <bool kInShared, abi::CheckSite::Kind kKind>
  static abi::CheckedAccess accessPlainWords(abi::ThreadRecord* self, uint32_t site, void* address,
                                             uint64_t bytes, const void* base, uint64_t value);

  // check_accesses.cpp
  static abi::CheckedAccess accessAnything(abi::ThreadRecord* self, uint32_t site, void* address,
                                           uint64_t bytes, const void* base, uint64_t value);
  abi::CheckedAccess access(abi::ThreadRecord* self, const Touch& touch, uintptr_t base);
  abi::CheckedAccess accessPrivate(const Touch& touch);
  abi::CheckedAccess accessShared(const Touch& touch);
  abi::CheckedAccess accessGlobal(const Touch& touch);
  abi::CheckedAccess accessWatched(const Touch& touch, void* bytes, Shadow& shadow, size_t offset);
  abi::CheckedAccess proceed(const Touch& touch, void* bytes, abi::Origin origin = 0);
  template <class Explain>
  abi::CheckedAccess refuse(abi::FindingKind kind, const Touch& touch, Explain explain);
  abi::CheckedAccess refuseOutside(const Touch& touch, const abi::CheckedVariable& variable,
                                   uintptr_t begin, uint64_t bytes);
  void reportRace(const Touch& touch, const Access& rival) const;
  void explainAddress(abi::Finding& finding, const Touch& touch) const;
  void explainAddress(abi::Finding& finding, uintptr_t address, uint64_t bytes,
                      bool isShared) const;
  void declare(unsigned thread, const PrivateVariable& variable);
  [[nodiscard]] bool isShared(uintptr_t address) const;

  // check_meetings.cpp
  void reach(unsigned thread, uint32_t site, abi::Origin origin);
  uint32_t meetAtBarrier(abi::ThreadRecord* self, uint32_t id, uint32_t threads, uint32_t vote);
  void openBarrier();
  uint32_t meetInWarp(abi::ThreadRecord* self, abi::WarpOperation operation, uint32_t mask,
                      uint64_t value, uint32_t operand);
  void completeWarpOperation(unsigned thread);
  void reportAbsentLanes() const;
  void reportWaiters() const;

  CheckedLaunch& launch_;
  std::list<CheckedBlock*>::iterator entry_;
  std::vector<ThreadState> states_;
  BlockOrder order_;
  Shadow shared_;
  Watchdog::Verdict verdict_ = Watchdog::Verdict::None;  ///< Of its last turn.
  struct {
    const void* address = nullptr;
    uint64_t bytes = 0;
    std::array<std::byte, 16> before;
  } update_;
};

}  // namespace heddle::device::check
