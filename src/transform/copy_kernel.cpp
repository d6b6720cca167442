#include "transform/copy_kernel.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "analysis/reachable.h"
#include "ir/kernel_ir.h"

using namespace llvm;

namespace heddle::transform {
namespace {

/// Another kernel may take a function's address and leave it in memory for this one to call, so
/// code that takes addresses counts as reached.
void addAddressTakers(Function& function, std::vector<GlobalObject*>& roots) {
  if (!function.hasAddressTaken() || ir::isKernel(function)) return;
  SetVector<User*> users;
  for (const Use& use : function.uses())
    if (!analysis::isCallee(use)) users.insert(use.getUser());
  for (size_t next = 0; next < users.size(); ++next) {
    if (auto* instruction = dyn_cast<Instruction>(users[next])) {
      roots.push_back(instruction->getFunction());
    } else if (!isa<GlobalValue>(users[next])) {
      users.insert_range(users[next]->users());
    }
  }
}

}  // namespace

std::unique_ptr<Module> copyKernel(Module& module, StringRef kernel) {
  std::vector<GlobalObject*> roots;
  if (Function* function = module.getFunction(kernel)) roots.push_back(function);
  append_range(roots, make_pointer_range(module.globals()));
  for (Function& function : module) addAddressTakers(function, roots);
  const SetVector<GlobalObject*> reached = analysis::reachableFrom(roots);
  ValueToValueMapTy copies;
  return CloneModule(module, copies, [&](const GlobalValue* value) {
    return reached.contains(dyn_cast<GlobalObject>(value));
  });
}

}  // namespace heddle::transform
