#include "compiler/server/server.h"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <thread>

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Signals.h>

#include "abi/compiler_protocol.h"
#include "compiler/compiler_thread.h"
#include "compiler/generate_code.h"
#include "support/log.h"

namespace heddle::compiler {
namespace {

constexpr int kIdleMilliseconds = 20'000;
constexpr int kKeptHeapBytes = 64 << 20;
constexpr size_t kRememberedImageBytes = size_t{256} << 20;

class Server {
 public:
  explicit Server(SourceServices services) : services_(services) {}

  abi::CompilerReply answer(abi::CompilerRequest request) {
    if (request.imageBytes) remember(request.image, std::move(*request.imageBytes));
    const auto found = images_.find(request.image);
    if (found == images_.end()) return abi::NeedImage{};
    const Image image = {found->second, request.imageName};
    return std::visit([&](const auto& task) { return perform(image, task); }, request.task);
  }

 private:
  template <class T>
  static abi::CompilerReply toReply(Result<T> result) {
    if (!result) return result.error();
    return std::move(*result);
  }

  static abi::CompilerReply perform(const Image& image, abi::DescribeImage task) {
    return toReply(describeImage(image, task));
  }

  static abi::CompilerReply perform(const Image& image, const abi::CpuKernelRequest& task) {
    return toReply(compileCpuKernel(image, task));
  }

  static abi::CompilerReply perform(const Image& image, const abi::PtxRequest& task) {
    return toReply(compilePtxModule(image, task));
  }

  static abi::CompilerReply perform(const Image& image, const abi::SpirvKernelRequest& task) {
    return toReply(compileSpirvKernel(image, task));
  }

  abi::CompilerReply perform(const Image& image, const abi::BuildRequest& task) {
    if (!services_.buildImage) return internalError("this compiler builds no images");
    return services_.buildImage(image, task);
  }

  static abi::CompilerReply perform(const Image& image, abi::ListSignatures /*task*/) {
    return toReply(listSignatures(image));
  }

  abi::CompilerReply perform(const Image& /*image*/, const abi::LibraryRequest& task) {
    if (!services_.answerLibrary) return internalError("this compiler builds no images");
    return services_.answerLibrary(task);
  }

  void remember(const Digest& digest, std::string bytes) {
    imageBytes_ += bytes.size();
    if (imageBytes_ > kRememberedImageBytes) {
      images_.clear();
      imageBytes_ = bytes.size();
    }
    images_[digest] = std::move(bytes);
  }

  SourceServices services_;
  std::map<Digest, std::string> images_;
  size_t imageBytes_ = 0;
};

bool reply(const abi::CompilerReply& answer) {
  return abi::sendMessage(abi::kCompilerSocket, abi::encode(answer));
}

void answerRequests(SourceServices services) {
  Server server(services);
  pollfd socket = {abi::kCompilerSocket, POLLIN, 0};
  while (TEMP_FAILURE_RETRY(poll(&socket, 1, kIdleMilliseconds)) > 0) {
    const auto message = abi::receiveMessage(abi::kCompilerSocket);
    auto request = message ? abi::decode<abi::CompilerRequest>(*message) : std::nullopt;
    if (!request || !reply(server.answer(std::move(*request)))) return;
  }
}

[[noreturn]] void replyWithFatalError(void* /*context*/, const char* reason, bool /*diagnose*/) {
  reply(explainLlvmFailure(reason));
  _exit(1);
}

/// Ends even a long compilation as soon as nobody waits for it.
[[noreturn]] void exitOnHangUp() {
  pollfd socket = {abi::kCompilerSocket, POLLRDHUP, 0};
  TEMP_FAILURE_RETRY(poll(&socket, 1, -1));
  _exit(0);
}

}  // namespace

int serve(const char* program, SourceServices services) {
  struct stat status;
  if (fstat(abi::kCompilerSocket, &status) != 0 || !S_ISSOCK(status.st_mode)) {
    std::fprintf(stderr, "%s is started by Heddle's libraries, not by hand.\n", program);
    return 2;
  }
  // A process that the host did not start must not turn up in its calls of wait(), so leave the
  // work to a grandchild. If there can be none, the runtime sees the socket close.
  if (fork() != 0) _exit(0);

  fcntl(abi::kCompilerSocket, F_SETFD, FD_CLOEXEC);
  // With standard error closed, the next file opened would take its place and receive messages.
  if (fcntl(STDERR_FILENO, F_GETFD) < 0) dup2(STDOUT_FILENO, STDERR_FILENO);
  // Each request would otherwise fault in afresh the memory that the last one gave back.
  mallopt(M_MMAP_THRESHOLD, kKeptHeapBytes / 2);
  mallopt(M_TRIM_THRESHOLD, kKeptHeapBytes);
  if (logEnabled()) llvm::sys::PrintStackTraceOnErrorSignal(program);
  llvm::install_fatal_error_handler(replyWithFatalError);
  std::thread(exitOnHangUp).detach();
  startCompilerThread([=] { answerRequests(services); }).join();
  _exit(0);
}

}  // namespace heddle::compiler
