// But for global memory, a shader's memory is arrays of one type, which cannot be cast. So each
// region is an array of cells: 32-bit words, or 64-bit ones if an atomic access needs them. From
// here on a pointer into such a region holds the index of a cell.
//
// A wider access takes two cells. A narrower load shifts its cell, and a narrower store is a
// compare-and-swap loop: the other bytes may belong to another thread, and of several threads that
// store the same byte, one must win.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "ir/kernel_ir.h"
#include "ir/rewrite.h"
#include "target/spirv/shader/passes.h"
#include "transform/legal/bits.h"
#include "transform/legal/word_part.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace heddle::target::spirv {
namespace {

using transform::bitsOf;
using transform::fromBits;
using transform::WordPart;

constexpr AtomicOrdering kRelaxed = AtomicOrdering::Monotonic;

bool isInCells(Instruction& instruction) {
  return addressUseOf(instruction) && spaceOf(instruction) != ir::kGlobal;
}

class CellAccess {
 public:
  CellAccess(Instruction& access, IRBuilderBase& builder, const ShaderPlan& plan)
      : access_(access),
        builder_(builder),
        space_(spaceOf(access)),
        type_(accessedTypeOf(access)),
        cell_(builder.getIntNTy(plan.cellBits(space_))) {}

  Value* lower() {
    Value* offset = offsetIn(builder_, *addressUseOf(access_));
    const unsigned cellBits = cell_->getBitWidth(), bits = type_->getPrimitiveSizeInBits();
    index_ = divide(offset, Log2_32(cellBits / 8));
    if (bits > cellBits) return inTwoCells();
    if (bits == cellBits) return inCell();
    Value* shift = builder_.CreateZExt(
        builder_.CreateShl(builder_.CreateAnd(offset, cellBits / 8 - 1), 3), cell_);
    return inPartOfCell({builder_, type_, shift});
  }

 private:
  /// `offset >> bits`. It goes into sums and products, so that a driver can still see their form.
  Value* divide(Value* offset, unsigned bits, unsigned depth = 0) {
    constexpr unsigned kDeepest = 8;
    const auto isMultiple = [&](const Value* value) {
      return computeKnownBits(value, access_.getDataLayout()).countMinTrailingZeros() >= bits;
    };
    Value *left, *right;
    const APInt* number;
    if (depth < kDeepest && match(offset, m_AddLike(m_Value(left), m_Value(right))) &&
        (isMultiple(left) || isMultiple(right))) {
      left = divide(left, bits, depth + 1);
      return builder_.CreateAdd(left, divide(right, bits, depth + 1));
    }
    if (match(offset, m_Mul(m_Value(left), m_APInt(number))) && number->countr_zero() >= bits)
      return builder_.CreateMul(left, builder_.getInt(number->ashr(bits)));
    if (match(offset, m_Shl(m_Value(left), m_APInt(number))) && number->uge(bits))
      return builder_.CreateShl(left, *number - bits);
    return builder_.CreateAShr(offset, bits);
  }

  Value* pointerTo(unsigned cell = 0) {
    return builder_.CreateIntToPtr(builder_.CreateAdd(index_, builder_.getInt32(cell)),
                                   builder_.getPtrTy(space_));
  }

  /// A copy of the access that works on a whole cell.
  Instruction* copyFor(unsigned cell, Value* stored = nullptr) {
    Instruction* copy = access_.clone();
    *addressUseOf(*copy) = pointerTo(cell);
    if (isa<LoadInst>(copy)) copy->mutateType(cell_);
    if (stored) copy->setOperand(0, stored);
    return builder_.Insert(copy);
  }

  Value* inCell() {
    if (isa<LoadInst>(access_)) return fromBits(builder_, copyFor(0), type_);
    return copyFor(0, isa<StoreInst>(access_) ? bitsOf(builder_, access_.getOperand(0)) : nullptr);
  }

  Value* inTwoCells() {
    Value* whole = nullptr;
    for (unsigned cell : {0, 1}) {
      const unsigned position = cell * cell_->getBitWidth();
      whole =
          isa<LoadInst>(access_)
              ? transform::withPiece(builder_, whole, copyFor(cell), position,
                                     builder_.getInt64Ty())
              : copyFor(cell, transform::pieceAt(builder_, bitsOf(builder_, access_.getOperand(0)),
                                                 position, cell_));
    }
    return isa<LoadInst>(access_) ? fromBits(builder_, whole, type_) : whole;
  }

  Value* inPartOfCell(const WordPart& part) {
    if (isa<LoadInst>(access_)) return part.extract(copyFor(0));
    if (space_ != ir::kLocal) return retry(part);
    return copyFor(0, part.insert(builder_.CreateLoad(cell_, pointerTo()), access_.getOperand(0)));
  }

  Value* updated(Value* old) {
    if (auto* update = dyn_cast<AtomicRMWInst>(&access_))
      return buildAtomicRMWValue(update->getOperation(), builder_, old, update->getValOperand());
    if (isa<StoreInst>(access_)) return access_.getOperand(0);
    return builder_.CreateSelect(builder_.CreateICmpEQ(old, access_.getOperand(1)),
                                 access_.getOperand(2), old);
  }

  Value* retry(const WordPart& part) {
    LoadInst* first = builder_.CreateLoad(cell_, pointerTo());
    first->setAtomic(kRelaxed);
    const auto swap = [&](Value* expected, Value* wanted) {
      return builder_.CreateExtractValue(
          builder_.CreateAtomicCmpXchg(pointerTo(), expected, wanted, {}, kRelaxed, kRelaxed), 0);
    };
    Value* old = part.retry(first, std::bind_front(&CellAccess::updated, this), swap);
    return isa<AtomicCmpXchgInst>(access_)
               ? builder_.CreateInsertValue(PoisonValue::get(access_.getType()), old, 0)
               : old;
  }

  Instruction& access_;
  IRBuilderBase& builder_;
  unsigned space_;
  Type* type_;
  IntegerType* cell_;
  Value* index_ = nullptr;
};

}  // namespace

void lowerCells(Function& function, ShaderPlan& plan) {
  std::string layout = function.getParent()->getDataLayoutStr();
  for (const unsigned space : seq(kPoolSpace, kSpaces))
    layout += "-p" + std::to_string(space) + ":32:32";
  function.getParent()->setDataLayout(layout);
  for (Instruction& access : instructions(function))
    if (isInCells(access) && access.isAtomic() && accessedTypeOf(access)->isIntegerTy(64))
      plan.wideCells |= only(spaceOf(access));
  ir::rewriteEach(function, [&](Instruction& access, IRBuilderBase& builder) {
    return isInCells(access) ? CellAccess(access, builder, plan).lower() : nullptr;
  });
}

}  // namespace heddle::target::spirv
