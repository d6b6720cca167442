#include "device/cpu/host_module.h"

namespace heddle::device::cpu {

Result<HostModule::Parts> HostModule::load(std::string image, std::string name,
                                           const Settings& settings, abi::DescribeImage request) {
  CompilerClient compiler(std::move(image), std::move(name));
  Result<abi::ModuleInfo> info = compiler.describe(request);
  HEDDLE_TRY(info);
  const uint64_t spread = request.isChecked ? abi::kCheckedSpread : 1;  // Gaps take no memory.
  Result<DataSegment> data =
      DataSegment::create(*info, settings.machine.memoryBytes * spread, compiler.name());
  HEDDLE_TRY(data);
  return Parts{std::move(compiler), std::move(*info), std::move(*data), settings};
}

Result<CompiledCpuKernel> HostModule::compile(abi::CpuKernelRequest request) const {
  request.cpu = settings().targetCpu;
  return parts_.compiler.compile(request, settings().machine.identity);
}

}  // namespace heddle::device::cpu
