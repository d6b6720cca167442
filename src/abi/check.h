// The contract between a kernel that is compiled for `heddle check` and the checker that it calls.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace heddle::abi {

struct SourcePlace {
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const SourcePlace&) const = default;
};

/// An instruction's place, and then those of the calls that lead to it.
using CodePlace = std::vector<SourcePlace>;

enum class Space : uint8_t { Global, Constant, Shared, Private };

/// Which threads an access is atomic for, or a fence orders memory for.
enum class Scope : uint8_t { None, Block, Device };

/// A variable whose bounds the compiler knows.
struct CheckedVariable {
  std::string name;  ///< May be empty.
  Space space = Space::Global;
  uint64_t bytes = 0;
  uint32_t sharedOffset = 0;
  bool isDynamic = false;  ///< The launch or the code gives its size.
};

/// A module's variables lie this many times as far apart, so that an overrun lands in a gap.
inline constexpr uint64_t kCheckedSpread = 16;
inline constexpr uint32_t kNoVariable = UINT32_MAX;
inline constexpr uint32_t kMostCheckSites = 1 << 17;

/// A place in the kernel that calls the checker.
struct CheckSite {
  enum class Kind : uint8_t {
    Read,
    Write,
    Update,
    Fence,
    Barrier,         ///< All threads must reach this very one.
    LenientBarrier,  ///< Other threads may meet it at another.
    Warp,
    Loop,
  };

  Kind kind = Kind::Read;
  CodePlace place;
  uint32_t variable = kNoVariable;  ///< That the address is derived from.
  uint8_t alignment = 1;
  Scope scope = Scope::None;
  bool releases = false;
  bool isBulk = false;        ///< Part of a memcpy or a memset.
  bool hasValue = false;      ///< A write that passes its value.
  bool needsDefined = false;  ///< An update that depends on what was there.
  bool observes = false;      ///< An atomic or volatile read whose result is used.
  bool isTally = false;       ///< It only counts the rounds of a loop that waits.
};

struct CheckInfo {
  std::vector<CheckSite> sites;
  std::vector<CheckedVariable> variables;
};

/// Goes with a value: 0 if that is defined, or else 1 more than the site that it came from.
using Origin = uint64_t;

struct CheckedAccess {
  /// Where to do the access. For a faulty one this is harmless memory, or null if it is bulk.
  void* address;
  Origin origin;
};

struct ThreadRecord;

struct CheckCalls {
  /// `base` is the start of the site's variable. It yields before a site that observes.
  CheckedAccess (*access)(ThreadRecord* self, uint32_t site, void* address, uint64_t bytes,
                          const void* base, uint64_t value);
  /// A private variable begins its life.
  void (*declare)(ThreadRecord* self, uint32_t variable, const void* address, uint64_t bytes);
  /// A value is about to have an effect.
  void (*use)(ThreadRecord* self, Origin origin);
  /// Comes before a fence, a barrier or a warp operation. `origin` is that of a shuffle's value.
  void (*reach)(ThreadRecord* self, uint32_t site, Origin origin);
  /// The origin of the last shuffle's result.
  Origin (*shuffled)(ThreadRecord* self);
  /// A loop goes round again. Unless `hasChanged`, only other threads can ever make it end.
  void (*repeat)(ThreadRecord* self, uint32_t site, uint32_t hasChanged);
};

}  // namespace heddle::abi
