// PTX has no instruction that writes constant memory, though LLVM would print one.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "ir/kernel_ir.h"
#include "ir/refusal.h"
#include "target/nvptx/passes.h"

using namespace llvm;

namespace heddle::target::nvptx {
namespace {

const Value* writtenBy(const Instruction& instruction) {
  if (const auto* store = dyn_cast<StoreInst>(&instruction)) return store->getPointerOperand();
  if (isa<AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(instruction))
    return instruction.getOperand(0);
  return nullptr;
}

bool isConstantMemory(const Value* object) {
  return object->getType()->getPointerAddressSpace() == ir::kConstant;
}

}  // namespace

Result<> checkWrites(Function& function) {
  for (const Instruction& instruction : instructions(function)) {
    const Value* pointer = writtenBy(instruction);
    if (!pointer) continue;
    SmallVector<const Value*> objects;
    getUnderlyingObjects(pointer, objects, nullptr, 0);
    if (all_of(objects, isConstantMemory))
      return ir::refuse("a write to constant memory", instruction);
  }
  return {};
}

}  // namespace heddle::target::nvptx
