#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>

#include "ir/kernel_ir.h"
#include "ir/placement.h"
#include "transform/layout.h"
#include "transform/passes.h"

using namespace llvm;

namespace heddle::transform {
namespace {

uint64_t offsetOfElement(const Constant& value, unsigned index, const DataLayout& layout) {
  if (auto* structure = dyn_cast<StructType>(value.getType()))
    return layout.getStructLayout(structure)->getElementOffset(index);
  return index * layout.getTypeAllocSize(value.getAggregateElement(index)->getType());
}

/// Of all variables, each up to its last byte that is not zero.
constexpr uint64_t kMostInitialBytes = uint64_t{1} << 30;

uint64_t initialBytesOf(const Constant& value, const DataLayout& layout) {
  if (value.isNullValue() || isa<UndefValue>(value)) return 0;
  if (!isa<ConstantAggregate>(value)) return layout.getTypeStoreSize(value.getType());
  for (const unsigned i : reverse(seq(value.getNumOperands())))
    if (const uint64_t bytes = initialBytesOf(*value.getAggregateElement(i), layout))
      return offsetOfElement(value, i, layout) + bytes;
  return 0;
}

/// Writes a variable's initial value as bytes and relocations.
class Initialiser {
 public:
  Initialiser(const DataLayout& layout, abi::VariableInfo& variable,
              std::vector<uint64_t>& relocations)
      : layout_(layout), variable_(variable), relocations_(relocations) {}

  /// False if the value is not known before the module is loaded.
  bool write(const Constant& value, uint64_t offset) {
    if (value.isNullValue() || isa<UndefValue>(value)) return true;
    if (!isa<ConstantAggregate>(value)) {
      const uint64_t end = offset + layout_.getTypeStoreSize(value.getType());
      variable_.initialBytes.resize(std::max<uint64_t>(variable_.initialBytes.size(), end));
    }
    if (const auto* data = dyn_cast<ConstantDataSequential>(&value)) {
      copy(data->getRawDataValues(), variable_.initialBytes.data() + offset);
      return true;
    }
    if (value.getType()->isAggregateType() || value.getType()->isVectorTy())
      return writeElements(value, offset);
    if (const auto* integer = dyn_cast<ConstantInt>(&value))
      return writeBits(integer->getValue(), offset);
    if (const auto* real = dyn_cast<ConstantFP>(&value))
      return writeBits(real->getValue().bitcastToAPInt(), offset);
    return writeAddress(value, offset, 0);
  }

 private:
  bool writeElements(const Constant& value, uint64_t offset) {
    for (unsigned i = 0; const Constant* element = value.getAggregateElement(i); ++i)
      if (!write(*element, offset + offsetOfElement(value, i, layout_))) return false;
    return true;
  }

  bool writeBits(const APInt& bits, uint64_t offset) {
    StoreIntToMemory(bits, variable_.initialBytes.data() + offset,
                     divideCeil(bits.getBitWidth(), 8));
    return true;
  }

  bool writeAddress(const Constant& value, uint64_t offset, uint64_t addend) {
    if (layout_.getTypeSizeInBits(value.getType()) != 64) return false;
    if (const auto* number = dyn_cast<ConstantInt>(&value))
      return writeBits(number->getValue() + addend, offset);
    if (value.isNullValue()) return writeBits(APInt(64, addend), offset);
    if (const auto* target = dyn_cast<GlobalVariable>(&value)) {
      const std::optional<ir::Placement> placement = ir::placementOf(*target);
      if (!placement) return false;
      relocations_.push_back(variable_.offset + offset);
      return writeBits(APInt(64, placement->offset + addend), offset);
    }
    const auto* expression = dyn_cast<ConstantExpr>(&value);
    if (!expression) return false;
    APInt step(64, 0);
    if (const auto* element = dyn_cast<GEPOperator>(expression)) {
      if (!element->accumulateConstantOffset(layout_, step)) return false;
    } else if (expression->getOpcode() == Instruction::Add &&
               isa<ConstantInt>(expression->getOperand(1))) {
      step = expression->getOperand(1)->getUniqueInteger();
    } else if (!expression->isCast()) {
      return false;
    }
    return writeAddress(*expression->getOperand(0), offset, addend + step.getZExtValue());
  }

  const DataLayout& layout_;
  abi::VariableInfo& variable_;
  std::vector<uint64_t>& relocations_;
};

abi::VariableKind kindOf(const GlobalVariable& variable) {
  if (variable.hasAttribute(ir::kManagedAttribute)) return abi::VariableKind::Managed;
  return variable.getAddressSpace() == ir::kConstant ? abi::VariableKind::Constant
                                                     : abi::VariableKind::Global;
}

Result<abi::ModuleInfo> describePlaced(Module& module, uint64_t dataBytes) {
  abi::ModuleInfo info{.dataBytes = dataBytes};
  uint64_t initialBytes = 0;
  for (const GlobalVariable& variable : module.globals()) {
    if (!ir::placementOf(variable)) continue;
    initialBytes += initialBytesOf(*variable.getInitializer(), module.getDataLayout());
    if (initialBytes > kMostInitialBytes)
      return unsupported("more than 1 GiB of initial values in a module, at device variable '" +
                         demangle(variable.getName()) + "'");
    info.dataAlignment = std::max(info.dataAlignment, variable.getAlign().valueOrOne().value());
    Result<abi::VariableInfo> described = describeVariable(variable, info.relocations);
    HEDDLE_TRY(described);
    info.variables.push_back(std::move(*described));
  }
  for (Function& kernel : make_filter_range(module, ir::isKernel))
    info.kernels.emplace_back(describeKernel(kernel)).address =
        addressNumberOf(kernel)->getZExtValue();
  return info;
}

}  // namespace

Result<abi::VariableInfo> describeVariable(const GlobalVariable& variable,
                                           std::vector<uint64_t>& relocations) {
  const DataLayout& layout = variable.getDataLayout();
  abi::VariableInfo described = {variable.getName().str(), kindOf(variable),
                                 ir::placementOf(variable).value_or(ir::Placement{}).offset,
                                 layout.getTypeAllocSize(variable.getValueType())};
  if (!Initialiser(layout, described, relocations).write(*variable.getInitializer(), 0))
    return unsupported("the initial value of device variable '" + demangle(described.name) +
                       "': it holds an address that is not known when the module is loaded");
  return described;
}

Result<abi::ModuleInfo> describeModule(Module& module) {
  lowerIndirectCalls(module);
  return describePlaced(module, placeDataSegment(module));
}

Result<abi::ModuleInfo> describeSpreadModule(Module& module) {
  lowerIndirectCalls(module);
  placeDataSegment(module);
  spreadDataSegment(module);
  return describePlaced(module, placeDataSegment(module));
}

}  // namespace heddle::transform
