// LLVM 22's InstCombine turns `select(mask, masked.load(p, mask), x)` into one masked load where
// the select stands, even if a store to p lies between. It does so only to a load with one use.
#pragma once

#include <llvm/IR/PassInstrumentation.h>

namespace heddle::transform {

/// Gives each masked load a further use for as long as InstCombine runs.
void guardMaskedLoads(llvm::PassInstrumentationCallbacks& callbacks);

}  // namespace heddle::transform
