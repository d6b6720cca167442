#include "transform/masked_load_guard.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace heddle::transform {

void guardMaskedLoads(PassInstrumentationCallbacks& callbacks) {
  const auto uses = std::make_shared<SmallVector<WeakVH>>();
  callbacks.registerBeforeNonSkippedPassCallback([uses](StringRef pass, const Any& unit) {
    if (pass != InstCombinePass::name()) return;
    auto* function = const_cast<Function*>(any_cast<const Function*>(unit));
    for (Instruction& load : instructions(function))
      if (!load.use_empty() && match(&load, m_Intrinsic<Intrinsic::masked_load>()))
        uses->emplace_back(
            IRBuilder<>(load.getNextNode()).CreateIntrinsic(Intrinsic::fake_use, {&load}));
  });
  callbacks.registerAfterPassCallback([uses](StringRef, const Any&, const PreservedAnalyses&) {
    for (Value* use : *uses)
      if (use) cast<Instruction>(use)->eraseFromParent();
    uses->clear();
  });
}

}  // namespace heddle::transform
