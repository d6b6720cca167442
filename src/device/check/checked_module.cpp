#include "device/check/checked_module.h"

#include "abi/debugging.h"
#include "device/check/checked_block.h"
#include "device/compiler/prepared_kernels.h"
#include "device/cpu/host_module.h"
#include "device/cpu/kernel_library.h"
#include "support/demangle.h"

namespace heddle::device::check {
namespace {

class CheckedKernel final : public cpu::ReferenceKernel {
 public:
  CheckedKernel(cpu::KernelLibrary library, const abi::KernelInfo& kernel, abi::CpuKernelInfo info,
                void* moduleData)
      : ReferenceKernel(library.entry<abi::ThreadEntry>(), info.stackBytes, moduleData, 1),
        library_(std::move(library)),
        description_(
            std::make_shared<KernelDescription>(readableName(kernel.name), std::move(info.check))),
        argumentBytes_(kernel.argumentBytes) {
    const std::span<const std::byte> image = library_.image();
    literals_ = Checker::get().admit(Region::Kind::Internal, image.data(), image.size());
  }

  std::optional<runtime::Fault> run(const runtime::Launch& launch) override {
    Checker& checker = Checker::get();
    const std::scoped_lock lock(checker);
    const CheckedLaunch checked(description_, launch, argumentBytes_);
    std::optional<runtime::Fault> fault = runBlocks<CheckedBlock>(launch, checker.seed);
    if (fault && fault->kind == runtime::Fault::Kind::IllegalAddress) {
      checker.report.add(abi::FindingKind::OutOfBounds, this, nullptr, [&](abi::Finding& finding) {
        finding.error = {.text = "kernel '" + description_->name + "' failed: " + fault->detail,
                         .host = framesOf(checked.view.job().stamp.submitter)};
      });
    }
    return fault;
  }

 private:
  const cpu::KernelLibrary library_;
  const std::shared_ptr<const KernelDescription> description_;
  const uint32_t argumentBytes_;
  std::shared_ptr<void> literals_;
};

class CheckedModule final : public cpu::HostModule {
 public:
  explicit CheckedModule(Parts parts) : HostModule(std::move(parts)) {
    for (const abi::VariableInfo& variable : info().variables) {
      if (variable.size == 0) continue;
      const bool isConstant = variable.kind == abi::VariableKind::Constant;
      variables_.push_back(
          Checker::get().admit(isConstant ? Region::Kind::Constant : Region::Kind::Variable,
                               addressOf(variable), variable.size, readableName(variable.name)));
    }
  }

  Result<runtime::DeviceKernel*> prepare(size_t kernelIndex,
                                         const abi::Dim3& /*blockDim*/) override {
    return kernels_.find(kernelIndex, {}, [&]() -> PreparedKernels::Made {
      const abi::KernelInfo& kernel = info().kernels.at(kernelIndex);
      Result<CompiledCpuKernel> compiled = compile({.kernel = kernel.name, .isChecked = true});
      HEDDLE_TRY(compiled);
      Result<cpu::KernelLibrary> library = cpu::KernelLibrary::openCopy(*compiled);
      HEDDLE_TRY(library);
      return std::make_unique<CheckedKernel>(std::move(*library), kernel, std::move(compiled->info),
                                             data());
    });
  }

 private:
  std::vector<std::shared_ptr<void>> variables_;
  PreparedKernels kernels_;
};

}  // namespace

Result<std::unique_ptr<runtime::DeviceModule>> loadModule(std::string image, std::string name,
                                                          const cpu::Settings& settings) {
  if (std::optional<std::string> unoptimised = abi::debuggableImage(image))
    image = std::move(*unoptimised);
  auto parts =
      cpu::HostModule::load(std::move(image), std::move(name), settings, {.isChecked = true});
  HEDDLE_TRY(parts);
  return std::make_unique<CheckedModule>(std::move(*parts));
}

}  // namespace heddle::device::check
