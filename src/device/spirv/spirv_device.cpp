#include "device/spirv/spirv_device.h"

#include <algorithm>

#include "device/compiler/compiler_client.h"
#include "device/compiler/prepared_kernels.h"
#include "device/driver/exit_gate.h"
#include "device/spirv/spirv_kernel.h"

namespace heddle::device::spirv {
namespace {

using runtime::MemoryKind;

bool isManaged(const abi::VariableInfo& variable) {
  return variable.kind == abi::VariableKind::Managed;
}

class SpirvModule final : public runtime::DeviceModule {
 public:
  SpirvModule(SpirvDevice& device, CompilerClient compiler, abi::ModuleInfo info)
      : device_(device), compiler_(std::move(compiler)), info_(std::move(info)) {}

  Result<> initialiseData() {
    if (info_.variables.empty()) return {};
    const bool managed = std::ranges::any_of(info_.variables, isManaged);
    if (managed && !device_.description().hasManagedMemory)
      return unsupported("__managed__ variables on " + device_.description().name,
                         compiler_.name());
    data_ = device_.memory.reserve(info_.dataBytes, info_.dataAlignment,
                                   managed ? MemoryKind::Managed : MemoryKind::Device);
    device_.fill(data_.get(), 0, 1, info_.dataBytes);
    for (const abi::VariableInfo& variable : info_.variables)
      device_.copy(addressOf(variable), variable.initialBytes.data(), variable.initialBytes.size());
    relocate(device_.memory, data_.get(), info_.relocations);
    return {};
  }

  [[nodiscard]] const abi::ModuleInfo& info() const override { return info_; }
  [[nodiscard]] std::byte* addressOf(const abi::VariableInfo& variable) const override {
    return data_.get() + variable.offset;
  }

  Result<runtime::DeviceKernel*> prepare(size_t kernelIndex, const abi::Dim3& blockDim) override {
    return kernels_.find(kernelIndex, blockDim, [&]() -> PreparedKernels::Made {
      const abi::KernelInfo& kernel = info_.kernels.at(kernelIndex);
      abi::SpirvKernelRequest request = device_.request;
      request.kernel = kernel.name;
      request.blockDim = blockDim;
      Result<abi::SpirvKernel> code = compiler_.compile(request);
      HEDDLE_TRY(code);
      return buildKernel(device_, std::move(*code), kernel, blockDim, data_.get());
    });
  }

 private:
  SpirvDevice& device_;
  const CompilerClient compiler_;
  const abi::ModuleInfo info_;
  std::shared_ptr<std::byte> data_;
  PreparedKernels kernels_;
};

}  // namespace

SpirvDevice::SpirvDevice(std::unique_ptr<Backend> backend, runtime::DeviceDescription description,
                         abi::SpirvKernelRequest request)
    : backend(std::move(backend)),
      request(std::move(request)),
      memory(*this->backend),
      description_(std::move(description)) {
  closeGateAtExit();
}

Result<std::unique_ptr<runtime::DeviceModule>> SpirvDevice::load(std::string image,
                                                                 std::string name) {
  CompilerClient compiler(std::move(image), std::move(name));
  Result<abi::ModuleInfo> info = compiler.describe({.api = request.api});
  HEDDLE_TRY(info);
  auto module = std::make_unique<SpirvModule>(*this, std::move(compiler), std::move(*info));
  HEDDLE_TRY(module->initialiseData());
  return module;
}

}  // namespace heddle::device::spirv
