#include "compiler/split_module.h"

#include <mutex>

#include "compiler/fingerprint.h"
#include "compiler/generate_code.h"
#include "compiler/image.h"
#include "compiler/parse_llvm.h"
#include "compiler/units.h"
#include "ir/kernel_ir.h"
#include "ir/line_tables.h"
#include "target/nvptx/link.h"
#include "transform/copy_objects.h"

using namespace llvm;

namespace heddle::compiler {
namespace {

class Splitter {
 public:
  Splitter(Module& module, const abi::Target& target)
      : module_(module), target_(target), variables_(variablesOfUnit(module)) {}

  Unit variables() { return unitOf(variables_.getArrayRef()); }
  Unit kernel(Function& kernel) { return unitOf(&kernel); }

 private:
  std::unique_ptr<Module> copy(ArrayRef<GlobalObject*> roots) const {
    std::unique_ptr<Module> part = transform::copyObjects(module_, roots);
    if (none_of(*part, ir::isKernel)) return part;
    forgetInitialValues(*part);
    // Clang numbers strings through the whole file.
    for (GlobalVariable& variable : part->globals())
      if (isLiteral(variable) && target::nvptx::goesByValue(variable) &&
          !variables_.contains(module_.getNamedGlobal(variable.getName())))
        variable.setName("heddle.literal");
    return part;
  }

  Unit unitOf(ArrayRef<GlobalObject*> roots) {
    const std::unique_ptr<Module> part = copy(roots);
    Unit unit;
    for (const GlobalVariable& variable : part->globals())
      unit.variables.emplace_back(variable.getName());
    Fingerprint fingerprint = takeFingerprint(*part);
    unit.key = fingerprint.code;
    // Only PTX has lines in it.
    if (target_.family == abi::TargetFamily::Cuda) {
      unit.key = unit.key.with(fingerprint.places);
      unit.lines = std::move(fingerprint.lines);
    }
    unit.load = [this, roots = roots.vec()](LLVMContext& context) {
      std::unique_lock lock(mutex_);
      const std::string bitcode = writeKernelIrBitcode(*copy(roots));
      lock.unlock();
      return parseLlvm({bitcode, target_.name()}, context);
    };
    return unit;
  }

  Module& module_;
  const abi::Target& target_;
  SetVector<GlobalObject*> variables_;
  std::mutex mutex_;  ///< A context serves one thread at a time.
};

}  // namespace

Result<std::string> generateIncrementally(Module& kernelIr, const abi::Target& target) {
  if (target.isKernelIr()) return generateCode(kernelIr, target);
  HEDDLE_TRY(prepareFor(kernelIr, target));
  if (!linksUnits(target) || count_if(kernelIr, ir::isKernel) < 2 ||
      takesFunctionAddresses(kernelIr)) {
    const std::string bitcode = writeKernelIrBitcode(kernelIr);
    const auto load = [&](LLVMContext& context) {
      return parseLlvm({bitcode, target.name()}, context);
    };
    return compileUnit({Digest::of(bitcode), load}, target);
  }
  ir::keepOnlyLineTables(kernelIr);
  // Units find each other's variables by name.
  for (GlobalVariable& variable : kernelIr.globals())
    if (!variable.hasName()) variable.setName("heddle.unnamed");
  Splitter splitter(kernelIr, target);
  std::vector<Unit> kernels;
  for (Function& kernel : make_filter_range(kernelIr, ir::isKernel))
    kernels.push_back(splitter.kernel(kernel));
  return linkUnits(splitter.variables(), kernels, target);
}

}  // namespace heddle::compiler
