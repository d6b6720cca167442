// The steps of importModule. Each is in the file of its name.
#pragma once

#include <llvm/IR/Module.h>

#include "support/result.h"

namespace heddle::frontend {

/// Brings the layout, linkage, aliases, annotations and attributes to Kernel IR's conventions.
Result<> importConventions(llvm::Module& module);

/// Turns llvm.nvvm.* into operations or inline PTX, and marks the rest as unsupported.
void importNvvm(llvm::Module& module);

/// Gives a body to each call of CUDA's runtime API that a kernel may make.
void importDeviceRuntime(llvm::Module& module);

/// Turns calls such as `malloc` into operations, and math that a target would leave to the
/// C library into calls to the device library.
void importLibraryCalls(llvm::Module& module);

/// Makes each refusal a failed assertion. Unoptimised code keeps branches that can never be taken,
/// and libraries mention in those what Heddle lacks.
void deferRefusals(llvm::Function& function);

/// Adds the device library's functions that the module calls and does not define.
Result<> linkDeviceLibrary(llvm::Module& module);

}  // namespace heddle::frontend
