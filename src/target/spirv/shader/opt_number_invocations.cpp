// lavapipe works out LocalInvocationId with scalar divisions, for each invocation and again after
// each barrier. Any numbering of the invocations will do for threadIdx, and the one by sub-groups
// costs it nothing.
#include "ir/operations.h"
#include "ir/rewrite.h"
#include "target/spirv/shader/passes.h"
#include "target/spirv/shader/sub_group.h"

using namespace llvm;

namespace heddle::target::spirv {

void optNumberInvocations(Function& entry, KernelPlan& kernel, ShaderPlan& plan) {
  const abi::Dim3 shape = plan.groupSize;
  const unsigned invocations = shape[0] * shape[1] * shape[2], lanes = plan.features.subGroupSize;
  if (!kernel.blockDim || !plan.features.warpSubGroups || invocations % lanes != 0) return;
  // In one row, the pipeline can ask that no sub-group is left partly empty.
  plan.groupSize = kernel.info.groupSize = {invocations, 1, 1};
  kernel.info.subGroupSize = lanes;

  ir::rewriteEach<CallInst>(entry, [&](CallInst& call, IRBuilderBase& builder) -> Value* {
    if (!ir::isOperation(&call, ir::Op::ThreadId)) return nullptr;
    Value* first =
        builder.CreateMul(emitSubGroupOp(builder, SubGroupOp::Id), builder.getInt32(lanes));
    Value* number = builder.CreateAdd(first, emitSubGroupOp(builder, SubGroupOp::Invocation));
    const unsigned dimension = ir::dimensionOf(call);
    for (const unsigned inner : seq(dimension))
      number = builder.CreateUDiv(number, builder.getInt32(shape[inner]));
    return builder.CreateURem(number, builder.getInt32(shape[dimension]));
  });
}

}  // namespace heddle::target::spirv
