#include "transform/llvm_passes.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Passes/PassBuilder.h>

#include "ir/kernel_ir.h"
#include "transform/masked_load_guard.h"

using namespace llvm;

namespace heddle::transform {
namespace {

bool indexesPrivateArray(const Loop& loop) {
  for (const BasicBlock* block : loop.blocks())
    for (const Instruction& instruction : *block)
      if (isa<GetElementPtrInst>(instruction) &&
          isa<AllocaInst>(getUnderlyingObject(&instruction)) &&
          !loop.hasLoopInvariantOperands(&instruction))
        return true;
  return false;
}

class KernelCosts final : public TargetTransformInfoImplCRTPBase<KernelCosts> {
 public:
  explicit KernelCosts(const DataLayout& layout) : TargetTransformInfoImplCRTPBase(layout) {}
  bool hasBranchDivergence(const Function*) const override { return true; }
  unsigned getFlatAddressSpace() const override { return ir::kGeneric; }
  bool hasVolatileVariant(Instruction*, unsigned) const override { return true; }
  // A table would be gathered from, which costs more than a few selects.
  bool shouldBuildLookupTables() const override { return false; }

  // A thread's accesses to neighbouring elements are grouped by four, at any alignment.
  unsigned getLoadStoreVecRegBitWidth(unsigned) const override { return 256; }
  unsigned getLoadVectorFactor(unsigned most, unsigned, unsigned, VectorType*) const override {
    return std::min(most, 4U);
  }
  unsigned getStoreVectorFactor(unsigned most, unsigned, unsigned, VectorType*) const override {
    return std::min(most, 4U);
  }
  bool allowsMisalignedMemoryAccesses(LLVMContext&, unsigned, unsigned, Align,
                                      unsigned* speed) const override {
    if (speed) *speed = 1;
    return true;
  }

  // Kernels are written for compilers that unroll until a private array fits in registers.
  void getUnrollingPreferences(Loop* loop, ScalarEvolution&, TTI::UnrollingPreferences& preferences,
                               OptimizationRemarkEmitter*) const override {
    preferences.Threshold = indexesPrivateArray(*loop) ? 2000 : 300;
  }
};

class AddressSpaceAliasing : public AnalysisInfoMixin<AddressSpaceAliasing> {
 public:
  class Result : public AAResultBase {
   public:
    Result() : AAResultBase() {}
    static AliasResult alias(const MemoryLocation& a, const MemoryLocation& b, AAQueryInfo&,
                             const Instruction*) {
      const unsigned first = spaceOf(a), second = spaceOf(b);
      const bool known = first != ir::kGeneric && second != ir::kGeneric;
      return known && first != second ? AliasResult::NoAlias : AliasResult::MayAlias;
    }
    static ModRefInfo getModRefInfoMask(const MemoryLocation& location, AAQueryInfo&, bool) {
      return spaceOf(location) == ir::kConstant ? ModRefInfo::NoModRef : ModRefInfo::ModRef;
    }
    static bool invalidate(Function&, const PreservedAnalyses&,
                           FunctionAnalysisManager::Invalidator&) {
      return false;
    }

   private:
    static unsigned spaceOf(const MemoryLocation& location) {
      return location.Ptr->getType()->getPointerAddressSpace();
    }
  };

  static Result run(Function&, FunctionAnalysisManager&) { return Result(); }
  static inline AnalysisKey Key;
};

/// Leaves out GlobalsAA, which would conclude that a barrier cannot change a shared variable.
AAManager aliasAnalyses() {
  AAManager analyses;
  analyses.registerFunctionAnalysis<AddressSpaceAliasing>();
  analyses.registerFunctionAnalysis<BasicAA>();
  analyses.registerFunctionAnalysis<ScopedNoAliasAA>();
  return analyses;
}

Result<> run(Module& module, StringRef pipeline, TargetMachine* machine) {
  // A device function may have the name of one in the C library.
  TargetLibraryInfoImpl library(module.getTargetTriple());
  library.disableAllFunctions();

  PassInstrumentationCallbacks callbacks;
  guardMaskedLoads(callbacks);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  functions.registerPass([] { return AddressSpaceAliasing(); });
  functions.registerPass(aliasAnalyses);
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  if (!machine) {
    functions.registerPass([] {
      return TargetIRAnalysis([](const Function& function) {
        return TargetTransformInfo(std::make_unique<KernelCosts>(function.getDataLayout()));
      });
    });
  }
  PassBuilder builder(machine, {}, std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  ModulePassManager passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline))
    return internalError(toString(std::move(error)));
  passes.run(module, modules);
  return {};
}

}  // namespace

ir::Pass llvmPasses(std::string name, std::string pipeline, TargetMachine* machine) {
  return {std::move(name), [pipeline = std::move(pipeline), machine](Module& module) {
            return run(module, pipeline, machine);
          }};
}

}  // namespace heddle::transform
