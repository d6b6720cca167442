// Where a kernel's arguments, its shared variables and its module's variables lie in memory.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/module_info.h"
#include "support/result.h"

namespace heddle::transform {

/// The type that a parameter has in the argument block.
llvm::Type* storedType(const llvm::Argument& parameter);

abi::KernelInfo describeKernel(llvm::Function& kernel);

/// Places the variables that the module's kernels share, and returns the size of their segment.
/// The result depends only on those variables, and not on which kernels the module holds.
uint64_t placeDataSegment(llvm::Module& module);

/// Multiplies the offsets in the data segment by abi::kCheckedSpread, and so needs no knowledge of
/// the variables that the module lacks.
void spreadDataSegment(llvm::Module& module);

/// Places the static shared variables of a module with one kernel, and dynamic memory after them.
Result<> placeSharedMemory(llvm::Module& module);

/// A placed variable. The offsets of the pointers in it are added to `relocations`.
Result<abi::VariableInfo> describeVariable(const llvm::GlobalVariable& variable,
                                           std::vector<uint64_t>& relocations);

/// The module's kernels, and its variables as every kernel made from it expects them. It consumes
/// the module.
Result<abi::ModuleInfo> describeModule(llvm::Module& module);
/// The same, for kernels whose data segment is spread.
Result<abi::ModuleInfo> describeSpreadModule(llvm::Module& module);

}  // namespace heddle::transform
