// The devices of this machine.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runtime/device.h"
#include "support/result.h"

namespace heddle::device {

using Devices = std::vector<std::unique_ptr<runtime::Device>>;

/// The devices that a program sees, as HEDDLE_DEVICE chooses them. There is at least one.
Result<Devices> openDevices();

using OpenDevice = std::function<Result<std::unique_ptr<runtime::Device>>()>;
/// `id` is such as "vulkan:0".
using DeviceUser = std::function<Result<>(const std::string& id, const OpenDevice& open)>;

/// Offers `use` the devices that `name` may mean, best first, until it succeeds with one. Null
/// stands for HEDDLE_DEVICE.
Result<> useDevice(const char* name, const DeviceUser& use);

/// Finds what it can that is wrong with HEDDLE_DEVICE and the CPU's settings, but opens no driver.
Result<> checkSettings();

struct ListedDevice {
  std::string id;  ///< Such as "vulkan:0".
  runtime::DeviceDescription description;
  std::string lacks;  ///< What keeps it from being used; or empty.
  bool isDefault = false;
};

/// Every device that HEDDLE_DEVICE could name.
Result<std::vector<ListedDevice>> listDevices();

}  // namespace heddle::device
