// Correct kernels read memory that was never written, and shuffle from lanes that take no part, and
// then ignore the result:
//
//     float next = tile[t + 1];
//     if (t + 1 < n) sum += next;
//
// So such a value is a fault only once it decides a branch or an address, or is stored. As in
// MemorySanitizer, a shadow value goes with it through registers until then.
#include "target/cpu/check/track_origins.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "abi/origin.h"
#include "ir/operations.h"
#include "target/cpu/check/accesses.h"
#include "target/cpu/check/sites.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace heddle::target::cpu {
namespace {

using enum abi::CheckSite::Kind;

bool onlyComputes(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallInst>(&instruction))
    return call->doesNotAccessMemory() && !call->isConvergent();
  return !instruction.isTerminator() && !instruction.mayReadOrWriteMemory();
}

/// Whether the access is to a structure's second or later piece, which may be padding.
bool isLaterPiece(Instruction& access, abi::CheckSite::Kind kind) {
  constexpr int kReach = 64;
  const auto baseOf = [&](Instruction& each) -> Value* {
    int64_t offset = 0;
    for (const MemoryOperand& operand : memoryOperandsOf(each))
      if (operand.kind == kind)
        return GetPointerBaseWithConstantOffset(*operand.address, offset, each.getDataLayout());
    return nullptr;
  };
  const Value* base = baseOf(access);
  Instruction* before = access.getPrevNode();
  for (int steps = 0; base && before && steps < kReach; ++steps, before = before->getPrevNode())
    if (before->getDebugLoc() == access.getDebugLoc() && baseOf(*before) == base) return true;
  return false;
}

/// Setting a bit-field writes back the bits around it, as they were.
bool keepsOtherFields(const Use& use) {
  Value* address = getLoadStorePointerOperand(use);
  if (!address || !match(use.getUser(), m_And(m_Value(), m_ConstantInt()))) return false;
  const auto writesBack = [&](User* user) {
    return match(user, m_Store(m_Value(), m_Specific(address)));
  };
  return any_of(use.getUser()->users(), [&](User* user) {
    return writesBack(user) ||
           (match(user, m_Or(m_Value(), m_Value())) && any_of(user->users(), writesBack));
  });
}

/// Unoptimised, `if (w > v) v = w` is a branch and a phi. This is its condition, or null.
Value* choiceOf(PHINode& phi) {
  BasicBlock *yes = nullptr, *no = nullptr;
  const BranchInst* branch = GetIfCondition(phi.getParent(), yes, no);
  return branch ? branch->getCondition() : nullptr;
}

class Tracker {
 public:
  Tracker(LLVMContext& context, Origins& origins)
      : builder_(context), origins_(origins), defined_(builder_.getInt64(0)) {}

  void run(ArrayRef<Instruction*> code) {
    findSuspects(code);
    SmallVector<PHINode*> phis;
    for (Instruction* instruction : code) {
      builder_.SetInsertPoint(instruction);
      if (auto* phi = dyn_cast<PHINode>(instruction)) {
        if (!suspects_.contains(phi)) continue;
        origins_[phi] = builder_.CreatePHI(defined_->getType(), phi->getNumIncomingValues());
        phis.push_back(phi);
      } else if (!onlyComputes(*instruction)) {
        reportUses(*instruction);
      } else if (suspects_.contains(instruction)) {
        Value* origin = compute(*instruction);
        origins_[instruction] = origin;
      }
    }
    for (PHINode* phi : phis) {
      Value* choice = choices_.lookup(phi);
      for (const Use& input : phi->incoming_values()) {
        BasicBlock* from = phi->getIncomingBlock(input);
        builder_.SetInsertPoint(from->getTerminator());
        cast<PHINode>(origins_[phi])
            ->addIncoming(either(originOf(input), origins_.lookup_or(choice, defined_)), from);
      }
    }
  }

