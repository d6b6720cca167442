#include "analysis/reachable.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

using namespace llvm;

namespace heddle::analysis {

SetVector<GlobalObject*> reachableFrom(ArrayRef<GlobalObject*> roots) {
  SetVector<Constant*> seen(roots.begin(), roots.end());
  const auto addOperands = [&](User& user) {
    for (Value* operand : user.operands())
      if (isa<Constant>(operand) && !isa<ConstantData>(operand))
        seen.insert(cast<Constant>(operand));
  };
  SetVector<GlobalObject*> reached;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < seen.size(); ++next) {
    Constant* constant = seen[next];
    if (auto* object = dyn_cast<GlobalObject>(constant)) reached.insert(object);
    if (auto* function = dyn_cast<Function>(constant)) {
      for (Instruction& instruction : instructions(*function)) addOperands(instruction);
    } else {
      addOperands(*constant);
    }
  }
  return reached;
}

bool isCallee(const Use& use) {
  const auto* call = dyn_cast<CallBase>(use.getUser());
  return call && call->isCallee(&use);
}

}  // namespace heddle::analysis
