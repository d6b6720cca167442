// What the checker remembers of a stretch of memory.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "abi/check.h"

namespace heddle::device::check {

/// An array of zeros, whose pages take no memory until they are written.
template <class T>
class Zeros {
 public:
  Zeros() = default;
  explicit Zeros(size_t count) : items_(static_cast<T*>(std::calloc(count + 1, sizeof(T)))) {
    if (!items_) throw std::bad_alloc();
  }

  explicit operator bool() const { return items_ != nullptr; }
  T& operator[](size_t index) const { return items_.get()[index]; }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };
  std::unique_ptr<T, Free> items_;
};

/// Which bytes have been written.
class Definedness {
 public:
  /// All are defined.
  Definedness() = default;
  /// None is.
  explicit Definedness(size_t bytes) : bits_(bytes / 8) {}

  [[nodiscard]] size_t count(size_t offset, size_t bytes) const;
  void define(size_t offset, size_t bytes);
  // For the four bytes at `4 * word`.
  [[nodiscard]] bool hasWord(size_t word) const {
    return !bits_ || (bits_[word / 2] >> word % 2 * 4 & 0xf) == 0xf;
  }
  void defineWord(size_t word) {
    if (bits_) bits_[word / 2] |= 0xf << word % 2 * 4;
  }
  void copy(size_t offset, const Definedness& source, size_t sourceOffset, size_t bytes);

 private:
  Zeros<uint8_t> bits_;
};

/// An access to one word. Three of these must stay well under ten times the word's size.
struct [[gnu::packed]] Access {
  static constexpr uint32_t kLastBlock = (1 << 30) - 1;
  static constexpr uint32_t kLastTime = (1 << 22) - 1;

  /// What one thread did: the one that accessed byte `index`.
  [[nodiscard]] Access partAt(unsigned index) const;
  /// Takes in what the same instruction did to other bytes of the word, if one record can say both.
  bool absorb(Access other);

  /// The number of the block among all that the process has run, from 1. A copy counts as one.
  uint64_t block : 30;
  /// If not 0, consecutive threads accessed this many bytes each, with `thread` at byte 0.
  uint64_t width : 2;
  uint64_t thread : 10;
  uint64_t time : 22;  ///< By the block's clock.
  uint8_t bytes : 4;   ///< A mask.
  uint8_t writes : 1;
  abi::Scope scope : 2;
  uint32_t site : 17;
};
static_assert(sizeof(Access) == 11 && abi::kMostCheckSites == 1 << 17);

/// A few accesses to each word, enough as a rule to show a race with any later one: a write, the
/// first read and the latest. As in ThreadSanitizer, dropping the others can hide a race, but
/// cannot invent one.
class History {
 public:
  static constexpr size_t kWordBytes = 4;

  History() = default;
  explicit History(size_t bytes) : words_(bytes / kWordBytes + 1) {}

  /// Records `access`, and returns an earlier one that it races with, or one with no bytes.
  /// `isRepeat` says that it writes the value that is there already, which is harmless after
  /// another such write. Of an earlier access, `relations.isGone` says whether it can race with
  /// nothing any more, and `relations.precedes` whether it happens before this one.
  Access record(size_t offset, size_t bytes, Access access, bool isRepeat, const auto& relations) {
    Access rival = {};
    for (const size_t end = offset + bytes; offset < end;) {
      const size_t skipped = offset % kWordBytes,
                   count = std::min(kWordBytes - skipped, end - offset);
      access.bytes = ((1U << count) - 1) << skipped;
      const Access found = recordInWord(offset / kWordBytes, access, isRepeat, relations);
      if (found.bytes != 0) rival = found;
      offset += count;
    }
    return rival;
  }

  /// As `record` for a whole word, but it gives up, and returns false, if there may be a race.
  [[gnu::always_inline]] bool recordIfHarmless(size_t word, Access access, const auto& relations) {
    Access* place = nullptr;
    size_t depth = 0;
    for (; depth < kDepth && layers_[depth]; ++depth) {
      Access& earlier = layers_[depth][word];
      if (earlier.bytes != 0 && !relations.isGone(earlier)) {
        if (earlier.width != 0) return false;
        const Verdict verdict = judge(earlier, access, relations);
        if (verdict.races) return false;
        if (!verdict.replaces) continue;
      }
      if (!place) {
        place = &earlier;
      } else if (earlier.bytes != 0) {
        earlier.bytes = 0;
      }
    }
    access.bytes = kWholeWord;
    *(place ? place : makePlace(word, depth)) = access;
    return true;
  }

  /// An earlier access for which `matches` holds, or one with no bytes.
  [[nodiscard]] Access find(const auto& matches) const {
    for (const Zeros<Access>& layer : layers_)
      for (size_t word = 0; layer && word < words_; ++word)
        if (layer[word].bytes != 0 && matches(layer[word])) return layer[word];
    return {};
  }

 private:
  static constexpr size_t kDepth = 3;
  static constexpr unsigned kWholeWord = 0b1111;

  static bool areAtomicTogether(const Access& a, const Access& b) {
    const abi::Scope needed = a.block == b.block ? abi::Scope::Block : abi::Scope::Device;
    return a.scope >= needed && b.scope >= needed;
  }

  struct Verdict {
    bool races;
    bool replaces;  ///< The earlier access need no longer be remembered.
  };

  /// For the bytes that both have.
  static Verdict judge(const Access& earlier, const Access& access, const auto& relations) {
    // An atomic access has observed those before it, but cannot stand for a plain one.
    if (areAtomicTogether(earlier, access)) return {.replaces = true};
    const bool isOrdered = relations.precedes(earlier);
    return {!isOrdered && (earlier.writes || access.writes),
            (access.writes || (isOrdered && !earlier.writes)) && access.scope <= earlier.scope};
  }

  [[gnu::always_inline]] Access recordInWord(size_t word, const Access& access, bool isRepeat,
                                             const auto& relations) {
    Access rival = {};
    bool repeatsWrite = false;
    Access* place = nullptr;
    size_t depth = 0;
    for (; depth < kDepth && layers_[depth]; ++depth) {
      Access& earlier = layers_[depth][word];
      if (earlier.bytes != 0 && relations.isGone(earlier)) earlier.bytes = 0;
      for (unsigned common = earlier.bytes & access.bytes; common != 0;) {
        const Access part = earlier.width == 0 ? earlier : earlier.partAt(std::countr_zero(common));
        const Verdict verdict = judge(part, access, relations);
        if (verdict.races) {
          repeatsWrite |= isRepeat && part.writes && part.scope == abi::Scope::None;
          rival = part;
        }
        if (verdict.replaces) earlier.bytes &= ~(part.bytes & common);
        common &= ~part.bytes;
      }
      if (earlier.bytes == 0 && !place) place = &earlier;
    }
    if (access.bytes == kWholeWord || !absorb(word, access))
      *(place ? place : makePlace(word, depth)) = access;
    return repeatsWrite ? Access{} : rival;
  }

  bool absorb(size_t word, Access access);
  /// For a word that fills all `depth` layers.
  Access* makePlace(size_t word, size_t depth);

  size_t words_ = 0;
  std::array<Zeros<Access>, kDepth> layers_;  ///< Each is made when it is first needed.
};

struct Shadow {
  Definedness defined;
  History history;
};

}  // namespace heddle::device::check
