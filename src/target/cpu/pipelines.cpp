#include "target/cpu/pipelines.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Local.h>

#include "analysis/private_memory.h"
#include "ir/line_tables.h"
#include "target/cpu/check/passes.h"
#include "target/cpu/debugging.h"
#include "target/cpu/engine_choice.h"
#include "target/cpu/machine.h"
#include "target/cpu/passes.h"
#include "target/cpu/vector_unit.h"
#include "transform/lanes/passes.h"
#include "transform/layout.h"
#include "transform/llvm_passes.h"
#include "transform/passes.h"
#include "transform/widen/widen.h"

using namespace llvm;

namespace heddle::target::cpu {
namespace {

using ir::functionPass;
using ir::modulePass;
using transform::llvmPasses;

/// Line tables are there for messages. Only a build for debugging keeps them in the code.
void stripLineTables(Module& module) {
  if (!ir::hasFullDebugInfo(module)) StripDebugInfo(module);
}

ir::Pass lowerWindowsPass(const TargetMachine& machine) {
  return modulePass("lower-windows", [&machine](Module& module) {
    lowerWindows(module, machine.createDataLayout());
    adoptMachine(module, machine);
  });
}

ir::Pass lowerReciprocalSqrtPass(const TargetMachine& machine) {
  return functionPass("lower-reciprocal-sqrt",
                      [&machine](Function& function) { lowerReciprocalSqrt(function, machine); });
}

Function& entryOf(Module& module) { return *module.getFunction(abi::kCpuEntrySymbol); }

/// Leaves alone the functions that the entry calls lane by lane.
ir::Pass entryPass(std::string name, std::function<void(Function&)> run) {
  return functionPass(std::move(name), [run = std::move(run)](Function& function) {
    if (!function.hasLocalLinkage()) run(function);
  });
}

ir::Pass widthPass(std::string name, const VectorPlan& plan, void (*run)(Function&, unsigned)) {
  return entryPass(std::move(name),
                   [&plan, run](Function& entry) { run(entry, plan.lanes.width); });
}

ir::Pass unitPass(std::string name, const VectorPlan& plan,
                  void (*run)(Function&, const VectorUnit&)) {
  return entryPass(std::move(name),
                   [&plan, run](Function& entry) { run(entry, VectorUnit(plan.machine)); });
}

/// The form of control flow that the analyses of lanes need.
ir::Pass lowerLoopsPass() {
  return llvmPasses("lower-loops", "function(lower-switch,fix-irreducible,loop-simplify,lcssa)");
}

Result<> allowLockstep(Function& entry, VectorPlan& plan) {
  const Result<analysis::Waits> waits = checkLockstep(entry, plan.lanes);
  HEDDLE_TRY(waits);
  plan.mayWait = !waits->backEdges.empty();
  if (plan.mayWait) transform::lowerWaits(entry, plan.lanes, *waits, emitLetBlocksRun);
  return {};
}

ir::Pass removeUnreachablePass() {
  return functionPass("remove-unreachable-blocks",
                      [](Function& function) { removeUnreachableBlocks(function); });
}

/// Makes code that one thread runs on its fiber.
std::vector<ir::Pass> fiberPasses(TargetMachine& machine) {
  return {
      modulePass("lower-parameters",
                 [](Module& module) { lowerParameters(module, abi::Engine::Reference); }),
      lowerWindowsPass(machine),
      functionPass("lower-launch-operations", lowerLaunchOperations),
      // After the last pass that makes thread operations.
      modulePass("lower-thread-operations", lowerThreadOperations),
      lowerReciprocalSqrtPass(machine),
      functionPass("lower-memory-scopes", lowerMemoryScopes),
      modulePass("prepare-for-debugger", prepareForDebugger),
      modulePass("bind-thread-record", bindThreadRecord),
      unlessDebuggable(
          llvmPasses("opt-scalar", "function(early-cse,simplifycfg),globaldce", &machine)),
  };
}

}  // namespace

std::vector<ir::Pass> commonPasses(const abi::CpuKernelRequest& request) {
  return {
      {"lower-reflection",
       [](Module& module) { return transform::lowerReflection(module, {abi::TargetFamily::Cpu}); }},
      // These three see the whole module, so that all of its kernels agree on their results.
      modulePass("lower-indirect-calls", transform::lowerIndirectCalls),
      modulePass("place-data-segment", transform::placeDataSegment),
      modulePass("spread-data-segment",
                 [&request](Module& module) {
                   if (request.isChecked) transform::spreadDataSegment(module);
                 }),
      modulePass("locate-variables", locateVariables),
      {"extract-kernel",
       [&request](Module& module) { return transform::extractKernel(module, request.kernel); }},
      {"place-shared-memory", transform::placeSharedMemory},
      {"lower-bfloats", lowerBFloats},
  };
}

std::vector<ir::Pass> referencePasses(TargetMachine& machine) {
  std::vector<ir::Pass> passes = {
      modulePass("strip-line-tables", stripLineTables),
      removeUnreachablePass(),
      functionPass("lower-grid-wait", transform::lowerGridWait),
      functionPass("insert-yields", insertYields),
  };
  append_range(passes, fiberPasses(machine));
  return passes;
}

std::vector<ir::Pass> checkedPasses(TargetMachine& machine, abi::CheckInfo& info) {
  std::vector<ir::Pass> passes = {
      modulePass("spread-shared-memory", spreadSharedMemory),
      functionPass("inline-barriers", inlineBarriers),
      // Only so much optimisation that variables are in registers, and addresses show their
      // origins.
      llvmPasses("lower-variables", "function(mem2reg),cgscc(inline,function(mem2reg)),globaldce"),
      functionPass("pin-overrun-variables", pinOverrunVariables),
      llvmPasses("lower-structures", "cgscc(inline,function(sroa<preserve-cfg>)),globaldce"),
      removeUnreachablePass(),
      functionPass("lower-grid-wait", transform::lowerGridWait),
      llvmPasses("lower-loops", "function(loop-simplify)"),
      {"insert-checks", [&info](Module& module) { return insertChecks(module, info); }},
      modulePass("strip-debug-information", [](Module& module) { StripDebugInfo(module); }),
  };
  append_range(passes, fiberPasses(machine));
  return passes;
}

std::vector<ir::Pass> threadPasses(VectorPlan& plan) {
  return {
      removeUnreachablePass(),
      modulePass("lower-parameters",
                 [](Module& module) { lowerParameters(module, abi::Engine::Vector); }),
      {"lower-calls",
       [](Module& module) { return transform::lowerCalls(entryOf(module), standsAlone); }},
      entryPass("lower-block-dim",
                [&plan](Function& entry) { transform::lowerBlockDim(entry, plan.blockDim); }),
      // While shared pointers are still offsets, so that a trip through an integer folds away.
      llvmPasses("lower-to-registers",
                 "globaldce,function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>)"),
      lowerWindowsPass(plan.machine),
      entryPass("opt-mark-global-pointers", transform::optMarkGlobalPointers),
      // Before the indices, which a failed assertion reports.
      entryPass("lower-launch-operations", lowerLaunchOperations),
      entryPass("lower-block-ids", lowerBlockIds),
      entryPass("opt-bound-memory-walks", transform::optBoundMemoryWalks),
      // No jump threading, no scalar PRE and no rewriting of induction variables: they make phis
      // at joins, or sums, in which a stride can no longer be seen.
      llvmPasses("opt-thread",
                 "function(infer-address-spaces,instcombine<no-verify-fixpoint>,simplifycfg,"
                 "loop-mssa(loop-rotate,licm),loop(loop-unroll-full),sroa,infer-address-spaces,"
                 "gvn<no-pre>,instcombine<no-verify-fixpoint>,adce,simplifycfg)"),
      entryPass("lower-memory-intrinsics", transform::lowerMemoryIntrinsics),
      entryPass("lower-compound-accesses", transform::lowerCompoundAccesses),
      entryPass("opt-two-way-tables", transform::optTwoWayTables),
      llvmPasses("opt-scalarise", "function(scalarizer,instsimplify,dce)"),
      lowerLoopsPass(),
      entryPass("choose-lanes",
                [&plan](Function& entry) {
                  plan.lanes =
                      chooseLanes(entry, plan.blockDim, VectorUnit(plan.machine), plan.allowScalar);
                }),
      widthPass("opt-reroll-loops", plan, transform::optRerollLoops),
      entryPass("lower-thread-ids",
                [&plan](Function& entry) { transform::lowerThreadIds(entry, plan.lanes); }),
      llvmPasses("opt-thread-ids", "function(instcombine<no-verify-fixpoint>)"),
      entryPass("mark-private-memory", analysis::markPrivateMemory),
      entryPass("lower-exits", transform::lowerExits),
      entryPass("isolate-barriers", transform::isolateBarriers),
      lowerLoopsPass(),
      entryPass("opt-merge-regions", transform::optMergeRegions),
      entryPass("isolate-barriers", transform::isolateBarriers),
      // After optimisation, which can move code out of a loop that waits.
      {"check-lockstep", [&plan](Module& module) { return allowLockstep(entryOf(module), plan); }},
  };
}

std::vector<ir::Pass> blockPasses(VectorPlan& plan) {
  const transform::LaneMap& lanes = plan.lanes;
  return {
      entryPass("lower-memory-scopes", lowerMemoryScopes),
      // Before private memory, which warps can share only if they run one after another.
      entryPass("opt-mark-pauses",
                [&lanes](Function& entry) { transform::optMarkPauses(entry, lanes); }),
      // Before the barriers, whose own allocas are not private.
      entryPass("lower-private-memory",
                [&lanes](Function& entry) { transform::lowerPrivateMemory(entry, lanes); }),
      widthPass("opt-widen-indices", plan, transform::optWidenIndices),
      widthPass("opt-split-inductions", plan, transform::optSplitInductions),
      entryPass("opt-prefetch",
                [&plan](Function& entry) {
                  transform::optPrefetch(entry, plan.lanes, blockXOf(entry),
                                         streamsBestUnaided(plan.machine));
                }),
      widthPass("opt-unroll-row-walks", plan, transform::optUnrollRowWalks),
      lowerLoopsPass(),
      llvmPasses("opt-remove-unused", "function(dce)"),
      entryPass("lower-barriers",
                [&lanes](Function& entry) { transform::lowerBarriers(entry, lanes); }),
      entryPass("opt-split-long-blocks",
                [](Function& entry) { transform::optSplitLongBlocks(entry, false); }),
      llvmPasses("opt-group-accesses", "function(load-store-vectorizer)"),
      lowerLoopsPass(),
      widthPass("lower-access-groups", plan, transform::lowerAccessGroups),
      llvmPasses("opt-fold-groups", "function(instsimplify,lcssa)"),
      // After the barriers, so that none comes between a marker and its access.
      widthPass("opt-partner-accesses", plan, transform::optPartnerAccesses),
  };
}

std::vector<ir::Pass> widenPasses(VectorPlan& plan) {
  return {
      entryPass("opt-version-branches",
                [&plan](Function& entry) {
                  if (!VectorUnit(plan.machine).hasMaskRegisters())
                    transform::optVersionBranches(entry, plan.lanes.width);
                }),
      lowerLoopsPass(),
      widthPass("linearise", plan, transform::linearise),
      entryPass("widen",
                [&plan](Function& entry) {
                  transform::widen(entry, plan.lanes.width, VectorUnit(plan.machine));
                }),
      lowerReciprocalSqrtPass(plan.machine),
      llvmPasses("lower-wide-loops", "function(adce,loop-simplify)"),
      entryPass("lower-pauses",
                [&plan](Function& entry) { transform::lowerPauses(entry, plan.lanes.warps()); }),
      // From here on it is a program for one thread, which any of LLVM's passes may change.
      llvmPasses("opt-vector",
                 "function(sroa,early-cse,adce,simplifycfg,instcombine<no-verify-fixpoint>,"
                 "loop-mssa(licm,simple-loop-unswitch),simplifycfg)",
                 &plan.machine),
      entryPass("opt-unroll-warps", transform::optUnrollWarps),
      llvmPasses("opt-unrolled",
                 "function(simplifycfg,sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,"
                 "simplifycfg)",
                 &plan.machine),
      unitPass("opt-unmask-shared-accesses", plan, optUnmaskSharedAccesses),
      entryPass("opt-pad-vectors", optPadVectors),
      unitPass("opt-reshape-masks", plan, optReshapeMasks),
      // Late, since alias analysis knows more of allocas and variables than of arguments.
      entryPass("bind-block-arguments",
                [&plan](Function& entry) { plan.scratchBytes = bindBlockArguments(entry); }),
      entryPass("opt-split-long-blocks",
                [](Function& entry) { transform::optSplitLongBlocks(entry, true); }),
  };
}

std::vector<ir::Pass> vectorPasses(VectorPlan& plan) {
  std::vector<ir::Pass> passes = {
      modulePass("strip-debug-information", [](Module& module) { StripDebugInfo(module); })};
  append_range(passes, blockPasses(plan));
  append_range(passes, widenPasses(plan));
  return passes;
}

}  // namespace heddle::target::cpu
