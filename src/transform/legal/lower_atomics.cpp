// What has no instruction becomes a compare-and-swap loop on the word that holds the value.
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "ir/kernel_ir.h"
#include "ir/rewrite.h"
#include "transform/legal/bits.h"
#include "transform/legal/passes.h"
#include "transform/legal/word_part.h"

using namespace llvm;

namespace heddle::transform {
namespace {

constexpr AtomicOrdering kRelaxed = AtomicOrdering::Monotonic;
constexpr unsigned kWordBytes = 4;

bool hasInstruction(AtomicRMWInst::BinOp operation) {
  using Update = AtomicRMWInst;
  return is_contained({Update::Xchg, Update::Add, Update::Sub, Update::And, Update::Or, Update::Xor,
                       Update::Max, Update::Min, Update::UMax, Update::UMin},
                      operation);
}

AtomicOrdering orderingOf(const Instruction& access) {
  if (const auto* load = dyn_cast<LoadInst>(&access)) return load->getOrdering();
  if (const auto* store = dyn_cast<StoreInst>(&access)) return store->getOrdering();
  if (const auto* update = dyn_cast<AtomicRMWInst>(&access)) return update->getOrdering();
  return cast<AtomicCmpXchgInst>(access).getMergedOrdering();
}

Type* accessedType(const Instruction& access) {
  return isa<LoadInst, StoreInst>(access) ? getLoadStoreType(&access)
                                          : access.getOperand(1)->getType();
}

class Expansion {
 public:
  Expansion(Instruction& access, IRBuilderBase& builder)
      : access_(access),
        builder_(builder),
        scope_(getAtomicSyncScopeID(&access).value_or(SyncScope::System)),
        part_{builder, accessedType(access)},
        word_(bitsTypeOf(builder, part_.type)),
        address_(access.getOperand(isa<StoreInst>(access) ? 1 : 0)) {}

  Value* run() {
    const AtomicOrdering ordering = orderingOf(access_);
    if (isReleaseOrStronger(ordering)) builder_.CreateFence(ordering, scope_);
    if (word_->getBitWidth() < 8 * kWordBytes) findWord();
    Value* result = relaxed();
    if (isAcquireOrStronger(ordering)) builder_.CreateFence(ordering, scope_);
    return result;
  }

 private:
  void findWord() {
    word_ = builder_.getInt32Ty();
    Type* index = access_.getDataLayout().getIndexType(address_->getType());
    Value* within = builder_.CreateAnd(builder_.CreatePtrToInt(address_, index), kWordBytes - 1);
    address_ = builder_.CreatePtrAdd(address_, builder_.CreateNeg(within));
    part_.shift = builder_.CreateShl(builder_.CreateTrunc(within, word_), 3);
  }

  Value* relaxed() {
    if (isa<LoadInst>(access_)) return part_.extract(load());
    if (isa<AtomicCmpXchgInst>(access_)) return compareAndSwap();
    const auto* update = dyn_cast<AtomicRMWInst>(&access_);
    const AtomicRMWInst::BinOp operation = update ? update->getOperation() : AtomicRMWInst::Xchg;
    Value* value = access_.getOperand(update ? 1 : 0);
    if (part_.shift || !hasInstruction(operation))
      return retry(
          [&](Value* old) { return buildAtomicRMWValue(operation, builder_, old, value); });
    if (update)
      return part_.extract(builder_.CreateAtomicRMW(operation, address_, bitsOf(builder_, value),
                                                    {}, kRelaxed, scope_));
    StoreInst* store = builder_.CreateAlignedStore(bitsOf(builder_, value), address_, alignment());
    store->setAtomic(kRelaxed, scope_);
    return store;
  }

  Value* compareAndSwap() {
    Value *expected = access_.getOperand(1), *wanted = access_.getOperand(2);
    const auto replaceIfExpected = [&](Value* old) {
      return builder_.CreateSelect(builder_.CreateICmpEQ(old, expected), wanted, old);
    };
    Value* found = part_.shift
                       ? retry(replaceIfExpected)
                       : part_.extract(swap(bitsOf(builder_, expected), bitsOf(builder_, wanted)));
    Value* swapped = builder_.CreateICmpEQ(bitsOf(builder_, found), bitsOf(builder_, expected));
    return builder_.CreateInsertValue(
        builder_.CreateInsertValue(PoisonValue::get(access_.getType()), found, 0), swapped, 1);
  }

  Value* retry(WordPart::Update updated) {
    return part_.retry(load(), updated, std::bind_front(&Expansion::swap, this));
  }

  [[nodiscard]] Align alignment() const { return Align(word_->getBitWidth() / 8); }

  Value* load() {
    LoadInst* load = builder_.CreateAlignedLoad(word_, address_, alignment());
    load->setAtomic(kRelaxed, scope_);
    return load;
  }

  Value* swap(Value* expected, Value* wanted) {
    return builder_.CreateExtractValue(
        builder_.CreateAtomicCmpXchg(address_, expected, wanted, {}, kRelaxed, kRelaxed, scope_),
        0);
  }

  Instruction& access_;
  IRBuilderBase& builder_;
  SyncScope::ID scope_;
  WordPart part_;
  IntegerType* word_;
  Value* address_;
};

bool isAtomicAccess(const Instruction& instruction) {
  return instruction.isAtomic() && !isa<FenceInst>(instruction);
}

}  // namespace

Result<> lowerAtomics(Function& function) {
  for (const Instruction& access : make_filter_range(instructions(function), isAtomicAccess))
    if (function.getDataLayout().getTypeSizeInBits(accessedType(access)) > 64)
      return unsupported("an atomic access of more than 64 bits", ir::placeOf(access));
  ir::rewriteEach(function, [](Instruction& access, IRBuilderBase& builder) -> Value* {
    return isAtomicAccess(access) ? Expansion(access, builder).run() : nullptr;
  });
  return {};
}

}  // namespace heddle::transform
