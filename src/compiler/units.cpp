#include "compiler/units.h"

#include <cstring>

#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "analysis/reachable.h"
#include "compiler/compiler_thread.h"
#include "compiler/generate_code.h"
#include "ir/kernel_ir.h"
#include "ir/placement.h"
#include "support/log.h"
#include "support/progress.h"
#include "target/nvptx/link.h"
#include "target/spirv/prebuilt/link.h"
#include "transform/layout.h"

using namespace llvm;

namespace heddle::compiler {
namespace {

namespace nvptx = target::nvptx;
namespace spirv = target::spirv;

/// The offsets of the variables that the kernels share, by name.
using Offsets = StringMap<uint64_t>;
using Bind = function_ref<void(Module&)>;

StringRef bytesOf(ArrayRef<unsigned> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(unsigned)};
}

Digest keyFor(const Unit& unit, const abi::Target& target) {
  return unit.key.with(target.name())
      .with(target.pointerBits)
      .with(target.shortPointers)
      .with(target.ptxVersion);
}

struct Code {
  std::string bytes;
  std::map<unsigned, unsigned> movedLines;
};

/// An entry in the cache holds the lines that the unit had when it was compiled, and then the code.
Result<Code> findOrCompile(const Unit& unit, const Digest& key, const abi::Target& target,
                           Bind bind) {
  const Result<std::string> entry = findOrMakeCode(key, [&]() -> Result<std::string> {
    LLVMContext context;
    const Result<std::unique_ptr<Module>> module = unit.load(context);
    HEDDLE_TRY(module);
    for (const Function& kernel : make_filter_range(**module, ir::isKernel))
      log("compile", "generating ", target.name(), " code for ", kernel.getName().str());
    bind(**module);
    const Result<std::string> code = generateCode(**module, target);
    HEDDLE_TRY(code);
    return bytesOf(unit.lines).str() + *code;
  });
  HEDDLE_TRY(entry);
  Code code = {entry->substr(bytesOf(unit.lines).size())};
  for (const auto [index, line] : enumerate(unit.lines)) {
    unsigned old = 0;
    std::memcpy(&old, entry->data() + index * sizeof old, sizeof old);
    if (old != line) code.movedLines.emplace(old, line);
  }
  return code;
}

/// What differs between the targets.
struct PtxLinking {
  using Object = nvptx::Object;
  static constexpr bool kKnowsOffsets = false;

  static void bindVariable(GlobalVariable& variable, uint64_t /*offset*/) {
    nvptx::nameSharedVariable(variable);
    variable.setLinkage(GlobalValue::AvailableExternallyLinkage);
  }
  static void separate(Module& part) { nvptx::separateNames(part); }
  static Result<Object> read(const Code& code) {
    return nvptx::readObject(code.bytes, code.movedLines);
  }
};

struct SpirvLinking {
  using Object = spirv::Object;
  static constexpr bool kKnowsOffsets = true;

