#include "device/compiler/compiler_client.h"

#include <chrono>
#include <cstring>

#include "device/compiler/compiler_process.h"
#include "runtime/trace.h"
#include "support/environment.h"
#include "support/log.h"
#include "support/per_process.h"

namespace heddle::device {
namespace {

// A kernel's entry starts with its shared object, so that the file can be opened as one. Its
// CpuKernelInfo follows, and then the object's size.

std::string pack(const abi::CpuKernel& kernel) {
  const uint64_t size = kernel.sharedObject.size();
  return kernel.sharedObject + abi::encode(kernel.info) +
         std::string(reinterpret_cast<const char*>(&size), sizeof size);
}

std::optional<abi::CpuKernel> unpack(std::string_view bytes) {
  uint64_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.end() - sizeof size, sizeof size);
  bytes.remove_suffix(sizeof size);
  if (size > bytes.size()) return std::nullopt;
  auto info = abi::decode<abi::CpuKernelInfo>(bytes.substr(size));
  if (!info) return std::nullopt;
  return abi::CpuKernel{std::move(*info), std::string(bytes.substr(0, size))};
}

}  // namespace

CompilerClient::CompilerClient(std::string image, std::string name)
    : image_(std::move(image)),
      name_(std::move(name)),
      digest_(Digest::of(image_)),
      passOptions_(environmentValue("HEDDLE_PASSES")),
      cache_(Cache::fromEnvironment()) {}

Result<abi::ModuleInfo> CompilerClient::describe(abi::DescribeImage request) const {
  return findOrAsk<abi::ModuleInfo>(request);
}

Result<std::vector<abi::Signature>> CompilerClient::signatures() const {
  return findOrAsk<std::vector<abi::Signature>>(abi::ListSignatures{});
}

Result<abi::PtxModule> CompilerClient::compile(const abi::PtxRequest& request) const {
  return findOrAsk<abi::PtxModule>(request);
}

Result<abi::SpirvKernel> CompilerClient::compile(const abi::SpirvKernelRequest& request) const {
  return findOrAsk<abi::SpirvKernel>(request);
}

Result<CompiledCpuKernel> CompilerClient::compile(const abi::CpuKernelRequest& request,
                                                  std::string_view hostCpu) const {
  const Digest key = keyOf(request).with(hostCpu);
  if (auto entry = find(key)) {
    if (auto kernel = unpack(entry->bytes)) {
      log("cache", "found ", request.kernel, " in ", entry->path);
      return CompiledCpuKernel{std::move(*kernel), std::move(entry->path)};
    }
  }
  const auto start = std::chrono::steady_clock::now();
  Result<abi::CpuKernel> kernel = ask<abi::CpuKernel>(request);
  HEDDLE_TRY(kernel);
  const auto elapsed = std::chrono::steady_clock::now() - start;
  std::string path = cache_.store(key, pack(*kernel)).value_or("");
  log("compiler", "compiled ", request.kernel, " in ", elapsed / std::chrono::milliseconds(1),
      " ms to ", path.empty() ? "memory" : path);
  return CompiledCpuKernel{std::move(*kernel), std::move(path)};
}

Digest CompilerClient::keyOf(const abi::CompilerTask& task) const {
  return digest_.with(name_)
      .with(abi::encode(task))
      .with(passOptions_)
      .withFileStamp(perProcess<CompilerProcess>().program());
}

std::optional<Cache::Entry> CompilerClient::find(const Digest& key) const {
  // Whoever asks to watch the passes wants them to run.
  const bool watching = passOptions_.find("dump") != std::string::npos ||
                        passOptions_.find("time") != std::string::npos;
  return watching ? std::nullopt : cache_.find(key);
}

template <class Answer>
Result<Answer> CompilerClient::ask(const abi::CompilerTask& task) const {
  const runtime::TraceSpan span(
      [&] { return runtime::TraceEvent{"compiler", "compile", 0, {{"module", name_}}}; });
  abi::CompilerReply reply = perProcess<CompilerProcess>().ask({task, digest_, name_}, image_);
  if (auto* answer = std::get_if<Answer>(&reply)) return std::move(*answer);
  if (auto* error = std::get_if<Error>(&reply)) return std::move(*error);
  return internalError("the compiler answered another question", name_);
}

template <class Answer>
Result<Answer> CompilerClient::findOrAsk(const abi::CompilerTask& task) const {
  const Digest key = keyOf(task);
  if (const auto entry = find(key)) {
    auto reply = abi::decode<abi::CompilerReply>(entry->bytes);
    if (auto* answer = reply ? std::get_if<Answer>(&*reply) : nullptr) return std::move(*answer);
  }
  Result<Answer> answer = ask<Answer>(task);
  if (answer) cache_.store(key, abi::encode(abi::CompilerReply(*answer)));
  return answer;
}

}  // namespace heddle::device
