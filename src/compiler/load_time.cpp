#include "compiler/load_time.h"

#include <list>

#include <llvm/Transforms/Utils/Cloning.h>

#include "abi/bundle.h"
#include "compiler/fat_binary.h"
#include "compiler/generate_code.h"
#include "compiler/image.h"
#include "compiler/image_kind.h"
#include "compiler/kernel_reuse.h"
#include "compiler/signatures.h"
#include "frontend/ptx/ptx.h"
#include "support/digest.h"
#include "target/cpu/cpu_target.h"
#include "target/spirv/opencl/opencl_target.h"
#include "target/spirv/prebuilt/description.h"
#include "target/spirv/shader/shader_target.h"
#include "transform/copy_kernel.h"
#include "transform/layout.h"
#include "transform/passes.h"

using namespace llvm;

namespace heddle::compiler {
namespace {

constexpr size_t kImagesKept = 4;

namespace ptx = frontend::ptx;
using Api = abi::SpirvKernelRequest::Api;

/// PTX is only parsed, and a kernel is translated when it is wanted. All else is read whole.
struct ReadImage {
  Digest digest;
  std::shared_ptr<const ptx::Program> program;
  std::unique_ptr<LLVMContext> context;
  std::unique_ptr<Module> module;
};

Result<ReadImage> read(const Image& image) {
  const ImageKind kind = kindOf(image);
  if (kind == ImageKind::FatBinary) {
    const Result<std::string> text = extractPtx(image);
    HEDDLE_TRY(text);
    if (kindOf({*text, image.name}) == ImageKind::Ptx) return read({*text, image.name});
  } else if (kind == ImageKind::Ptx) {
    const auto program = ptx::parse(image.name, image.bytes);
    HEDDLE_TRY(program);
    return ReadImage{.program = *program};
  }
  auto context = std::make_unique<LLVMContext>();
  KernelLinker linker(*context);
  HEDDLE_TRY(linker.add(image));
  Result<std::unique_ptr<Module>> module = linker.finish();
  HEDDLE_TRY(module);
  return ReadImage{.context = std::move(context), .module = std::move(*module)};
}

/// A program launches many kernels of few images, so the latest images are read only once.
Result<const ReadImage*> readOnce(const Image& image) {
  thread_local std::list<ReadImage> recent;
  const Digest digest = Digest::of(image.bytes).with(image.name);
  if (const auto known = std::ranges::find(recent, digest, &ReadImage::digest);
      known != recent.end()) {
    recent.splice(recent.begin(), recent, known);
    return &*known;
  }
  Result<ReadImage> fresh = read(image);
  HEDDLE_TRY(fresh);
  fresh->digest = digest;
  if (recent.size() == kImagesKept) recent.pop_back();
  return &recent.emplace_front(std::move(*fresh));
}

/// A module of the caller's own, with the kernel and all that it needs. It may be in `context`.
Result<std::unique_ptr<Module>> readKernel(const Image& image, StringRef name,
                                           LLVMContext& context) {
  const Result<const ReadImage*> known = readOnce(image);
  HEDDLE_TRY(known);
  if ((*known)->module) return transform::copyKernel(*(*known)->module, name);
  ptx::Translation kernel = ptx::translateKernel(*(*known)->program, name, context);
  HEDDLE_TRY(kernel);
  HEDDLE_TRY(frontend::importModule(**kernel, {}));
  return kernel;
}

bool runsOn(StringRef target, std::optional<Api> api) {
  // Earlier shaders bind buffers, which only an engine can do.
  return (api != Api::Vulkan && target.starts_with("ocl-")) ||
         (api != Api::OpenCl && target.starts_with("vulkan-") && target >= "vulkan-120");
}

/// The image's prebuilt SPIR-V, if it has nothing from which a kernel can be made for the device.
/// Of a bundle's, it is the first for that API, or for either.
std::optional<std::string_view> onlySpirvIn(const Image& image, std::optional<Api> api = {}) {
  if (kindOf(image) == ImageKind::Spirv) return image.bytes;
  if (kindOf(image) != ImageKind::Bundle || readOnce(image)) return std::nullopt;
  const Result<std::vector<abi::BundleEntry>> entries = abi::readBundle(image.bytes, image.name);
  if (!entries) return std::nullopt;
  for (const abi::BundleEntry& entry : *entries)
    if (const auto description = target::spirv::readDescription(entry.bytes, image.name);
        description && runsOn(description->target, api))
      return entry.bytes;
  return std::nullopt;
}

Result<abi::ModuleInfo> describeSpirv(std::string_view spirv, std::string_view name,
                                      std::optional<Api> api = {}) {
  const auto description = target::spirv::readDescription(spirv, name);
  HEDDLE_TRY(description);
  if (runsOn(description->target, api)) return description->module;
  return unsupported("running SPIR-V for " + description->target + " on this device",
                     std::string(name));
}

}  // namespace

Result<abi::ModuleInfo> describeImage(const Image& image, const abi::DescribeImage& request) {
  if (request.api)
    if (const std::optional<std::string_view> spirv = onlySpirvIn(image, request.api))
      return describeSpirv(*spirv, image.name, request.api);
  const Result<const ReadImage*> known = readOnce(image);
  HEDDLE_TRY(known);
  const auto describe =
      request.isChecked ? transform::describeSpreadModule : transform::describeModule;
  if ((*known)->module) return describe(*CloneModule(*(*known)->module));
  LLVMContext context;
  const ptx::Translation outline = ptx::outline(*(*known)->program, context);
  HEDDLE_TRY(outline);
  return describe(**outline);
}

Result<std::vector<abi::Signature>> listSignatures(const Image& image) {
  if (const Result<const ReadImage*> known = readOnce(image); known && (*known)->module)
    return signaturesIn(*(*known)->module);
  const std::optional<std::string_view> spirv = onlySpirvIn(image);
  const Result<abi::ModuleInfo> info =
      spirv ? describeSpirv(*spirv, image.name) : describeImage(image);
  HEDDLE_TRY(info);
  std::vector<abi::Signature> signatures;
  append_range(signatures, map_range(info->kernels, untypedSignature));
  return signatures;
}

Result<abi::CpuKernel> compileCpuKernel(const Image& image, const abi::CpuKernelRequest& request) {
  LLVMContext context;
  const Result<std::unique_ptr<Module>> kernel = readKernel(image, request.kernel, context);
  HEDDLE_TRY(kernel);
  return reuseKernel(**kernel, request, target::cpu::compileKernel);
}

Result<abi::SpirvKernel> compileSpirvKernel(const Image& image,
                                            const abi::SpirvKernelRequest& request) {
  const bool isVulkan = request.api == Api::Vulkan;
  if (const std::optional<std::string_view> spirv = onlySpirvIn(image, request.api)) {
    const auto find =
        isVulkan ? target::spirv::findPrebuiltShader : target::spirv::findPrebuiltKernel;
    return find(*spirv, image.name, request);
  }
  LLVMContext context;
  const Result<std::unique_ptr<Module>> kernel = readKernel(image, request.kernel, context);
  HEDDLE_TRY(kernel);
  const abi::Target target = isVulkan ? abi::Target{abi::TargetFamily::Vulkan, 120}
                                      : abi::Target{abi::TargetFamily::OpenCl, 300};
  HEDDLE_TRY(transform::lowerReflection(**kernel, target));
  const auto compile =
      isVulkan ? target::spirv::compileVulkanKernel : target::spirv::compileOpenClKernel;
  Result<abi::SpirvKernel> compiled = reuseKernel(**kernel, request, compile);
  if (!compiled) return namingTarget(compiled.error(), target);
  return compiled;
}

}  // namespace heddle::compiler
