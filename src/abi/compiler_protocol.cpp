#include "abi/compiler_protocol.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cerrno>
#include <sstream>

#include "abi/finding.h"

// The structured binding stops compiling when the type gains a field that the list lacks.
#define HEDDLE_FIELDS(Type, ...)                       \
  void serialize(auto& archive, heddle::Type& value) { \
    auto& [__VA_ARGS__] = value;                       \
    archive(__VA_ARGS__);                              \
  }

namespace heddle {

HEDDLE_FIELDS(Digest, high, low)
HEDDLE_FIELDS(Error, kind, message, place, notes)

namespace abi {

HEDDLE_FIELDS(abi::ParameterInfo, offset, size)
HEDDLE_FIELDS(abi::KernelInfo, name, parameters, argumentBytes, staticSharedBytes, maxBlockThreads,
              address)
HEDDLE_FIELDS(abi::VariableInfo, name, kind, offset, size, initialBytes)
HEDDLE_FIELDS(abi::ModuleInfo, kernels, variables, dataBytes, dataAlignment, relocations)
HEDDLE_FIELDS(abi::CpuKernelRequest, kernel, blockDim, referenceOnly, triple, cpu, isChecked)
HEDDLE_FIELDS(abi::CpuKernelInfo, engine, whyReference, scratchBytes, stackBytes, mayWait, check)
HEDDLE_FIELDS(abi::SourcePlace, file, line, column)
HEDDLE_FIELDS(abi::CheckedVariable, name, space, bytes, sharedOffset, isDynamic)
HEDDLE_FIELDS(abi::CheckSite, kind, place, variable, alignment, scope, releases, isBulk, hasValue,
              needsDefined, observes, isTally)
HEDDLE_FIELDS(abi::CheckInfo, sites, variables)
HEDDLE_FIELDS(abi::HostFrame, binary, offset)
HEDDLE_FIELDS(abi::Remark, text, code, host)
HEDDLE_FIELDS(abi::Finding, kind, error, details, notes, count, subject)
HEDDLE_FIELDS(abi::FindingBatch, launches, findings)
HEDDLE_FIELDS(abi::CpuKernel, info, sharedObject)
HEDDLE_FIELDS(abi::PtxRequest, target)
HEDDLE_FIELDS(abi::PtxModule, info, text, refusals)
HEDDLE_FIELDS(abi::BuildRequest, step, options, headers, nameExpressions)
HEDDLE_FIELDS(abi::BuiltImage, status, log, bundle, text, loweredNames)
HEDDLE_FIELDS(abi::Step, action, opcode, type, operands, number, name, bytes)
HEDDLE_FIELDS(abi::Input, kind, name, bytes, steps)
HEDDLE_FIELDS(abi::Parameter, name, type, element, layout)
HEDDLE_FIELDS(abi::Signature, name, parameters, staticSharedBytes, maxBlockThreads)
HEDDLE_FIELDS(abi::Declaration, name, kind, exports, bitcode, digest, references, variables,
              hasState, takesAddresses, isUntyped)
HEDDLE_FIELDS(abi::LibraryRequest, job, inputs, options, folder, name, targets, declarations)
HEDDLE_FIELDS(abi::Binary, bundle, images, kernels)
HEDDLE_FIELDS(abi::LibraryReply, warnings, error, binary, declaration)
HEDDLE_FIELDS(abi::CompilerRequest, task, image, imageName, imageBytes)
HEDDLE_FIELDS(abi::DescribeImage, isChecked, api)
void serialize(auto& /*archive*/, ListSignatures& /*value*/) {}
void serialize(auto& /*archive*/, NeedImage& /*value*/) {}

template <class T>
std::string encode(const T& value) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(value);
  return std::move(stream).str();
}

template <class T>
std::optional<T> decode(std::string_view bytes) try {
  std::istringstream stream((std::string(bytes)));
  cereal::BinaryInputArchive archive(stream);
  T value{};
  archive(value);
  return value;
} catch (const std::exception&) {
  return std::nullopt;
}

template std::string encode(const CompilerTask&);
template std::string encode(const CompilerRequest&);
template std::string encode(const CompilerReply&);
template std::string encode(const CpuKernelInfo&);
template std::string encode(const FindingBatch&);
template std::optional<FindingBatch> decode(std::string_view);
template std::optional<CompilerRequest> decode(std::string_view);
template std::optional<CompilerReply> decode(std::string_view);
template std::optional<CpuKernelInfo> decode(std::string_view);

namespace {

bool sendAll(int socket, const char* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(socket, bytes + done, size - done, MSG_NOSIGNAL));
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

bool receiveAll(int socket, char* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(recv(socket, bytes + done, size - done, 0));
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

}  // namespace

bool sendMessage(int socket, std::string_view message) {
  const uint64_t size = message.size();
  return sendAll(socket, reinterpret_cast<const char*>(&size), sizeof size) &&
         sendAll(socket, message.data(), message.size());
}

std::optional<std::string> receiveMessage(int socket) {
  uint64_t size = 0;
  if (!receiveAll(socket, reinterpret_cast<char*>(&size), sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  if (!receiveAll(socket, message.data(), size)) return std::nullopt;
  return message;
}

}  // namespace abi
}  // namespace heddle
