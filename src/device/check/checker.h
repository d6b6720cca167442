// The state that all of a process's checked devices share.
#pragma once

#include <atomic>
#include <mutex>

#include "device/check/block_order.h"
#include "device/check/jobs.h"
#include "device/check/memory.h"
#include "device/check/report.h"

namespace heddle::device::check {

class CheckedLaunch;

/// It is a lock too, which guards its members. So one job runs at a time, on one thread, and each
/// launch runs the same way every time.
class Checker {
 public:
  static Checker& get();
  Checker();

  void lock();
  void unlock() { mutex_.unlock(); }
  /// Gives up the lock for a moment if another thread wants it, and says whether it did.
  bool letOthersIn();

  /// Records that a copy or a fill reads or writes the range. Returns its region, if it has one.
  Region* transfer(const void* address, size_t bytes, bool writes);
  /// A stream frees the allocation. Work in other streams that came before must be waited for.
  void freeInStream(const void* address);
  /// For memory that others have allocated, which is known for as long as the result lives.
  std::shared_ptr<void> admit(Region::Kind kind, const void* begin, size_t bytes,
                              std::string name = {});
  /// `address` is a device address, which the instruction at `code` used.
  void reportHostAccess(const void* address, void* code);
  void reportLeaks();

  const uint64_t seed;
  Memory memory;
  Jobs jobs;
  Report report;
  Releases releases;
  /// Counts the changes that could end a thread's wait.
  uint64_t changes = 0;
  CheckedLaunch* running = nullptr;

 private:
  std::recursive_mutex mutex_;  ///< A kernel may call the runtime, which calls the device.
  std::atomic<unsigned> waiting_ = 0;
};

}  // namespace heddle::device::check
