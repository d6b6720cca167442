// The contract between the SPIR-V that the compiler makes and the devices that run it.
//
// A launch is described by one block of bytes: a SpirvLaunch, followed at kArgumentsOffset by the
// kernel's argument block. ModuleInfo and the data segment are those of every other device.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "abi/module_info.h"

namespace heddle::abi {

/// Addresses are the device's.
struct SpirvLaunch {
  uint64_t moduleData;
  uint64_t constants;  ///< Of the kernel's ConstantPool, if that is not empty.
  uint64_t log;        ///< Of a KernelLog, if the kernel uses one.
  uint32_t gridDim[3];
  uint32_t firstBlock[3];  ///< Is added to the work-group's index, so that a grid can be split.
  uint32_t dynamicSharedBytes;
};

inline constexpr uint32_t kArgumentsOffset = 64;
static_assert(sizeof(SpirvLaunch) <= kArgumentsOffset);

/// Constants that the device copies to its memory once, and keeps as long as the module.
struct ConstantPool {
  std::vector<uint8_t> bytes;
  std::vector<uint64_t> relocations;  ///< Offsets of pointers, to which it adds the pool's address.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(bytes, relocations);
  }
};

enum class LoggedFault : uint32_t { None, Trap, Assertion, Deadlock };

/// What a kernel leaves for the host to read after the launch. Records follow it.
struct KernelLog {
  LoggedFault fault;  ///< The device clears it. A thread that faults exits; the others go on.
  uint32_t capacity;  ///< For records, in bytes: a multiple of 8, below 2^30.
  uint32_t used;      ///< The device clears it. It passes `capacity` if records were lost.
  uint32_t reserved;
};

/// It is followed by printf's arguments as vprintf takes them, and then by their strings.
struct LogRecord {
  uint32_t bytes;   ///< With this header; a multiple of 8. 0 ends the log: no more had room.
  uint32_t format;  ///< An index into SpirvKernelInfo::formats.
};

struct LogFormat {
  std::string text;
  /// The offsets of the %s arguments. Each holds 64 bits: 0 for a null pointer, or else the offset
  /// of a NUL-terminated string from the start of the LogRecord.
  std::vector<uint32_t> strings;
  bool isAssertion = false;  ///< If so, it is CUDA's message for standard error.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(text, strings, isAssertion);
  }
};

/// One parameter of an OpenCL kernel, and where its value comes from.
struct OpenClParameter {
  enum class Kind {
    Value,    ///< `size` bytes at `offset` in the launch's block.
    Pointer,  ///< Likewise, but it must be set as a USM or SVM pointer. Only in a prebuilt module.
    Block,    ///< A USM or SVM pointer to a copy of the launch's block, aligned to 256 bytes.
    Shared,   ///< Local memory: `size` bytes, which is never 0, and the launch's dynamic ones.
  };
  Kind kind = Kind::Value;
  uint32_t offset = 0;
  uint32_t size = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kind, offset, size);
  }
};

/// What a device can do. A kernel that needs more is refused, or takes a slower way.
struct SpirvFeatures {
  uint32_t spirvVersion = 0x10000;  ///< As a module's header has it: 0x10400 for 1.4.
  bool doubles = true;
  bool atomics64 = true;
  /// Whether a kernel may ask for sub-groups of 32 that shuffle, vote and wait apart from their
  /// work-group. On OpenCL: CL_DEVICE_SUB_GROUP_SIZES_INTEL holds 32, with cl_khr_subgroup_shuffle
  /// and cl_khr_subgroup_ballot.
  bool warpSubGroups = false;
  /// Whether float division and square root are correctly rounded, as on a CPU or under
  /// -cl-fp32-correctly-rounded-divide-sqrt. If not, integers correct them.
  bool roundsDivision = true;
  bool repeatsLoads = false;  ///< A fault of PoCL: see pin_loads.cpp.
  /// A cost on Intel's CPU runtime, with cl_khr_subgroup_non_uniform_vote as the way round it: see
  /// opt_lockstep_loops.cpp.
  bool masksLibraryCalls = false;
  uint32_t sharedBytes = 32 * 1024;  ///< CL_DEVICE_LOCAL_MEM_SIZE
  uint32_t parameterBytes = 1024;    ///< CL_DEVICE_MAX_PARAMETER_SIZE, or maxPushConstantsSize.

  // Vulkan alone.
  uint32_t subGroupSize = 0;  ///< The one that kernels get: 32 if the device offers it.
  bool memoryModel = false;   ///< Vulkan's, with device scope.
  bool preservesDenormals32 = false;
  bool preservesDenormals64 = false;
  bool preservesSpecials32 = false;  ///< Signed zeros, infinities and NaNs.
  bool preservesSpecials64 = false;
  bool roundsToNearest32 = false;  ///< Whether a kernel can ask for that mode.
  bool roundsToNearest64 = false;
  bool speculatesUniformLoads = false;  ///< A fault of lavapipe: see guard_uniform_loads.cpp.
  /// Another: it takes a sub-group's barrier for the work-group's, and stops the sub-groups that
  /// wait there when one has ended. Its invocations are always together, and need no barrier.
  bool widensBarriers = false;
  bool hasWideFaults = false;      ///< A third: see avoid_wide_faults.cpp.
  bool checksIndices = false;      ///< A cost there: see opt_mask_counters.cpp.
  bool dividesForIndices = false;  ///< Another: see opt_number_invocations.cpp.
  bool clock = false;              ///< shaderDeviceClock

  template <class Archive>
  void serialize(Archive& archive) {
    archive(spirvVersion, doubles, atomics64, warpSubGroups, roundsDivision, repeatsLoads,
            masksLibraryCalls, sharedBytes, parameterBytes, subGroupSize, memoryModel,
            preservesDenormals32, preservesDenormals64, preservesSpecials32, preservesSpecials64,
            roundsToNearest32, roundsToNearest64, speculatesUniformLoads, widensBarriers,
            hasWideFaults, checksIndices, dividesForIndices, clock);
  }
};

/// Vulkan's specialisation constants. The block's shape has the numbers 0 to 2.
inline constexpr uint32_t kDynamicSharedBytesConstant = 3;

struct SpirvKernelRequest {
  enum class Api { OpenCl, Vulkan };
  Api api = Api::OpenCl;
  std::string kernel;
  Dim3 blockDim = {1, 1, 1};
  SpirvFeatures features;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(api, kernel, blockDim, features);
  }
};

struct SpirvKernelInfo {
  std::string entry;  ///< The name of the entry point.
  /// The work-group that runs one block. It need not have the block's shape.
  Dim3 groupSize = {1, 1, 1};
  uint32_t sharedBytes = 0;  ///< All that a work-group needs, but for the launch's dynamic bytes.
  bool usesLog = false;
  /// Whether a thread may spin until another block acts, which must then be running.
  bool mayWait = false;
  std::vector<LogFormat> formats;
  ConstantPool constants;
  /// Vulkan has one, which is its push constants: a Value at offset 0, or the Block.
  std::vector<OpenClParameter> parameters;
  /// Vulkan: if not 0, the pipeline must require full sub-groups of this size.
  uint32_t subGroupSize = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(entry, groupSize, sharedBytes, usesLog, mayWait, formats, constants, parameters,
            subGroupSize);
  }
};

struct SpirvKernel {
  SpirvKernelInfo info;
  std::string code;  ///< A SPIR-V module.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(info, code);
  }
};

}  // namespace heddle::abi
