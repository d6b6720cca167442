// libheddle for C++20: handles that own, buffers with types, and failures as exceptions.
#pragma once

#include <heddle/heddle.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// The inner namespace keeps these names apart from those within the library.
namespace heddle::inline v1 {

class Exception : public std::runtime_error {
 public:
  Exception(heddle_status status, const std::string& text) : runtime_error(text), status(status) {}
  heddle_status status;
};

inline void check(heddle_status status) {
  if (status != HEDDLE_OK) throw Exception(status, heddle_diagnostics());
}

template <class T>
constexpr heddle_type typeOf() {
  if constexpr (std::is_void_v<T>) {
    return HEDDLE_VOID;
  } else if constexpr (std::is_same_v<std::remove_cv_t<T>, std::byte>) {
    return HEDDLE_UNKNOWN;
  } else if constexpr (std::is_enum_v<T>) {
    return typeOf<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<std::remove_cv_t<T>, bool>) {
    return HEDDLE_BOOL;
  } else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    return HEDDLE_POINTER;
  } else if constexpr (!std::is_arithmetic_v<T> || sizeof(T) > 8) {
    return HEDDLE_BYTES;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 8 ? HEDDLE_F64 : sizeof(T) == 4 ? HEDDLE_F32 : HEDDLE_BYTES;
  } else {
    return sizeof(T) == 1   ? HEDDLE_I8
           : sizeof(T) == 2 ? HEDDLE_I16
           : sizeof(T) == 4 ? HEDDLE_I32
                            : HEDDLE_I64;
  }
}

/// Copies share the handle, and the last one releases it.
template <class Handle>
class Owner {
 public:
  [[nodiscard]] Handle handle() const { return handle_.get(); }

 protected:
  /// Calls a function whose last parameter receives a new handle.
  template <class Make, class... Arguments>
  explicit Owner(Make* make, Arguments... arguments) {
    Handle made = nullptr;
    check(make(arguments..., &made));
    handle_.reset(made, heddle_release);
  }

 private:
  std::shared_ptr<std::remove_pointer_t<Handle>> handle_;
};

/// It refers to its bytes, and does not own them.
struct Input {
  static Input cuda(std::string_view text, std::string name = "kernels.cu") {
    return {HEDDLE_CUDA, std::move(name), text};
  }
  static Input hip(std::string_view text, std::string name = "kernels.hip") {
    return {HEDDLE_HIP, std::move(name), text};
  }
  static Input header(std::string_view text, std::string name) {
    return {HEDDLE_HEADER, std::move(name), text};
  }
  /// PTX, LLVM IR, a bundle or a fat binary.
  static Input image(std::string_view bytes, std::string name = "image") {
    return {HEDDLE_IMAGE, std::move(name), bytes};
  }

  heddle_input_kind kind;
  std::string name;
  std::string_view bytes;
  heddle_builder builder = nullptr;
};

namespace detail {

inline std::vector<const char*> pointersTo(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers(texts.size() + 1);
  for (size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].c_str();
  return pointers;
}

inline std::vector<heddle_input> plain(const std::vector<Input>& inputs) {
  std::vector<heddle_input> all;
  all.reserve(inputs.size());
  for (const auto& [kind, name, bytes, builder] : inputs)
    all.push_back({kind, name.c_str(), builder ? static_cast<const void*>(builder) : bytes.data(),
                   bytes.size()});
  return all;
}

template <class List, class Handle>
std::span<const heddle_signature> kernels(List list, Handle handle) {
  const heddle_signature* first = nullptr;
  size_t count = 0;
  check(list(handle, &first, &count));
  return {first, count};
}

}  // namespace detail

class Binary : public Owner<heddle_binary> {
 public:
  explicit Binary(const std::vector<Input>& inputs, const std::string& targets = "portable",
                  const std::vector<std::string>& options = {})
      : Binary(heddle_compile, detail::plain(inputs).data(), inputs.size(),
               detail::pointersTo(options).data(), targets.c_str()) {}

  [[nodiscard]] std::string_view image(const std::string& target) const {
    return imageOf(target.c_str());
  }
  [[nodiscard]] std::string_view bundle() const { return imageOf(nullptr); }
  [[nodiscard]] std::span<const heddle_signature> kernels() const {
    return detail::kernels(heddle_binary_kernels, handle());
  }
  [[nodiscard]] const std::string& warnings() const { return warnings_; }

 private:
  friend class Module;
  template <class... Parameters, class... Arguments>
  explicit Binary(heddle_status (*make)(Parameters...), Arguments... arguments)
      : Owner(make, arguments...), warnings_(heddle_diagnostics()) {}

  std::string_view imageOf(const char* target) const {
    const void* bytes = nullptr;
    size_t size = 0;
    check(heddle_binary_image(handle(), target, &bytes, &size));
    return {static_cast<const char*>(bytes), size};
  }

  std::string warnings_;
};

class Module : public Owner<heddle_module> {
 public:
  Module() : Owner(heddle_module_create) {}

