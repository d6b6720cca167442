// How the runtime talks to the compiler in a child process: heddle-finish, or heddle-compile.
//
// The two share a stream socket, on which each request gets one reply. They come from one build, so
// the protocol may change freely.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "abi/build_request.h"
#include "abi/cpu_kernel.h"
#include "abi/library_request.h"
#include "abi/module_info.h"
#include "abi/ptx_module.h"
#include "abi/spirv_kernel.h"
#include "support/digest.h"
#include "support/result.h"

namespace heddle::abi {

/// From the root of the installation.
inline constexpr const char* kCompilerPath = "libexec/heddle/heddle-finish";
/// The descriptor under which the child finds its end of the socket.
inline constexpr int kCompilerSocket = 3;

struct DescribeImage {
  bool isChecked = false;  ///< As in CpuKernelRequest.
  /// The device's, if it can run prebuilt SPIR-V.
  std::optional<SpirvKernelRequest::Api> api;
};
struct ListSignatures {};
using CompilerTask = std::variant<DescribeImage, CpuKernelRequest, PtxRequest, SpirvKernelRequest,
                                  BuildRequest, ListSignatures, LibraryRequest>;

struct CompilerRequest {
  CompilerTask task;
  Digest image;
  std::string imageName;
  /// Sent only after the reply NeedImage, since the child remembers recent images.
  std::optional<std::string> imageBytes;
};

struct NeedImage {};
using CompilerReply = std::variant<NeedImage, Error, ModuleInfo, CpuKernel, PtxModule, SpirvKernel,
                                   BuiltImage, std::vector<Signature>, LibraryReply>;

/// These serve CompilerTask, CompilerRequest, CompilerReply, CpuKernelInfo and FindingBatch.
template <class T>
std::string encode(const T& value);
template <class T>
std::optional<T> decode(std::string_view bytes);

/// These fail if the other side has gone. They raise no signal.
[[nodiscard]] bool sendMessage(int socket, std::string_view message);
std::optional<std::string> receiveMessage(int socket);

}  // namespace heddle::abi
