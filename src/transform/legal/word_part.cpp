#include "transform/legal/word_part.h"

#include "transform/legal/bits.h"

using namespace llvm;

namespace heddle::transform {

Value* WordPart::extract(Value* word) const {
  return fromBits(builder, shift ? builder.CreateLShr(word, shift) : word, type);
}

Value* WordPart::insert(Value* word, Value* value) const {
  Value* bits = bitsOf(builder, value);
  if (!shift) return bits;
  const auto placed = [&](Value* narrow) {
    return builder.CreateShl(builder.CreateZExt(narrow, word->getType()), shift);
  };
  Value* others = builder.CreateNot(placed(Constant::getAllOnesValue(bits->getType())));
  Value* kept = builder.CreateAnd(word, others);
  return builder.CreateOr(kept, placed(bits));
}

Value* WordPart::retry(Value* firstGuess, Update updated, Swap swap) const {
  Instruction* place = &*builder.GetInsertPoint();
  BasicBlock* before = place->getParent();
  BasicBlock* loop = before->splitBasicBlock(place, "retry");
  BasicBlock* after = loop->splitBasicBlock(place);
  loop->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(loop);
  PHINode* expected = builder.CreatePHI(firstGuess->getType(), 2);
  Value* old = extract(expected);
  Value* seen = swap(expected, insert(expected, updated(old)));
  builder.CreateCondBr(builder.CreateICmpEQ(seen, expected), after, loop);
  expected->addIncoming(firstGuess, before);
  expected->addIncoming(seen, loop);
  builder.SetInsertPoint(place);
  return old;
}

}  // namespace heddle::transform
