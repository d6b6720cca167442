// A value that lies in a word, where only whole words can be accessed atomically.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace heddle::transform {

struct WordPart {
  using Update = llvm::function_ref<llvm::Value*(llvm::Value* old)>;
  /// A compare-and-swap of the whole word, which returns what was there.
  using Swap = llvm::function_ref<llvm::Value*(llvm::Value* expected, llvm::Value* wanted)>;

  llvm::Value* extract(llvm::Value* word) const;
  llvm::Value* insert(llvm::Value* word, llvm::Value* value) const;
  /// Puts a compare-and-swap loop at the builder's place, and returns the value that it replaces:
  ///
  ///     do { expected = seen; seen = swap(expected, insert(expected, updated(...))); }
  ///     while (seen != expected);
  llvm::Value* retry(llvm::Value* firstGuess, Update updated, Swap swap) const;

  llvm::IRBuilderBase& builder;
  llvm::Type* type;
  llvm::Value* shift = nullptr;  ///< In bits. Null if the value fills the word.
};

}  // namespace heddle::transform
