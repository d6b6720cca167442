#include "transform/layout.h"

#include <llvm/IR/Constants.h>

#include "abi/cpu_kernel.h"
#include "analysis/reachable.h"
#include "ir/kernel_ir.h"
#include "ir/placement.h"
#include "transform/cache_line.h"

using namespace llvm;

namespace heddle::transform {
namespace {

using ir::Base;

/// With the most dynamic shared memory that a launch may ask for, this still fits the window.
constexpr uint64_t kMostStaticSharedBytes = abi::kSharedWindowBytes - 164 * 1024;

uint64_t sizeOf(const GlobalVariable& variable) {
  return variable.getDataLayout().getTypeAllocSize(variable.getValueType());
}

Align alignmentOf(const GlobalVariable& variable) {
  return variable.getDataLayout().getValueOrABITypeAlignment(variable.getAlign(),
                                                             variable.getValueType());
}

/// Appends the variable. An array starts a cache line, so that a vector of it spans no extra one.
void append(GlobalVariable& variable, Base base, uint64_t& end) {
  Align alignment = alignmentOf(variable);
  if (sizeOf(variable) >= 2 * kCacheLineBytes)
    alignment = std::max(alignment, Align(kCacheLineBytes));
  variable.setAlignment(alignment);
  ir::place(variable, {base, alignTo(end, alignment)});
  end = alignTo(end, alignment) + sizeOf(variable);
}

bool isStaticShared(const GlobalVariable& variable) {
  return variable.getAddressSpace() == ir::kShared && !variable.isDeclaration();
}

bool mayLieInSegment(const GlobalVariable& variable) {
  return variable.getAddressSpace() != ir::kShared && !variable.isDeclaration();
}

/// A constant that the host cannot name may be copied into each kernel, unless an initialiser ties
/// it to a variable that may not.
SetVector<GlobalObject*> segmentMembers(Module& module) {
  SmallVector<GlobalObject*> roots;
  for (GlobalVariable& variable : module.globals())
    if (mayLieInSegment(variable) && !(variable.isConstant() && variable.isDiscardableIfUnused()))
      roots.push_back(&variable);
  SetVector<User*> naming(roots.begin(), roots.end());
  for (size_t next = 0; next < naming.size(); ++next) {
    for (User* user : naming[next]->users()) {
      if (!isa<Constant>(user) || !naming.insert(user)) continue;
      if (auto* variable = dyn_cast<GlobalVariable>(user)) roots.push_back(variable);
    }
  }
  return analysis::reachableFrom(roots);
}

}  // namespace

Type* storedType(const Argument& parameter) {
  Type* pointee = parameter.getPointeeInMemoryValueType();
  return pointee ? pointee : parameter.getType();
}

abi::KernelInfo describeKernel(Function& kernel) {
  const DataLayout& layout = kernel.getDataLayout();
  abi::KernelInfo info{.name = kernel.getName().str()};
  for (const Argument& parameter : kernel.args()) {
    Type* type = storedType(parameter);
    // On a plain pointer, `align` speaks of what it points to.
    const MaybeAlign stated = type == parameter.getType() && !parameter.hasByValAttr()
                                  ? parameter.getParamStackAlign()
                                  : parameter.getParamAlign();
    const uint32_t offset =
        alignTo(info.argumentBytes, layout.getValueOrABITypeAlignment(stated, type));
    const uint32_t size = layout.getTypeAllocSize(type);
    info.parameters.push_back({offset, size});
    info.argumentBytes = offset + size;
  }
  uint64_t sharedBytes = 0;
  for (const GlobalObject* object : analysis::reachableFrom({&kernel}))
    if (const auto* variable = dyn_cast<GlobalVariable>(object);
        variable && isStaticShared(*variable))
      sharedBytes = alignTo(sharedBytes, alignmentOf(*variable)) + sizeOf(*variable);
  info.staticSharedBytes = std::min<uint64_t>(sharedBytes, UINT32_MAX);
  info.maxBlockThreads = std::min<uint64_t>(
      kernel.getFnAttributeAsParsedInteger(ir::kMaxThreadsAttribute, abi::kMaxBlockThreads),
      abi::kMaxBlockThreads);
  return info;
}

uint64_t placeDataSegment(Module& module) {
  const SetVector<GlobalObject*> members = segmentMembers(module);
  uint64_t end = 0;
  for (GlobalVariable& variable : module.globals()) {
    if (!members.contains(&variable) || !mayLieInSegment(variable)) continue;
    uint64_t own = ir::placementOf(variable).value_or(ir::Placement{Base::Data, end}).offset;
    append(variable, Base::Data, own);
    end = std::max(end, own);
  }
  return end;
}

void spreadDataSegment(Module& module) {
  for (GlobalVariable& variable : module.globals())
    if (const auto placed = ir::placementOf(variable); placed && placed->base == Base::Data)
      ir::place(variable, {Base::Data, placed->offset * abi::kCheckedSpread});
}

Result<> placeSharedMemory(Module& module) {
  uint64_t end = 0;
  SmallVector<GlobalVariable*> dynamic;
  Align dynamicAlignment(kCacheLineBytes);
  for (GlobalVariable& variable : module.globals()) {
    if (isStaticShared(variable)) {
      append(variable, Base::Shared, end);
    } else if (variable.getAddressSpace() == ir::kShared) {
      dynamic.push_back(&variable);
      dynamicAlignment = std::max(dynamicAlignment, alignmentOf(variable));
    }
  }
  if (end > kMostStaticSharedBytes)
    return badInput("the kernel's static shared memory, " + std::to_string(end) +
                    " bytes, is more than a block may have");
  if (dynamic.empty()) return {};
  // All of them name the same memory, so the optimiser must see one variable.
  for (GlobalVariable* other : drop_begin(dynamic)) {
    dynamic.front()->copyMetadata(other, 0);
    other->replaceAllUsesWith(dynamic.front());
    other->eraseFromParent();
  }
  dynamic.front()->setAlignment(dynamicAlignment);
  ir::place(*dynamic.front(), {Base::Shared, alignTo(end, dynamicAlignment)});
  return {};
}

}  // namespace heddle::transform
