#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "target/spirv/lower/passes.h"
#include "target/spirv/shader/passes.h"
#include "transform/lanes/passes.h"
#include "transform/legal/passes.h"
#include "transform/llvm_passes.h"

using namespace llvm;

namespace heddle::target::spirv {
namespace {

using ir::checkedFunctionPass;
using ir::functionPass;
using ir::modulePass;
using transform::llvmPasses;

ir::Pass lowerLoopsPass() {
  return llvmPasses("lower-loops", "function(lower-switch,fix-irreducible,loop-simplify,lcssa)");
}

/// Whether there are warps is known only once earlier passes have run.
ir::Pass warpPass(const KernelPlan& kernel, const ir::Pass& pass) {
  return {pass.name, [&kernel, run = pass.run](Module& module) {
            return kernel.usesSubGroups ? run(module) : Result<>();
          }};
}

void describeGroup(KernelPlan& kernel, ShaderPlan& plan) {
  if (kernel.usesSubGroups) {
    plan.subGroupSize = kernel.info.subGroupSize = plan.features.subGroupSize;
    kernel.info.groupSize[0] /= abi::kWarpSize / plan.subGroupSize;
  }
  plan.groupSize = kernel.info.groupSize;
  kernel.info.sharedBytes = plan.sharedBytes;
}

std::vector<ir::Pass> printablePasses(KernelPlan& kernel, ShaderPlan& plan) {
  const abi::SpirvFeatures& features = plan.features;
  return {
      functionPass("lower-constant-expressions", transform::lowerConstantExpressions),
      checkedFunctionPass("bind-arguments",
                          [&](Function& entry) -> Result<> {
                            if (plan.bindsBuffers) return bindBuffers(entry, kernel, plan);
                            bindLaunch(entry, kernel, plan);
                            return {};
                          }),
      checkedFunctionPass("lower-pointers",
                          [&plan](Function& entry) { return lowerPointers(entry, plan); }),
      modulePass("describe-group", [&](Module&) { describeGroup(kernel, plan); }),
      llvmPasses("lower-leftovers", "function(adce,instsimplify,early-cse)"),
      functionPass("opt-unroll-arithmetic", optUnrollArithmetic),
      llvmPasses("opt-unroll",
                 "function(loop-unroll<no-partial;no-runtime;no-peeling;full-unroll-max=0>)"),

      warpPass(kernel,
               functionPass("lower-seats", [&plan](Function& entry) { lowerSeats(entry, plan); })),
      warpPass(kernel, lowerLoopsPass()),
      warpPass(kernel,
               functionPass("linearise",
                            [](Function& entry) { transform::linearise(entry, abi::kWarpSize); })),
      warpPass(kernel,
               functionPass("deal-lanes",
                            [&plan](Function& entry) { dealLanes(entry, plan.subGroupSize); })),

      // These three branch and loop for one invocation, so they come after the lanes are dealt.
      functionPass("lower-cells", [&plan](Function& entry) { lowerCells(entry, plan); }),
      functionPass("lower-subnormals",
                   [&](Function& entry) {
                     if (!plan.bindsBuffers && features.doubles) lowerSubnormals(entry, features);
                   }),
      functionPass("refine-doubles",
                   [&](Function& entry) {
                     if (!features.roundsDivision) refineDoubles(entry);
                   }),
      // Once no access has one. OpenGL has no narrow integers, and Vulkan 1.1 only by extension.
      checkedFunctionPass("lower-narrow-integers",
                          [&plan](Function& entry) {
                            return plan.bindsBuffers ? transform::lowerNarrowIntegers(entry)
                                                     : Result<>();
                          }),
      llvmPasses("lower-leftovers", "function(instsimplify,early-cse,adce)"),
      functionPass("remove-unreachable-blocks",
                   [](Function& entry) { EliminateUnreachableBlocks(entry); }),
      lowerLoopsPass(),
      checkedFunctionPass("structure-control-flow", structureControlFlow),
      llvmPasses("opt-flags", "function(instsimplify,dce)"),
      functionPass("opt-mask-counters",
                   [&](Function& entry) {
                     if (features.checksIndices) optMaskCounters(entry);
                   }),
      functionPass("guard-uniform-loads",
                   [&](Function& entry) {
                     if (features.speculatesUniformLoads) guardUniformLoads(entry);
                   }),
      functionPass("avoid-wide-faults",
                   [&](Function& entry) {
                     if (features.hasWideFaults) avoidWideFaults(entry, features.subGroupSize);
                   }),
      functionPass("opt-number-invocations",
                   [&](Function& entry) {
                     if (features.dividesForIndices) optNumberInvocations(entry, kernel, plan);
                   }),
      functionPass("lower-constant-expressions", transform::lowerConstantExpressions),
  };
}

}  // namespace

std::vector<ir::Pass> shaderPasses(KernelPlan& kernel, ShaderPlan& plan) {
  std::vector<ir::Pass> passes = kernelPasses(kernel);
  if (plan.bindsBuffers)
    passes.push_back(
        {"plan-buffers", [&](Module& module) { return planBuffers(module, kernel, plan); }});
  passes.push_back(modulePass("lower-parameters",
                              [&kernel](Module& module) { lowerParameters(module, kernel); }));
  append_range(passes, threadPasses(kernel));
  append_range(passes, meetingPasses(kernel));
  append_range(passes, memoryPasses(kernel));
  append_range(passes, printablePasses(kernel, plan));
  return passes;
}

}  // namespace heddle::target::spirv
