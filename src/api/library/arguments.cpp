#include "api/library/arguments.h"

#include <array>
#include <cstring>

#include "support/demangle.h"

namespace heddle::api::library {
namespace {

constexpr std::array<const char*, HEDDLE_UNKNOWN + 1> kTypeNames = {
    "void", "bool", "i8", "i16", "i32", "i64", "f32", "f64", "pointer", "structure", "value"};

bool isScalar(heddle_type type) { return type != HEDDLE_VOID && type < HEDDLE_BYTES; }

/// A structure may stand for a scalar of its size: front ends unwrap some, such as __half.
bool agree(heddle_type a, heddle_type b) {
  const auto isByte = [](heddle_type type) { return type == HEDDLE_BOOL || type == HEDDLE_I8; };
  return a == b || !isScalar(a) || !isScalar(b) || (isByte(a) && isByte(b));
}

std::string spell(heddle_type type, heddle_type element, size_t size) {
  if (type == HEDDLE_POINTER && isScalar(element))
    return std::string("pointer to ") + kTypeNames[element];
  return kTypeNames[type] + (isScalar(type) ? "" : " of " + std::to_string(size) + " bytes");
}

}  // namespace

PackedArguments pack(const heddle_signature& kernel, std::span<const heddle_argument> arguments,
                     const runtime::DeviceState& device) {
  const auto kernelName = [&] { return "kernel '" + readableName(kernel.name) + "'"; };
  if (arguments.size() != kernel.parameter_count)
    reject(HEDDLE_BAD_INPUT, kernelName() + " takes " + std::to_string(kernel.parameter_count) +
                                 " arguments, and was given " + std::to_string(arguments.size()));
  PackedArguments packed;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const heddle_parameter& parameter = kernel.parameters[index];
    const auto fail = [&](const std::string& why) {
      std::string text = "argument " + std::to_string(index + 1);
      if (*parameter.name) text.append(" (").append(parameter.name).append(")");
      reject(HEDDLE_BAD_INPUT, text.append(" of ").append(kernelName()).append(" ").append(why));
    };
    heddle_argument argument = arguments[index];
    heddle_type element = HEDDLE_UNKNOWN;
    const void* address = nullptr;
    if (argument.buffer) {
      const Buffer& buffer = *packed.buffers.emplace_back(find<Buffer>(argument.buffer));
      if (&buffer.device != &device) fail("is a buffer on another device");
      address = buffer.memory.get();
      element = buffer.element;
      argument = {nullptr, HEDDLE_POINTER, static_cast<const void*>(&address), sizeof address};
    }
    if (!argument.value) fail("has neither a buffer nor a value");
    const bool mixesPointers =
        (argument.type == HEDDLE_POINTER && parameter.type == HEDDLE_BYTES) ||
        (argument.type == HEDDLE_BYTES && parameter.type == HEDDLE_POINTER);
    if (argument.size != parameter.size && argument.type == parameter.type &&
        isScalar(parameter.type))
      fail("has " + std::to_string(argument.size) + " bytes, but its type has " +
           std::to_string(parameter.size));
    if (argument.size != parameter.size || mixesPointers ||
        !agree(checked(argument.type), parameter.type) || !agree(element, parameter.element))
      fail("is of type " + spell(checked(argument.type), element, argument.size) +
           ", but the kernel takes " + spell(parameter.type, parameter.element, parameter.size));
    packed.bytes.resize(std::max<size_t>(packed.bytes.size(), parameter.offset + parameter.size));
    std::memcpy(packed.bytes.data() + parameter.offset, argument.value, argument.size);
  }
  return packed;
}

}  // namespace heddle::api::library