 private:
  void findSuspects(ArrayRef<Instruction*> code) {
    const SmallPtrSet<Instruction*, 32> own(from_range, code);
    suspects_.insert_range(make_first_range(origins_));
    DenseMap<Value*, SmallVector<Value*, 2>> chosen;
    for (Instruction* instruction : code)
      if (auto* phi = dyn_cast<PHINode>(instruction))
        chosen[choices_[phi] = choiceOf(*phi)].push_back(phi);
    for (size_t next = 0; next < suspects_.size(); ++next) {
      suspects_.insert_range(chosen.lookup(suspects_[next]));
      for (User* user : suspects_[next]->users())
        if (auto* instruction = cast<Instruction>(user);
            own.contains(instruction) && onlyComputes(*instruction))
          suspects_.insert(instruction);
    }
  }

  Value* originOf(const Use& use) {
    return keepsOtherFields(use) ? defined_ : origins_.lookup_or(use.get(), defined_);
  }

  Value* either(Value* a, Value* b) {
    if (a == defined_ || b == defined_ || a == b) return a == defined_ ? b : a;
    return builder_.CreateBinaryIntrinsic(Intrinsic::umax, a, b);
  }

  Value* compute(Instruction& instruction) {
    const auto operand = [&](unsigned index) { return originOf(instruction.getOperandUse(index)); };
    if (isa<SelectInst>(instruction) && !instruction.getOperand(0)->getType()->isVectorTy())
      return either(operand(0),
                    builder_.CreateSelect(instruction.getOperand(0), operand(1), operand(2)));
    Value* origin = defined_;
    for (const Use& use : instruction.operands()) origin = either(origin, originOf(use));
    const bool isAnd = instruction.getOpcode() == Instruction::And;
    if (!instruction.getType()->isIntegerTy(1) ||
        (!isAnd && instruction.getOpcode() != Instruction::Or))
      return origin;
    // One defined operand can settle a condition.
    for (const Use& use : instruction.operands()) {
      Value* settles = isAnd ? builder_.CreateNot(use) : use.get();
      origin = builder_.CreateSelect(
          builder_.CreateAnd(settles, builder_.CreateIsNull(originOf(use))), defined_, origin);
    }
    return origin;
  }

  void reportUses(Instruction& instruction) {
    Value* origin = defined_;
    for (const Use& use : instruction.operands()) origin = either(origin, usedOrigin(use));
    if (isa<MemTransferInst>(instruction) && !isLaterPiece(instruction, Read) &&
        !isLaterPiece(instruction, Write))
      origin = either(origin, origins_.lookup_or(&instruction, defined_));
    if (origin == defined_) return;
    const auto operands = memoryOperandsOf(instruction);
    if (!operands.empty() && !isa<AllocaInst>(getUnderlyingObject(*operands.back().address)))
      origin = builder_.CreateOr(origin, abi::kIsStored);
    callChecker(builder_, offsetof(abi::CheckCalls, use), builder_.getVoidTy(), origin);
  }

  /// Copying a structure moves its padding too, alone or together with a member.
  Value* usedOrigin(const Use& use) {
    auto& user = *cast<Instruction>(use.getUser());
    if (ir::isOperation(&user, ir::Op::WarpShuffle) && use.getOperandNo() == 1) return defined_;
    Value* origin = originOf(use);
    const bool isCopied =
        isa<StoreInst>(user) && use.getOperandNo() == 0 && isa<LoadInst, PHINode, SelectInst>(use);
    if (!isCopied || origin == defined_) return origin;
    if (isLaterPiece(user, Write)) return defined_;
    return builder_.CreateSelect(
        builder_.CreateICmpUGE(origin, builder_.getInt64(abi::kWhollyUndefined)), origin, defined_);
  }

  IRBuilder<> builder_;
  Origins& origins_;
  Value* const defined_;
  SetVector<Value*> suspects_;
  DenseMap<PHINode*, Value*> choices_;
};

}  // namespace

void trackOrigins(ArrayRef<Instruction*> code, Origins& origins) {
  Tracker(code.front()->getContext(), origins).run(code);
}

}  // namespace heddle::target::cpu
