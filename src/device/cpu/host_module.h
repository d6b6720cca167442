// What all modules whose kernels run on the host's processors have in common.
#pragma once

#include "device/compiler/compiler_client.h"
#include "device/cpu/data_segment.h"
#include "device/cpu/settings.h"
#include "runtime/device.h"

namespace heddle::device::cpu {

class HostModule : public runtime::DeviceModule {
 public:
  struct Parts {
    CompilerClient compiler;
    abi::ModuleInfo info;
    DataSegment data;
    Settings settings;
  };

  static Result<Parts> load(std::string image, std::string name, const Settings& settings,
                            abi::DescribeImage request = {});
  explicit HostModule(Parts parts) : parts_(std::move(parts)) {}

  [[nodiscard]] const abi::ModuleInfo& info() const final { return parts_.info; }
  [[nodiscard]] std::byte* addressOf(const abi::VariableInfo& variable) const final {
    return data() + variable.offset;
  }

 protected:
  /// For the CPU that the settings name.
  [[nodiscard]] Result<CompiledCpuKernel> compile(abi::CpuKernelRequest request) const;
  [[nodiscard]] std::byte* data() const { return parts_.data.begin(); }
  [[nodiscard]] const Settings& settings() const { return parts_.settings; }
  [[nodiscard]] const std::string& name() const { return parts_.compiler.name(); }

 private:
  Parts parts_;
};

}  // namespace heddle::device::cpu
