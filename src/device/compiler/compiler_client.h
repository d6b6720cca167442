// What a device asks of the compiler. Answers come from the disk cache if they can.
#pragma once

#include <string>
#include <string_view>

#include "abi/compiler_protocol.h"
#include "support/cache.h"
#include "support/digest.h"
#include "support/result.h"

namespace heddle::device {

struct CompiledCpuKernel : abi::CpuKernel {
  std::string path;  ///< A file that starts with the shared object; empty if the cache took none.
};

/// The compiler's services for one image. Any thread may call them.
class CompilerClient {
 public:
  CompilerClient(std::string image, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }

  Result<abi::ModuleInfo> describe(abi::DescribeImage request = {}) const;
  Result<std::vector<abi::Signature>> signatures() const;
  /// `hostCpu` is any text that differs between machines whose code would differ.
  Result<CompiledCpuKernel> compile(const abi::CpuKernelRequest& request,
                                    std::string_view hostCpu) const;
  Result<abi::PtxModule> compile(const abi::PtxRequest& request) const;
  Result<abi::SpirvKernel> compile(const abi::SpirvKernelRequest& request) const;

 private:
  [[nodiscard]] Digest keyOf(const abi::CompilerTask& task) const;
  [[nodiscard]] std::optional<Cache::Entry> find(const Digest& key) const;
  template <class Answer>
  Result<Answer> ask(const abi::CompilerTask& task) const;
  template <class Answer>
  Result<Answer> findOrAsk(const abi::CompilerTask& task) const;

  std::string image_;
  std::string name_;
  Digest digest_;
  std::string passOptions_;
  Cache cache_;
};

}  // namespace heddle::device
