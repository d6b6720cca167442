#include "target/nvptx/nvptx_target.h"

#include <mutex>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>

#include "target/back_end.h"
#include "target/check_lockstep.h"
#include "target/lower_library_arithmetic.h"
#include "target/nvptx/passes.h"
#include "target/nvptx/versions.h"
#include "transform/llvm_passes.h"
#include "transform/passes.h"

using namespace llvm;

namespace heddle::target::nvptx {
namespace {

std::unique_ptr<TargetMachine> createMachine(const abi::Target& target) {
  static std::mutex oneAtATime;
  const std::lock_guard lock(oneAtATime);
  // LLVM takes this choice only from a global, which it reads when it makes a machine.
  static_cast<cl::opt<bool>*>(cl::getRegisteredOptions()["nvptx-short-ptr"])
      ->setValue(target.shortPointers);
  return createGpuMachine(
      Triple(target.pointerBits == 32 ? "nvptx-nvidia-cuda" : "nvptx64-nvidia-cuda"),
      target.processor(), "+ptx" + utostr(target.ptxVersion));
}

std::vector<ir::Pass> passesFor(const abi::Target& target, TargetMachine& machine) {
  return {
      ir::functionPass("lower-grid-wait", transform::lowerGridWait),
      {"check-features", [&](Module& module) { return checkFeatures(module, target); }},
      {"check-lockstep",
       [&](Module& module) {
         return target.version < kVolta ? checkLockstep(module) : Result<>();
       }},
      {"lower-conventions", lowerConventions},
      ir::modulePass("adopt-machine",
                     [&](Module& module) {
                       module.setTargetTriple(machine.getTargetTriple());
                       module.setDataLayout(machine.createDataLayout());
                     }),
      // %warpid names the hardware's slot, and may change.
      ir::functionPass("lower-warp-id", transform::lowerWarpId),
      // Before the optimiser, which knows the ranges and effects of NVVM's intrinsics.
      ir::modulePass("lower-operations", [&](Module& module) { lowerOperations(module, target); }),
      transform::llvmPasses("opt-all", "default<O3>", &machine),
      // After it, when only the variables in use are left.
      {"check-variables", [&](Module& module) { return checkVariables(module, target); }},
      ir::checkedFunctionPass("check-writes", checkWrites),
      ir::checkedFunctionPass("lower-library-arithmetic", lowerLibraryArithmetic),
      // After it, since it reasons better about the general forms.
      ir::functionPass("opt-conversions", optConversions),
      ir::functionPass("lower-memory-order",
                       [&](Function& function) { lowerMemoryOrder(function, target); }),
  };
}

/// LLVM escapes a quote in a file's name with a backslash, where ptxas takes only octal.
std::string escapeFileNames(StringRef ptx) {
  std::string text;
  for (StringRef line : split(ptx.rtrim(), '\n')) {
    if (line.starts_with("\t.file\t")) {
      for (; line.contains('\\'); line = line.drop_front()) {
        text += line.take_front(line.find('\\') + 1);
        line = line.split('\\').second;
        text += line[0] == '"' ? "042" : line[0] == '\\' ? "134" : line.take_front();
      }
    }
    (text += line) += '\n';
  }
  return text;
}

}  // namespace

Result<std::string> writePtx(Module& module, abi::Target target) {
  const Result<unsigned> version = choosePtxVersion(target);
  HEDDLE_TRY(version);
  const bool isRaised = target.ptxVersion == 0 && any_of(module, hasLargeArguments);
  target.ptxVersion = isRaised ? std::max(*version, kLargeArgumentsVersion) : *version;
  const std::unique_ptr<TargetMachine> machine = createMachine(target);
  HEDDLE_TRY(ir::runPasses(module, passesFor(target, *machine)));
  const Result<std::string> ptx = runBackEnd(module, *machine, CodeGenFileType::AssemblyFile);
  HEDDLE_TRY(ptx);
  return escapeFileNames(*ptx);
}

}  // namespace heddle::target::nvptx
