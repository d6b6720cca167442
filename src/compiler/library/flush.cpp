#include "compiler/library/flush.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Linker/Linker.h>

#include "compiler/code_cache.h"
#include "compiler/generate_code.h"
#include "compiler/library/declare.h"
#include "compiler/parse_llvm.h"
#include "compiler/signatures.h"
#include "compiler/units.h"
#include "frontend/llvm/adapt_calls.h"
#include "ir/diagnostic_collector.h"
#include "ir/kernel_ir.h"
#include "target/nvptx/passes.h"
#include "transform/copy_objects.h"

using namespace llvm;

namespace heddle::compiler {
namespace {

using abi::Declaration;
using Kind = Declaration::Kind;
using Declarations = SetVector<const Declaration*, std::vector<const Declaration*>>;

/// What a kernel or a variable is called in the image. The library lets no name have a space.
std::string finalNameOf(const Declaration& declaration) {
  return declaration.exports.empty() ? declaration.name + " (hidden)" : declaration.exports.front();
}

uint64_t sizeOf(Type* type, const GlobalObject& user) {
  return type && type->isSized() ? user.getDataLayout().getTypeAllocSize(type) : uint64_t{0};
}

/// Structures have other names in each declaration, so they are compared by size.
bool takeTheSame(const Function& a, const Function& b) {
  const auto agree = [&](Type* x, Type* y) {
    return x == y || (x->isStructTy() && y->isStructTy() && sizeOf(x, a) == sizeOf(y, b));
  };
  return equal(a.getFunctionType()->subtypes(), b.getFunctionType()->subtypes(), agree) &&
         equal(a.args(), b.args(), [&](const Argument& x, const Argument& y) {
           return sizeOf(x.getPointeeInMemoryValueType(), a) ==
                  sizeOf(y.getPointeeInMemoryValueType(), b);
         });
}

/// LLVM's linker joins a function and a variable, and uses of any type.
Result<> checkUse(const GlobalObject& use, const GlobalObject& definition, bool isUntyped) {
  const std::string name = "'" + use.getName().str() + "'";
  if (isa<Function>(use) != isa<Function>(definition))
    return badInput(name + " is used both as a function and as a variable");
  // Constant memory is part of global memory, and a `const` variable is there once it has a value.
  if ((use.getAddressSpace() == ir::kShared) != (definition.getAddressSpace() == ir::kShared))
    return badInput(name + " is used in another address space than it has");
  if (isa<GlobalVariable>(use)) {
    if (sizeOf(use.getValueType(), use) <= sizeOf(definition.getValueType(), definition)) return {};
    return badInput(name + " is used as a larger variable than it is");
  }
  if (isUntyped || takeTheSame(cast<Function>(use), cast<Function>(definition))) return {};
  const auto* call = use.use_empty() ? nullptr : dyn_cast<Instruction>(use.user_back());
  return badInput("device function " + name + " is called with other types than it takes",
                  call ? ir::placeOf(*call) : "");
}

Result<std::unique_ptr<Module>> link(const Declarations& declarations, LLVMContext& context) {
  const bool isUntyped = any_of(declarations, [](const auto* one) { return one->isUntyped; });
  std::vector<std::unique_ptr<Module>> parts;
  StringMap<const GlobalObject*> definitions;
  for (const Declaration* declaration : declarations) {
    Result<std::unique_ptr<Module>> part =
        parseLlvm({declaration->bitcode, declaration->name}, context);
    HEDDLE_TRY(part);
    definitions[declaration->name] = cast<GlobalObject>((*part)->getNamedValue(declaration->name));
    parts.push_back(std::move(*part));
  }
  for (const auto& [declaration, part] : zip(declarations, parts))
    for (const std::string& name : declaration->references)
      HEDDLE_TRY(
          checkUse(*cast<GlobalObject>(part->getNamedValue(name)), *definitions[name], isUntyped));

  auto whole = std::make_unique<Module>("module", context);
  whole->setTargetTriple(Triple(ir::kTriple));
  whole->setDataLayout(ir::kDataLayout);
  const ir::DiagnosticCollector diagnostics(context);
  Linker linker(*whole);
  for (std::unique_ptr<Module>& part : parts) linker.linkInModule(std::move(part));
  HEDDLE_TRY(diagnostics.result(""));
  frontend::adaptCalls(*whole);
  return whole;
}

/// Gives each object its final name, and a kernel a copy for each further one.
void applyExports(const Declarations& declarations, Module& module) {
  const auto objects = map_to_vector(declarations, [&](const Declaration* declaration) {
    return module.getNamedValue(declaration->name);
  });
  for (const auto& [declaration, object] : zip(declarations, objects))
    if (declaration->kind != Kind::Function) object->setName("");
  const auto claim = [&](GlobalValue* object, const std::string& name) {
    if (GlobalValue* function = module.getNamedValue(name)) function->setName(name + " (hidden)");
    object->setName(name);
  };
  for (const auto& [declaration, object] : zip(declarations, objects)) {
    if (declaration->exports.empty()) object->setLinkage(GlobalValue::InternalLinkage);
    if (declaration->kind == Kind::Function) continue;
    claim(object, finalNameOf(*declaration));
    for (size_t index = 1; index < declaration->exports.size(); ++index) {
      ValueToValueMapTy unused;
      claim(CloneFunction(cast<Function>(object), unused), declaration->exports[index]);
    }
  }
}

class Program {
 public:
  explicit Program(ArrayRef<Declaration> declarations) : all_(declarations) {
    for (const Declaration& declaration : declarations) byName_[declaration.name] = &declaration;
  }