  /// Returns the warnings.
  std::string update(const std::string& name, const std::vector<Input>& inputs,
                     const std::vector<std::string>& options = {}) {
    check(heddle_module_update(handle(), name.c_str(), detail::plain(inputs).data(), inputs.size(),
                               detail::pointersTo(options).data()));
    return heddle_diagnostics();
  }
  void setExports(const std::string& name, const std::vector<std::string>& exports) {
    check(heddle_module_export(handle(), name.c_str(), detail::pointersTo(exports).data(),
                               exports.size()));
  }
  void free(const std::string& name) { check(heddle_module_free(handle(), name.c_str())); }
  [[nodiscard]] Binary flush(const std::string& targets = "portable") const {
    return Binary(heddle_module_flush, handle(), targets.c_str());
  }
};

class Device : public Owner<heddle_device> {
 public:
  Device() : Owner(heddle_device_open, nullptr) {}
  explicit Device(const std::string& name) : Owner(heddle_device_open, name.c_str()) {}

  static std::vector<std::string> list() {
    const char* const* names = nullptr;
    size_t count = 0;
    check(heddle_device_list(&names, &count));
    return {names, names + count};
  }
};

template <class T>
class Buffer : public Owner<heddle_buffer> {
  static_assert(std::is_trivially_copyable_v<T>, "a device holds only plain data");

 public:
  Buffer(const Device& device, size_t count)
      : Owner(heddle_buffer_create, device.handle(), typeOf<T>(), bytesIn(count)) {}
  Buffer(const Device& device, std::span<const T> values) : Buffer(device, values.size()) {
    write(values);
  }

  [[nodiscard]] size_t size() const { return extent().second / sizeof(T); }
  /// For the device to follow, and not the host.
  [[nodiscard]] T* address() const { return reinterpret_cast<T*>(extent().first); }

  void write(std::span<const T> values, size_t first = 0) {
    check(heddle_buffer_write(handle(), bytesIn(first), values.data(), values.size_bytes()));
  }
  void read(std::span<T> values, size_t first = 0) const {
    check(heddle_buffer_read(handle(), bytesIn(first), values.data(), values.size_bytes()));
  }
  [[nodiscard]] std::vector<T> read() const {
    if constexpr (std::is_same_v<T, bool>) {
      // A vector of them holds bits.
      std::vector<uint8_t> bytes(size());
      check(heddle_buffer_read(handle(), 0, bytes.data(), bytes.size()));
      return {bytes.begin(), bytes.end()};
    } else {
      std::vector<T> values(size());
      read(values);
      return values;
    }
  }

 private:
  friend class Program;
  Buffer(heddle_program program, const char* variable)
      : Owner(heddle_program_variable, program, variable) {}

  /// It saturates, so that a count that is too large is refused.
  static size_t bytesIn(size_t count) {
    return count > SIZE_MAX / sizeof(T) ? SIZE_MAX : count * sizeof(T);
  }
  [[nodiscard]] std::pair<uint64_t, size_t> extent() const {
    std::pair<uint64_t, size_t> both;
    check(heddle_buffer_extent(handle(), &both.first, &both.second));
    return both;
  }
};

struct Extent {
  Extent(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
  uint32_t x, y, z;
};

struct Shape {
  Extent grid;
  Extent block;
  uint32_t dynamicSharedBytes = 0;
  bool isCooperative = false;
};

template <class T>
heddle_argument argument(const Buffer<T>& buffer) {
  return {buffer.handle(), HEDDLE_POINTER, nullptr, 0};
}

/// It refers to the value.
template <class T>
heddle_argument argument(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>, "a kernel takes only buffers and plain data");
  return {nullptr, typeOf<T>(), &value, sizeof(T)};
}

class Program : public Owner<heddle_program> {
 public:
  Program(const Device& device, std::string_view image)
      : Owner(heddle_program_load, device.handle(), image.data(), image.size()) {}
  Program(const Device& device, const Binary& binary) : Program(device, binary.bundle()) {}

  [[nodiscard]] std::span<const heddle_signature> kernels() const {
    return detail::kernels(heddle_program_kernels, handle());
  }
  template <class T>
  [[nodiscard]] Buffer<T> variable(const std::string& name) const {
    return {handle(), name.c_str()};
  }

  /// No argument is converted: an `int` does not serve for a `float` or a `size_t`.
  template <class... Arguments>
  void launch(const std::string& kernel, const Shape& shape, const Arguments&... arguments) const {
    const std::array<heddle_argument, sizeof...(Arguments)> all = {v1::argument(arguments)...};
    launchWith(kernel, shape, all);
  }
  void launchWith(const std::string& kernel, const Shape& shape,
                  std::span<const heddle_argument> arguments) const {
    const auto& [grid, block, sharedBytes, isCooperative] = shape;
    const heddle_shape plain = {
        {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, sharedBytes, isCooperative};
    check(heddle_launch(handle(), kernel.c_str(), &plain, arguments.data(), arguments.size()));
  }
};

}  // namespace heddle::inline v1
