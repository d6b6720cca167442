#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "frontend/llvm/import_steps.h"
#include "ir/operations.h"
#include "ir/rewrite.h"

using namespace llvm;

namespace heddle::frontend {

void deferRefusals(Function& function) {
  ir::rewriteEach<CallInst>(function, [&](CallInst& call, IRBuilderBase& builder) -> Value* {
    StringRef what;
    if (!ir::isOperation(&call, ir::Op::Unsupported) ||
        !getConstantStringInfo(call.getArgOperand(0), what))
      return nullptr;
    const DILocation* line = call.getDebugLoc();
    Value* message = builder.CreateGlobalString("unsupported: " + what.str());
    Value* file = builder.CreateGlobalString(line ? line->getFilename() : "");
    return ir::emit(builder, ir::Op::FailAssertion,
                    {message, file, builder.getInt32(line ? line->getLine() : 0),
                     builder.CreateGlobalString(demangle(function.getName()))});
  });
}

}  // namespace heddle::frontend
