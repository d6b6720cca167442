// lavapipe checks the index of every access to shared memory, and knows nothing of a value that a
// loop carries. A mask that changes nothing tells it a counter's range and step, so that it needs
// one comparison for `tile[j + 1]`, and not a shift and two:
//
//     for (j = 0; j < 256; j += 4) use(j);   =>   for (j = 0; j < 256; j += 4) use(j & 252);
#include <llvm/IR/IRBuilder.h>

#include "analysis/loop_facts.h"
#include "target/spirv/shader/passes.h"

using namespace llvm;

namespace heddle::target::spirv {

void optMaskCounters(Function& function) {
  analysis::LoopFacts facts(function);
  SmallVector<std::pair<PHINode*, APInt>> masks;
  for (const Loop* loop : facts.loops.getLoopsInPreorder()) {
    for (PHINode& counter : loop->getHeader()->phis()) {
      if (!counter.getType()->isIntegerTy(32)) continue;
      const SCEV* values = facts.evolution.getSCEV(&counter);
      const unsigned low = facts.evolution.getMinTrailingZeros(values);
      const unsigned high = facts.evolution.getUnsignedRangeMax(values).getActiveBits();
      // With more bits, an offset in bytes could still be negative.
      constexpr unsigned kMostBits = 24;
      if (low < high && high <= kMostBits)
        masks.emplace_back(&counter, APInt::getBitsSet(32, low, high));
    }
  }
  for (const auto& [counter, mask] : masks) {
    IRBuilder<> builder(&*counter->getParent()->getFirstInsertionPt());
    Value* masked = builder.CreateAnd(counter, mask);
    counter->replaceUsesWithIf(masked, [&](const Use& use) {
      return use.getUser() != masked && !is_contained(counter->incoming_values(), use.getUser());
    });
  }
}

}  // namespace heddle::target::spirv
