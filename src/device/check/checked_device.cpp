#include "device/check/checked_device.h"

#include <unistd.h>

#include "device/check/checked_block.h"
#include "device/check/checked_heap.h"
#include "device/check/checked_module.h"
#include "device/cpu/cpu_device.h"
#include "device/cpu/executor.h"
#include "device/cpu/fault_signals.h"
#include "device/cpu/memory.h"
#include "runtime/scheduler.h"
#include "support/environment.h"

namespace heddle::device::check {
namespace {

/// Programs size their grids by it, so it is the same on every machine.
constexpr uint32_t kProcessors = 4;

/// The process that has a checker; not a child that it forks.
std::atomic<pid_t> checkedProcess = 0;

/// It returns, and so the program gets the signal that it would get with a GPU.
void noticeHostAccess(int signal, const siginfo_t& info, void* code) {
  Checker& checker = Checker::get();
  if (signal != SIGSEGV || !checker.memory.isDeviceAddress(info.si_addr) ||
      cpu::Executor::isRunningKernel() || checkedProcess != getpid())
    return;
  const std::scoped_lock lock(checker);
  checker.reportHostAccess(info.si_addr, code);
}

/// It runs after the program's own destructors, which may still free memory.
[[gnu::destructor]] void finish() {
  if (checkedProcess != getpid()) return;
  const std::scoped_lock lock(Checker::get());
  Checker::get().report.flush();
  if (!environmentValue(abi::kCheckLeaksSetting).empty()) Checker::get().reportLeaks();
}

class CheckedDevice final : public runtime::Device {
 public:
  CheckedDevice(runtime::DeviceDescription description, cpu::Settings settings)
      : description_(std::move(description)), settings_(std::move(settings)) {
    if (checkedProcess.exchange(getpid()) != 0) return;
    runtime::scheduler().trackPrecedence();
    cpu::catchFaultSignals(noticeHostAccess);
  }

  [[nodiscard]] const runtime::DeviceDescription& description() const override {
    return description_;
  }

  void* allocate(size_t bytes, runtime::MemoryKind kind) override {
    using enum Region::Kind;
    if (bytes > description_.memoryBytes) return nullptr;
    const std::scoped_lock lock(checker_);
    return checker_.memory.allocate(bytes, kind == runtime::MemoryKind::Device   ? Device
                                           : kind == runtime::MemoryKind::Pinned ? Pinned
                                                                                 : Managed);
  }

  void release(void* address, size_t /*bytes*/, runtime::MemoryKind /*kind*/) override {
    const std::scoped_lock lock(checker_);
    checker_.memory.release(address);
  }

  std::shared_ptr<void> registerMemory(void* address, size_t bytes) override {
    return checker_.admit(Region::Kind::Registered, address, bytes);
  }

  void copy(void* to, const void* from, size_t bytes) override {
    const std::scoped_lock lock(checker_);
    const Region* source = checker_.transfer(from, bytes, false);
    if (Region* target = checker_.transfer(to, bytes, true)) {
      const Definedness host;
      target->shadow.defined.copy(target->offsetOf(to), source ? source->shadow.defined : host,
                                  source ? source->offsetOf(from) : 0, bytes);
    }
    cpu::copyMemory(checker_.memory.backingOf(to), checker_.memory.backingOf(from), bytes, 1);
  }

  void fill(void* to, uint32_t value, size_t elementBytes, size_t count) override {
    const std::scoped_lock lock(checker_);
    if (Region* target = checker_.transfer(to, count * elementBytes, true))
      target->shadow.defined.define(target->offsetOf(to), count * elementBytes);
    cpu::fillMemory(checker_.memory.backingOf(to), value, elementBytes, count, 1);
  }

  std::unique_ptr<runtime::DeviceHeap> makeHeap() override { return makeCheckedHeap(); }

  void noteWaitForWord() override {
    const std::scoped_lock lock(checker_);
    checker_.jobs.forget();
  }

  void noteFreeInStream(const void* address) override {
    const std::scoped_lock lock(checker_);
    checker_.freeInStream(address);
  }

  void* reach(void* address, size_t bytes) override {
    const std::scoped_lock lock(checker_);
    if (Region* region = checker_.memory.find(address, bytes))
      region->shadow.defined.define(region->offsetOf(address), bytes);
    if (cpu::Executor::isRunningKernel())
      for (CheckedBlock* block : checker_.running->blocks) block->defineIfShared(address, bytes);
    return checker_.memory.backingOf(address);
  }

  Result<std::unique_ptr<runtime::DeviceModule>> load(std::string image,
                                                      std::string name) override {
    return loadModule(std::move(image), std::move(name), settings_);
  }

 private:
  const runtime::DeviceDescription description_;
  const cpu::Settings settings_;
  Checker& checker_ = Checker::get();
};

}  // namespace

bool isRequested() { return !environmentValue(abi::kCheckFileSetting).empty(); }

Offers findDevice() {
  Offers offers = cpu::findReferenceDevice();
  HEDDLE_TRY(offers);
  const Result<cpu::Settings> settings = cpu::Settings::fromEnvironment();
  HEDDLE_TRY(settings);
  Offer& offer = offers->front();
  offer.description.processors = kProcessors;
  offer.description.reusesBlocksEarly = false;  // A stale pointer would reach the new block.
  offer.open = [description = offer.description, settings = *settings] {
    return std::make_unique<CheckedDevice>(description, settings);
  };
  return offers;
}

}  // namespace heddle::device::check
