// A function's address must mean the same in every kernel of a module, though each kernel is
// compiled alone. So an address is a number made from the function's name, and a call through it
// compares that number with those of all functions that it could name.
#include <llvm/Support/xxhash.h>

#include "analysis/reachable.h"
#include "ir/kernel_ir.h"
#include "ir/operations.h"
#include "ir/rewrite.h"
#include "transform/passes.h"

using namespace llvm;

namespace heddle::transform {
namespace {

Value* dispatch(CallInst& call, ArrayRef<Function*> targets, IRBuilderBase& builder) {
  BasicBlock* before = call.getParent();
  BasicBlock* after = before->splitBasicBlock(&call);
  const auto newBlock = [&] {
    return BasicBlock::Create(call.getContext(), "", before->getParent(), after);
  };
  builder.SetInsertPoint(&call);
  PHINode* result = call.use_empty() ? nullptr : builder.CreatePHI(call.getType(), 0);

  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  SwitchInst* choice = builder.CreateSwitch(
      builder.CreatePtrToInt(call.getCalledOperand(), builder.getInt64Ty()), newBlock());
  builder.SetInsertPoint(choice->getDefaultDest());
  ir::emit(builder, ir::Op::Trap);
  builder.CreateUnreachable();

  for (Function* target : targets) {
    if (target->getFunctionType() != call.getFunctionType()) continue;
    builder.SetInsertPoint(newBlock());
    choice->addCase(addressNumberOf(*target), builder.GetInsertBlock());
    auto* direct = builder.Insert(cast<CallInst>(call.clone()));
    direct->setCalledFunction(target);
    direct->setCallingConv(target->getCallingConv());
    if (result) result->addIncoming(direct, builder.GetInsertBlock());
    builder.CreateBr(after);
  }
  if (result && result->getNumIncomingValues() == 0) {
    result->eraseFromParent();
    return PoisonValue::get(call.getType());
  }
  return result ? result : ir::removed(call);
}

}  // namespace

/// Not null, and even, since an odd pointer to a member function names a virtual one.
ConstantInt* addressNumberOf(const Function& function) {
  const unsigned bits = function.getDataLayout().getPointerSizeInBits();
  const uint64_t number = (xxh3_64bits(function.getName()) >> (72 - bits) << 4) | uint64_t{1}
                                                                                      << (bits - 2);
  return ConstantInt::get(Type::getInt64Ty(function.getContext()), number);
}

void lowerIndirectCalls(Module& module) {
  SmallVector<Function*> taken, targets;
  for (Function& function : module) {
    function.removeDeadConstantUsers();
    if (all_of(function.uses(), analysis::isCallee)) continue;
    taken.push_back(&function);
    // One without a body, such as the filler for pure virtual functions, traps when called.
    if (!function.isDeclaration() && !ir::isKernel(function)) targets.push_back(&function);
  }
  for (Function& function : module) {
    ir::rewriteEach<CallInst>(function, [&](CallInst& call, IRBuilderBase& builder) -> Value* {
      const bool direct = isa<Function>(call.getCalledOperand()) || call.isInlineAsm();
      return direct ? nullptr : dispatch(call, targets, builder);
    });
  }
  for (Function* function : taken) {
    Constant* address = ConstantExpr::getIntToPtr(addressNumberOf(*function), function->getType());
    function->replaceUsesWithIf(address, std::not_fn(analysis::isCallee));
  }
}

}  // namespace heddle::transform
