#include "frontend/llvm/import.h"

#include "frontend/llvm/adapt_calls.h"
#include "frontend/llvm/import_steps.h"
#include "frontend/ptx/ptx.h"
#include "ir/operations.h"
#include "ir/verifier.h"
#include "transform/llvm_passes.h"
#include "transform/passes.h"

using namespace llvm;

namespace heddle::frontend {
namespace {

/// What a header declared an operation with gives way to what the table says. A call cannot keep
/// its own attributes either: Clang makes every call convergent.
void declareOperations(Module& module) {
  for (Function& function : module) {
    const ir::OpInfo* info = ir::findOperation(function.getName());
    if (!info || function.getFunctionType() != ir::typeOf(info->op, module.getContext())) continue;
    ir::declare(module, info->op);
    for (User* user : function.users())
      if (auto* call = dyn_cast<CallBase>(user)) call->setAttributes({});
  }
}

}  // namespace

std::vector<ir::Pass> importPasses(const ImportOptions& options) {
  using transform::llvmPasses;
  std::vector<ir::Pass> passes = {
      {"import-conventions", importConventions},
      llvmPasses("opt-remove-unused", "globaldce"),
      ir::modulePass("import-nvvm", importNvvm),
      {"import-inline-ptx", ptx::lowerInlinePtx},
      ir::modulePass("import-library-calls", importLibraryCalls),
      ir::modulePass("import-device-runtime", importDeviceRuntime),
      {"link-device-library", linkDeviceLibrary},
      ir::modulePass("adapt-calls", adaptCalls),
      // The device library calls the runtime too.
      ir::modulePass("import-library-calls", importLibraryCalls),
      ir::modulePass("declare-operations", declareOperations),
      // Before inlining, which would fold an over-wide shift by a constant argument to poison.
      ir::functionPass("lower-arithmetic", transform::lowerArithmetic),
      llvmPasses("lower-always-inline", "always-inline"),
  };
  // Optimisation lets a multiply meet its add across variables and small functions.
  passes.push_back(
      options.optimise
          ? llvmPasses("lower-variables", "cgscc(inline,function(sroa,instsimplify,simplifycfg))")
          : ir::functionPass("defer-refusals", deferRefusals));
  passes.insert(passes.end(),
                {
                    ir::functionPass("lower-contraction", transform::lowerContraction),
                    llvmPasses("lower-unused", "globaldce"),
                    {"verify", ir::verifyKernelIr},
                });
  return passes;
}

Result<> importModule(Module& module, const ImportOptions& options) {
  return ir::runPasses(module, importPasses(options));
}

}  // namespace heddle::frontend