  static void bindVariable(GlobalVariable& variable, uint64_t offset) {
    variable.setLinkage(GlobalValue::WeakODRLinkage);
    ir::place(variable, {ir::Base::Data, offset});
  }
  static void separate(Module& /*part*/) {}
  static Result<Object> read(const Code& code) { return spirv::readObject(code.bytes); }
};

template <class Linking>
using Objects = std::vector<std::shared_ptr<const typename Linking::Object>>;

template <class Linking>
auto objectOf(const Unit& unit, const Digest& key, const abi::Target& target, Bind bind) {
  using Object = Linking::Object;
  return remembered<Object>(key.with(bytesOf(unit.lines)), [&]() -> Result<Object> {
    const Result<Code> code = findOrCompile(unit, key, target, bind);
    HEDDLE_TRY(code);
    return Linking::read(*code);
  });
}

template <class Linking>
auto kernelObject(const Unit& kernel, const Offsets& offsets, const abi::Target& target) {
  Digest key = keyFor(kernel, target).with("kernel");
  for (const std::string& name : kernel.variables)
    key = key.with(offsets.contains(name)).with(Linking::kKnowsOffsets ? offsets.lookup(name) : 0);
  return objectOf<Linking>(kernel, key, target, [&](Module& module) {
    for (GlobalVariable& variable : module.globals())
      if (const auto found = offsets.find(variable.getName()); found != offsets.end())
        Linking::bindVariable(variable, found->second);
    Linking::separate(module);
  });
}

template <class Linking>
Result<Objects<Linking>> kernelObjects(ArrayRef<Unit> kernels, const Offsets& offsets,
                                       const abi::Target& target) {
  ProgressStep progress(target.name() + " kernel", kernels.size());
  Objects<Linking> objects(kernels.size());
  HEDDLE_TRY(forEachInParallel(kernels.size(), [&](size_t index) -> Result<> {
    const auto object = kernelObject<Linking>(kernels[index], offsets, target);
    HEDDLE_TRY(object);
    objects[index] = *object;
    progress.advance();
    return {};
  }));
  return objects;
}

template <class Object>
std::vector<const Object*> pointersTo(const std::vector<std::shared_ptr<const Object>>& objects) {
  std::vector<const Object*> pointers;
  append_range(pointers, map_range(objects, [](const auto& object) { return object.get(); }));
  return pointers;
}

Result<Offsets> offsetsIn(Module& variables) {
  transform::placeDataSegment(variables);
  Offsets offsets;
  for (const GlobalVariable& variable : variables.globals())
    if (const auto placement = ir::placementOf(variable))
      offsets[variable.getName()] = placement->offset;
  return offsets;
}

Result<std::string> linkSpirv(const Unit& variables, ArrayRef<Unit> kernels, const Offsets& offsets,
                              const abi::Target& target) {
  const auto objects = kernelObjects<SpirvLinking>(kernels, offsets, target);
  HEDDLE_TRY(objects);
  const auto segment = factsOf(variables, transform::describeModule);
  if (!segment) return namingTarget(segment.error(), target);
  return spirv::link(pointersTo(*objects), **segment);
}

/// The variables' unit defines them, and the kernels' only declare them.
Result<std::string> linkPtx(const Unit& variables, ArrayRef<Unit> kernels, const Offsets& offsets,
                            const abi::Target& target) {
  Result<Objects<PtxLinking>> objects = kernelObjects<PtxLinking>(kernels, offsets, target);
  HEDDLE_TRY(objects);
  if (!offsets.empty()) {
    const auto definitions = objectOf<PtxLinking>(
        variables, keyFor(variables, target).with("variables"), target, [&](Module& module) {
          SmallVector<GlobalValue*> shared;
          for (GlobalVariable& variable : module.globals()) {
            if (!offsets.contains(variable.getName())) continue;
            nvptx::nameSharedVariable(variable);
            shared.push_back(&variable);
          }
          appendToCompilerUsed(module, shared);
        });
    HEDDLE_TRY(definitions);
    objects->insert(objects->begin(), *definitions);
  }
  Result<std::string> text = nvptx::link(pointersTo(*objects));
  if (!text) return namingTarget(text.error(), target);
  return text;
}

}  // namespace

bool linksUnits(const abi::Target& target) {
  return !target.isKernelIr() && target.family != abi::TargetFamily::AmdGpu;
}

bool takesFunctionAddresses(const Module& module) {
  return any_of(module, [](const Function& function) {
    function.removeDeadConstantUsers();
    return ir::isKernel(function) ? !function.use_empty()
                                  : !all_of(function.uses(), analysis::isCallee);
  });
}

bool isLiteral(const GlobalVariable& variable) {
  return variable.hasLocalLinkage() && variable.isConstant() &&
         !variable.getInitializer()->needsRelocation();
}

SetVector<GlobalObject*> variablesOfUnit(Module& module) {
  std::vector<GlobalObject*> roots;
  for (GlobalVariable& variable : module.globals())
    if (variable.hasInitializer() && variable.getAddressSpace() != ir::kShared &&
        !isLiteral(variable))
      roots.push_back(&variable);
  return analysis::reachableFrom(roots);
}

void forgetInitialValues(Module& module) {
  for (GlobalVariable& variable : module.globals())
    if (variable.hasInitializer() && !variable.isConstant() &&
        variable.getAddressSpace() != ir::kShared)
      variable.setInitializer(Constant::getNullValue(variable.getValueType()));
}

Result<std::string> compileUnit(const Unit& whole, const abi::Target& target) {
  Result<Code> code = findOrCompile(whole, keyFor(whole, target), target, [](Module& /*all*/) {});
  HEDDLE_TRY(code);
  return std::move(code->bytes);
}

Result<std::string> linkUnits(const Unit& variables, ArrayRef<Unit> kernels,
                              const abi::Target& target) {
  const auto offsets = factsOf(variables, offsetsIn);
  HEDDLE_TRY(offsets);
  const auto link = target.family == abi::TargetFamily::Cuda ? linkPtx : linkSpirv;
  return link(variables, kernels, **offsets, target);
}

}  // namespace heddle::compiler
