#include "api/library/devices.h"

#include <map>
#include <mutex>

#include "api/cuda_runtime/device_runtime.h"
#include "device/devices.h"
#include "runtime/immortal.h"

namespace heddle::api::library {
namespace {

struct Platform {
  runtime::DeviceState& open(const char* name) {
    const std::scoped_lock lock(mutex);
    runtime::DeviceState* chosen = nullptr;
    const auto keep = [&](const std::string& id, const device::OpenDevice& open) -> Result<> {
      std::unique_ptr<runtime::DeviceState>& state = devices[id];
      if (!state) {
        auto device = open();
        HEDDLE_TRY(device);
        state = std::make_unique<runtime::DeviceState>(std::move(*device), 0, cudart::serveKernel);
      }
      chosen = state.get();
      return {};
    };
    if (const Result<> opened = device::useDevice(name, keep); !opened) reject(opened.error());
    return *chosen;
  }

  const std::vector<const char*>& list() {
    const std::scoped_lock lock(mutex);
    if (listed.empty()) {
      listed = valueOf(device::listDevices());
      for (const device::ListedDevice& device : listed)
        if (device.lacks.empty()) names.push_back(device.id.c_str());
    }
    return names;
  }

  std::mutex mutex;
  std::map<std::string, std::unique_ptr<runtime::DeviceState>> devices;
  std::vector<device::ListedDevice> listed;
  std::vector<const char*> names;
};

std::shared_ptr<std::byte> allocate(runtime::DeviceState& device, size_t size) {
  if (size == 0) return nullptr;
  runtime::Device& backend = *device.backend;
  constexpr auto kKind = runtime::MemoryKind::Device;
  void* address =
      size <= backend.description().memoryBytes ? backend.allocate(size, kKind) : nullptr;
  if (!address)
    reject(HEDDLE_OUT_OF_MEMORY,
           backend.description().name + " has no room for " + std::to_string(size) + " bytes");
  return {static_cast<std::byte*>(address),
          [&backend, size](std::byte* memory) { backend.release(memory, size, kKind); }};
}

/// `copy` gets the buffer's device and the address of the range.
template <class Copy>
heddle_status transfer(heddle_buffer handle, size_t offset, const void* host, size_t size,
                       Copy copy) {
  return call([&] {
    const auto buffer = find<Buffer>(handle);
    if (offset > buffer->size || size > buffer->size - offset)
      reject(HEDDLE_BAD_INPUT, "a copy of size " + std::to_string(size) + " at offset " +
                                   std::to_string(offset) + " does not fit in a buffer of " +
                                   std::to_string(buffer->size) + " bytes");
    if (!listOf(static_cast<const char*>(host), size, "bytes").empty())
      copy(*buffer->device.backend, buffer->memory.get() + offset);
  });
}

}  // namespace

heddle_type checked(heddle_type type) {
  if (static_cast<unsigned>(type) > HEDDLE_UNKNOWN)
    reject(HEDDLE_BAD_INPUT, "there is no type " + std::to_string(type));
  return type;
}

}  // namespace heddle::api::library

using namespace heddle::api::library;
namespace runtime = heddle::runtime;

heddle_status heddle_device_list(const char* const** names, size_t* count) {
  return call([&] {
    const std::vector<const char*>& list = runtime::immortal<Platform>().list();
    given(count, "count") = list.size();
    given(names, "names") = list.data();
  });
}

heddle_status heddle_device_open(const char* name, heddle_device* device) {
  return call([&] { create<Device>(device, runtime::immortal<Platform>().open(name)); });
}

heddle_status heddle_buffer_create(heddle_device device, heddle_type element, size_t size,
                                   heddle_buffer* buffer) {
  return call([&] {
    runtime::DeviceState& state = find<Device>(device)->state;
    create<Buffer>(buffer, state, allocate(state, size), size, checked(element));
  });
}

heddle_status heddle_buffer_write(heddle_buffer buffer, size_t offset, const void* bytes,
                                  size_t size) {
  return transfer(buffer, offset, bytes, size,
                  [&](runtime::Device& device, void* range) { device.copy(range, bytes, size); });
}

heddle_status heddle_buffer_read(heddle_buffer buffer, size_t offset, void* bytes, size_t size) {
  return transfer(buffer, offset, bytes, size,
                  [&](runtime::Device& device, void* range) { device.copy(bytes, range, size); });
}

heddle_status heddle_buffer_extent(heddle_buffer buffer, uint64_t* address, size_t* size) {
  return call([&] {
    const auto found = find<Buffer>(buffer);
    given(size, "size") = found->size;
    given(address, "address") = reinterpret_cast<uintptr_t>(found->memory.get());
  });
}
