// What the runtime asks of a device. Every call blocks until it is done, and may come from any
// thread; streams and their order are the runtime's business. A call that a driver fails throws a
// Failure.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "abi/device_runtime.h"
#include "abi/module_info.h"
#include "runtime/limits.h"
#include "support/result.h"

namespace heddle::runtime {

struct DeviceDescription {
  std::string kind;  ///< As HEDDLE_DEVICE names it.
  std::string name;
  uint32_t processors = 1;
  uint32_t clockKilohertz = 0;
  uint64_t memoryBytes = 0;
  uint32_t cacheBytes = 0;
  uint32_t maxBlockThreads = abi::kMaxBlockThreads;
  uint32_t maxSharedBytes = kMaxSharedBytes;
  // Whether kernels can use such memory, which they must find at the host's address.
  bool mapsPinnedMemory = true;
  bool mapsRegisteredMemory = true;
  bool hasManagedMemory = true;
  bool hasConcurrentManagedAccess = true;
  /// Whether it can keep all the blocks of a small grid running at once.
  bool launchesCooperatively = false;
  /// Its memory is the host's, so it is a peer of any other such device.
  bool sharesHostMemory = false;
  /// Whether a stream may have a block again before it has reached the call that freed it.
  bool reusesBlocksEarly = true;
};

enum class MemoryKind { Device, Pinned, Managed };

/// Why a launch ended early.
struct Fault {
  enum class Kind {
    Trap,
    Assertion,
    IllegalAddress,
    MisalignedAddress,
    IllegalInstruction,
    Deadlock,
    OutOfResources,
  };
  Kind kind;
  std::string detail;  ///< Such as the address and the block. The runtime adds the kernel's name.
};

/// What the kernels of one context allocate from.
class DeviceHeap {
 public:
  virtual ~DeviceHeap() = default;
  /// Null if more than `limit` bytes would then be in use.
  virtual void* allocate(uint64_t bytes, uint64_t limit) = 0;
  /// False if the address is not that of a block.
  virtual bool release(void* address) = 0;
  /// Whether these bytes all lie in one block.
  [[nodiscard]] virtual bool holds(const void* address, size_t bytes) const = 0;
  virtual void clear() = 0;
};

/// The index of a block, and that of a thread in it.
using ThreadPlace = std::array<abi::Dim3, 2>;

/// What a grid's threads reach when they call CUDA's runtime.
class DeviceRuntime {
 public:
  virtual ~DeviceRuntime() = default;
  /// `number` is a place in abi/device_runtime.def. Returns what that call does.
  virtual uint64_t call(uint32_t number, const abi::DeviceCallArguments& arguments,
                        const ThreadPlace& caller) = 0;
  /// Whether these bytes lie in a buffer that it has given to the grid to fill.
  [[nodiscard]] virtual bool hasLent(const void* address, size_t bytes) const = 0;
};

struct Launch {
  abi::Dim3 gridDim;
  abi::Dim3 blockDim;
  uint32_t dynamicSharedBytes = 0;
  uint64_t stackBytes = 0;          ///< cudaLimitStackSize.
  uint64_t printBytes = 0;          ///< cudaLimitPrintfFifoSize.
  uint64_t heapBytes = 0;           ///< cudaLimitMallocHeapSize.
  const void* arguments = nullptr;  ///< Laid out as KernelInfo says; aligned to 256 bytes.
  bool isCooperative = false;       ///< Its blocks may wait for each other.
  DeviceHeap* heap = nullptr;
  uint64_t heapRoom = 0;  ///< The limit to give `heap`.
  DeviceRuntime* runtime = nullptr;
};

/// A kernel that is ready to run with one block shape.
class DeviceKernel {
 public:
  virtual ~DeviceKernel() = default;
  virtual std::optional<Fault> run(const Launch& launch) = 0;
};

class DeviceModule {
 public:
  virtual ~DeviceModule() = default;
  [[nodiscard]] virtual const abi::ModuleInfo& info() const = 0;
  /// Where one of the variables in `info()` lies, initialised.
  [[nodiscard]] virtual std::byte* addressOf(const abi::VariableInfo& variable) const = 0;
  /// Compiles on first use, and is quick after that. The module owns the result.
  virtual Result<DeviceKernel*> prepare(size_t kernelIndex, const abi::Dim3& blockDim) = 0;
};

class Device {
 public:
  virtual ~Device() = default;
  [[nodiscard]] virtual const DeviceDescription& description() const = 0;

  /// Aligned to 256 bytes; null if there is no room.
  virtual void* allocate(size_t bytes, MemoryKind kind) = 0;
  virtual void release(void* address, size_t bytes, MemoryKind kind) = 0;
  /// Makes the program's own memory known to the device, for as long as the result lives.
  virtual std::shared_ptr<void> registerMemory(void* /*address*/, size_t /*bytes*/) {
    return nullptr;
  }
  /// Either side may be host memory.
  virtual void copy(void* to, const void* from, size_t bytes) = 0;
  /// Writes `count` copies of the low `elementBytes` (1, 2 or 4) of `value`.
  virtual void fill(void* to, uint32_t value, size_t elementBytes, size_t count) = 0;

  /// Null if the device has no heap, or if its driver keeps one.
  virtual std::unique_ptr<DeviceHeap> makeHeap() { return nullptr; }
  /// Where the runtime finds bytes that it reads or writes itself, on a device that shares the
  /// host's memory.
  virtual void* reach(void* address, size_t /*bytes*/) { return address; }
  /// A stream has waited for a word in memory, and so may follow the work of any other.
  virtual void noteWaitForWord() {}
  /// A stream has reached the call that frees an allocation.
  virtual void noteFreeInStream(const void* /*address*/) {}

  /// `image` is anything that the compiler reads; `name` stands for it in messages.
  virtual Result<std::unique_ptr<DeviceModule>> load(std::string image, std::string name) = 0;
};

}  // namespace heddle::runtime
