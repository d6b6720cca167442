#include "device/vulkan/capabilities.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string_view>

#include "device/cpu/machine.h"

namespace heddle::device::vulkan {
namespace {

/// Vulkan tells neither, and programs size their grids by the one and divide by the other.
constexpr uint32_t kNominalProcessors = 16;
constexpr uint32_t kNominalClockKilohertz = 1'000'000;

/// The others, such as robust buffer access, could only slow kernels down.
Features chooseFeatures(const Features& has) {
  Features wanted;
#define KEEP(field) wanted.field = has.field
  KEEP(v10.features.shaderFloat64);
  KEEP(v10.features.shaderInt16);
  KEEP(v10.features.shaderInt64);
  KEEP(v11.storageBuffer16BitAccess);
  KEEP(v11.storagePushConstant16);
  KEEP(v11.variablePointers);
  KEEP(v11.variablePointersStorageBuffer);
  KEEP(v12.bufferDeviceAddress);
  KEEP(v12.scalarBlockLayout);
  KEEP(v12.shaderBufferInt64Atomics);
  KEEP(v12.shaderFloat16);
  KEEP(v12.shaderInt8);
  KEEP(v12.shaderSharedInt64Atomics);
  KEEP(v12.shaderSubgroupExtendedTypes);
  KEEP(v12.storageBuffer8BitAccess);
  KEEP(v12.storagePushConstant8);
  KEEP(v12.subgroupBroadcastDynamicId);
  KEEP(v12.timelineSemaphore);
  KEEP(v12.vulkanMemoryModel);
  KEEP(v12.vulkanMemoryModelDeviceScope);
  KEEP(v13.computeFullSubgroups);
  KEEP(v13.maintenance4);
  KEEP(v13.subgroupSizeControl);
  KEEP(clock.shaderDeviceClock);
#undef KEEP
  return wanted;
}

/// One that does no graphics is best: its work does not hold up the display.
void chooseQueues(const Instance& vk, Capabilities& found) {
  const auto families = enumerate<VkQueueFamilyProperties>(
      std::bind_front(vk.vkGetPhysicalDeviceQueueFamilyProperties, found.device));
  for (uint32_t index = 0; index < families.size(); ++index) {
    const VkQueueFlags flags = families[index].queueFlags;
    if (!(flags & VK_QUEUE_COMPUTE_BIT)) continue;
    found.queueFamily = index;
    found.queueCount = families[index].queueCount;
    if (!(flags & VK_QUEUE_GRAPHICS_BIT)) return;
  }
}

bool hasExtension(const Instance& vk, VkPhysicalDevice device, std::string_view name) {
  return std::ranges::any_of(
      enumerate<VkExtensionProperties>(
          std::bind_front(vk.vkEnumerateDeviceExtensionProperties, device, nullptr)),
      [&](const VkExtensionProperties& extension) { return extension.extensionName == name; });
}

void readLimits(const Instance& vk, Capabilities& found) {
  VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  VkPhysicalDeviceVulkan11Properties v11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
  VkPhysicalDeviceVulkan13Properties v13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceExternalMemoryHostPropertiesEXT host = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT};
  VkPhysicalDeviceFloatControlsProperties floats = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
  chain(all, v11);
  chain(all, floats);
  if (found.properties.apiVersion >= VK_API_VERSION_1_3) chain(all, v13);
  if (hasExtension(vk, found.device, VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME)) {
    found.extensions.push_back(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
    chain(all, host);
  }
  vk.vkGetPhysicalDeviceProperties2(found.device, &all);

  found.features.preservesDenormals32 = floats.shaderDenormPreserveFloat32;
  found.features.preservesDenormals64 = floats.shaderDenormPreserveFloat64;
  found.features.preservesSpecials32 = floats.shaderSignedZeroInfNanPreserveFloat32;
  found.features.preservesSpecials64 = floats.shaderSignedZeroInfNanPreserveFloat64;
  found.features.roundsToNearest32 = floats.shaderRoundingModeRTEFloat32;
  found.features.roundsToNearest64 = floats.shaderRoundingModeRTEFloat64;
  found.subGroupOperations = v11.subgroupSupportedOperations;
  found.importAlignment = host.minImportedHostPointerAlignment;
  found.maxAllocationBytes = v11.maxMemoryAllocationSize;
  if (v13.maxBufferSize != 0)
    found.maxAllocationBytes = std::min(found.maxAllocationBytes, v13.maxBufferSize);
  const bool choosesSize = found.enabled.v13.subgroupSizeControl &&
                           (v13.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0;
  found.features.subGroupSize =
      choosesSize ? std::clamp(abi::kWarpSize, v13.minSubgroupSize, v13.maxSubgroupSize)
                  : v11.subgroupSize;
  found.maxSizedSubGroups = choosesSize ? v13.maxComputeWorkgroupSubgroups : 0;
  if (choosesSize && v13.minSubgroupSize != v13.maxSubgroupSize) {
    found.description.maxBlockThreads =
        std::min<uint64_t>(found.description.maxBlockThreads,
                           uint64_t{found.maxSizedSubGroups} * found.features.subGroupSize);
  }
  constexpr VkSubgroupFeatureFlags kWarpOperations = VK_SUBGROUP_FEATURE_BASIC_BIT |
                                                     VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                                     VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
  // Without a choice, the size may differ from the one that is reported.
  const bool isSizeKnown = choosesSize || v13.minSubgroupSize == v13.maxSubgroupSize;
  found.features.warpSubGroups =
      found.features.subGroupSize <= abi::kWarpSize && isSizeKnown &&
      (v11.subgroupSupportedOperations & kWarpOperations) == kWarpOperations;
}

void fillFeatures(Capabilities& found) {
  const auto& [v10, v11, v12, v13, clock] = found.enabled;
  abi::SpirvFeatures& features = found.features;
  features.spirvVersion = 0x10500;
  features.doubles = v10.features.shaderFloat64;
  features.atomics64 = v12.shaderBufferInt64Atomics && v12.shaderSharedInt64Atomics;
  features.roundsDivision = found.isCpu();
  features.speculatesUniformLoads = features.widensBarriers = features.hasWideFaults =
      features.checksIndices = features.dividesForIndices = found.isCpu();
  features.clock = clock.shaderDeviceClock;
  features.sharedBytes = found.properties.limits.maxComputeSharedMemorySize;
  features.parameterBytes = found.properties.limits.maxPushConstantsSize;
  features.memoryModel = v12.vulkanMemoryModel && v12.vulkanMemoryModelDeviceScope;
}

void fillDescription(Capabilities& found) {
  runtime::DeviceDescription& description = found.description;
  const VkPhysicalDeviceLimits& limits = found.properties.limits;
  description.processors = found.isCpu() ? cpu::Machine::probe().processors : kNominalProcessors;
  description.clockKilohertz = kNominalClockKilohertz;
  for (const VkMemoryHeap& heap :
       std::span(found.memory.memoryHeaps, found.memory.memoryHeapCount)) {
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
      description.memoryBytes = std::max(description.memoryBytes, heap.size);
  }
  description.maxBlockThreads = std::min({abi::kMaxBlockThreads, limits.maxComputeWorkGroupSize[0],
                                          limits.maxComputeWorkGroupInvocations});
  description.maxSharedBytes =
      std::min(runtime::kMaxSharedBytes, limits.maxComputeSharedMemorySize);
  description.mapsRegisteredMemory = false;
}

std::string missingFeature(const Capabilities& found) {
  if (found.properties.apiVersion < VK_API_VERSION_1_2) return "Vulkan 1.2";
  if (found.queueCount == 0) return "a compute queue";
  if (!found.enabled.v12.bufferDeviceAddress) return "bufferDeviceAddress";
  if (!found.enabled.v12.timelineSemaphore) return "timelineSemaphore";
  if (!found.enabled.v10.features.shaderInt64) return "shaderInt64";
  return {};
}

/// The feature that lets a module declare the capability, if the device lacks it.
const char* featureMissing(const Capabilities& device, spv::Capability capability) {
  const auto& [all, v11, v12, v13, clock] = device.enabled;
  const VkPhysicalDeviceFeatures& v10 = all.features;
#define FEATURE(name, version, feature) \
  case spv::Capability::name:           \
    return (version).feature ? nullptr : #feature
#define OPERATIONS(name, bit) \
  case spv::Capability::name: \
    return device.subGroupOperations & (bit) ? nullptr : #bit
  switch (capability) {
    FEATURE(Float16, v12, shaderFloat16);
    FEATURE(Float64, v10, shaderFloat64);
    FEATURE(Int8, v12, shaderInt8);
    FEATURE(Int16, v10, shaderInt16);
    FEATURE(Int64Atomics, v12, shaderBufferInt64Atomics);
    FEATURE(ShaderClockKHR, clock, shaderDeviceClock);
    FEATURE(StorageBuffer8BitAccess, v12, storageBuffer8BitAccess);
    FEATURE(StorageBuffer16BitAccess, v11, storageBuffer16BitAccess);
    FEATURE(StoragePushConstant8, v12, storagePushConstant8);
    FEATURE(StoragePushConstant16, v11, storagePushConstant16);
    FEATURE(VulkanMemoryModel, v12, vulkanMemoryModel);
    FEATURE(VulkanMemoryModelDeviceScope, v12, vulkanMemoryModelDeviceScope);
    OPERATIONS(GroupNonUniformArithmetic, VK_SUBGROUP_FEATURE_ARITHMETIC_BIT);
    OPERATIONS(GroupNonUniformBallot, VK_SUBGROUP_FEATURE_BALLOT_BIT);
    OPERATIONS(GroupNonUniformShuffle, VK_SUBGROUP_FEATURE_SHUFFLE_BIT);
    OPERATIONS(GroupNonUniformVote, VK_SUBGROUP_FEATURE_VOTE_BIT);
    default:
      return nullptr;
  }
#undef FEATURE
#undef OPERATIONS
}

}  // namespace

const char* Capabilities::featureMissingFor(std::string_view module) const {
  constexpr size_t kHeaderBytes = 20;
  constexpr uint32_t kDeclaration = 2 << 16 | static_cast<uint32_t>(spv::Op::OpCapability);
  std::array<uint32_t, 2> words = {};
  for (size_t at = kHeaderBytes; at + sizeof words <= module.size(); at += sizeof words) {
    std::memcpy(words.data(), &module[at], sizeof words);
    if (words[0] != kDeclaration) break;
    if (const char* name = featureMissing(*this, spv::Capability{words[1]})) return name;
  }
  return nullptr;
}

VkPhysicalDeviceFeatures2& Features::link(uint32_t version) {
  v10.pNext = nullptr;
  chain(v10, v11);
  chain(v10, v12);
  if (version >= VK_API_VERSION_1_3) chain(v10, v13);
  if (clock.shaderDeviceClock) chain(v10, clock);
  return v10;
}

Capabilities Capabilities::of(const Instance& vk, VkPhysicalDevice device) {
  VkPhysicalDeviceProperties2 basic = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  vk.vkGetPhysicalDeviceProperties2(device, &basic);
  Capabilities found = {.device = device,
                        .properties = basic.properties,
                        .description = {.kind = "vulkan", .name = basic.properties.deviceName}};
  vk.vkGetPhysicalDeviceMemoryProperties(device, &found.memory);
  chooseQueues(vk, found);
  fillDescription(found);
  if (found.properties.apiVersion >= VK_API_VERSION_1_2) {
    Features has;
    has.clock.shaderDeviceClock = hasExtension(vk, device, VK_KHR_SHADER_CLOCK_EXTENSION_NAME);
    if (has.clock.shaderDeviceClock) found.extensions.push_back(VK_KHR_SHADER_CLOCK_EXTENSION_NAME);
    vk.vkGetPhysicalDeviceFeatures2(device, &has.link(found.properties.apiVersion));
    found.enabled = chooseFeatures(has);
    readLimits(vk, found);
    fillFeatures(found);
  }
  found.lacks = missingFeature(found);
  return found;
}

}  // namespace heddle::device::vulkan