  /// Finds the units.
  Result<> divide() {
    Declarations exported;
    for (const Declaration& declaration : all_)
      if (!declaration.exports.empty()) exported.insert(&declaration);
    HEDDLE_TRY(close(exported));
    whole_ = unitOf("whole", exported, keepAll);
    isDivisible_ = none_of(exported, [&](const Declaration* declaration) {
      return declaration->takesAddresses || any_of(declaration->references, [&](auto& name) {
               return byName_[name]->kind == Kind::Kernel;
             });
    });
    if (!isDivisible_) return {};

    Declarations stateful;
    for (const Declaration* declaration : exported) {
      if (declaration->hasState) stateful.insert(declaration);
      if (declaration->kind != Kind::Kernel) continue;
      Declarations reached;
      reached.insert(declaration);
      HEDDLE_TRY(close(reached));
      kernels_.push_back(unitOf("kernel", reached, keepKernels));
    }
    HEDDLE_TRY(close(stateful));
    variables_ = unitOf("variables", stateful, keepVariables);
    return {};
  }

  Result<std::string> generate(const abi::Target& target) const {
    if (isDivisible_ && !kernels_.empty() && linksUnits(target))
      return linkUnits(variables_, kernels_, target);
    if (!target.isKernelIr()) return compileUnit(whole_, target);
    LLVMContext context;
    const Result<std::unique_ptr<Module>> module = whole_.load(context);
    HEDDLE_TRY(module);
    return generateCode(**module, target);
  }

  Result<std::vector<abi::Signature>> signatures() const {
    using Signatures = std::vector<abi::Signature>;
    Signatures all;
    for (const Unit& unit : isDivisible_ ? ArrayRef(kernels_) : ArrayRef(whole_)) {
      const auto own = factsOf<Signatures>(
          unit, [](Module& module) -> Result<Signatures> { return signaturesIn(module); });
      HEDDLE_TRY(own);
      append_range(all, **own);
    }
    return all;
  }

 private:
  using Trim = void (*)(std::unique_ptr<Module>&);

  static void keepAll(std::unique_ptr<Module>& /*module*/) {}
  static void keepKernels(std::unique_ptr<Module>& module) { forgetInitialValues(*module); }
  static void keepVariables(std::unique_ptr<Module>& module) {
    module = transform::copyObjects(*module, variablesOfUnit(*module).getArrayRef());
  }

  /// Adds all that the declarations use.
  Result<> close(Declarations& declarations) const {
    for (size_t next = 0; next < declarations.size(); ++next) {
      const Declaration& user = *declarations[next];
      for (const std::string& name : user.references) {
        const Declaration* used = byName_.lookup(name);
        if (!used)
          return badInput("'" + user.name + "' uses '" + name + "', which the module lacks");
        declarations.insert(used);
      }
    }
    return {};
  }

  static Unit unitOf(StringRef role, const Declarations& declarations, Trim trim) {
    Unit unit = {Digest::of(role)};
    for (const Declaration* declaration : declarations) {
      unit.key = unit.key.with(declaration->digest).with(declaration->exports.size());
      for (const std::string& name : declaration->exports) unit.key = unit.key.with(name);
      for (const std::string& name : declaration->variables)
        unit.variables.push_back(name == declaration->name ? finalNameOf(*declaration) : name);
    }
    unit.load = [declarations, trim](LLVMContext& context) {
      Result<std::unique_ptr<Module>> module = link(declarations, context);
      if (!module) return module;
      applyExports(declarations, **module);
      trim(*module);
      return module;
    };
    return unit;
  }

  ArrayRef<Declaration> all_;
  StringMap<const Declaration*> byName_;
  bool isDivisible_ = false;
  Unit whole_;
  Unit variables_;
  std::vector<Unit> kernels_;
};

Result<> checkExports(ArrayRef<Declaration> declarations, ArrayRef<abi::Target> targets) {
  const bool hasPtx =
      is_contained(map_range(targets, std::mem_fn(&abi::Target::family)), abi::TargetFamily::Cuda);
  StringMap<StringRef> owners;
  for (const Declaration& declaration : declarations) {
    for (const std::string& name : declaration.exports) {
      if (const auto [known, isNew] = owners.try_emplace(name, declaration.name); !isNew)
        return badInput("both '" + known->second.str() + "' and '" + declaration.name +
                        "' are exported as '" + name + "'");
      HEDDLE_TRY(checkUnreserved(name));
      if (hasPtx && !target::nvptx::isIdentifier(name))
        return unsupported("the export '" + name + "', which PTX cannot spell");
    }
  }
  return {};
}

}  // namespace

Result<Flushed> flush(ArrayRef<Declaration> declarations, ArrayRef<abi::Target> targets) {
  HEDDLE_TRY(checkExports(declarations, targets));
  Program program(declarations);
  HEDDLE_TRY(program.divide());
  Result<std::vector<abi::Signature>> signatures = program.signatures();
  HEDDLE_TRY(signatures);
  Flushed flushed = {.kernels = std::move(*signatures)};
  for (const abi::Target& target : targets) {
    Result<std::string> code = program.generate(target);
    HEDDLE_TRY(code);
    flushed.images.push_back({target, std::move(*code)});
  }
  return flushed;
}

}  // namespace heddle::compiler
