// What the compiler does for the runtime: it finishes images when they are loaded and launched.
#pragma once

#include <string_view>

#include "abi/compiler_protocol.h"
#include "abi/cpu_kernel.h"
#include "abi/library_request.h"
#include "abi/module_info.h"
#include "abi/ptx_module.h"
#include "abi/spirv_kernel.h"
#include "support/result.h"

namespace heddle::compiler {

/// A bundle, or anything else that `heddle build` takes or makes, except source.
struct Image {
  std::string_view bytes;
  std::string_view name;  ///< For messages.
};

/// Fails if the image has nothing that the device can run.
Result<abi::ModuleInfo> describeImage(const Image& image, const abi::DescribeImage& request = {});
Result<std::vector<abi::Signature>> listSignatures(const Image& image);
Result<abi::PtxModule> compilePtxModule(const Image& image, const abi::PtxRequest& request);
Result<abi::CpuKernel> compileCpuKernel(const Image& image, const abi::CpuKernelRequest& request);
Result<abi::SpirvKernel> compileSpirvKernel(const Image& image,
                                            const abi::SpirvKernelRequest& request);

}  // namespace heddle::compiler
