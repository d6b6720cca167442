// The PTX target's own passes. Each is in the file of its name; nvptx_target.cpp has their order.
#pragma once

#include <llvm/IR/Module.h>

#include "abi/target.h"

namespace heddle::target::nvptx {

/// The first architecture whose lanes make progress independently, and that has a memory model.
inline constexpr unsigned kVolta = 700;

/// Fails at the first thing that the target's architecture or PTX version lacks.
Result<> checkFeatures(llvm::Module& module, const abi::Target& target);

/// Fails at variables that PTX cannot hold.
Result<> checkVariables(llvm::Module& module, const abi::Target& target);

/// Fails at a write that can only be to constant memory.
Result<> checkWrites(llvm::Function& function);

/// The first PTX version in which a kernel may have more than 4 KiB of arguments.
inline constexpr unsigned kLargeArgumentsVersion = 81;
bool hasLargeArguments(llvm::Function& function);

/// Says what Kernel IR says of names, launch bounds, managed variables and lines as NVPTX wants it.
Result<> lowerConventions(llvm::Module& module);

/// Turns operations into NVVM's intrinsics, and into calls that the driver defines.
void lowerOperations(llvm::Module& module, const abi::Target& target);

/// Turns the order of atomics into fences where LLVM would drop it or fail on it.
void lowerMemoryOrder(llvm::Function& function, const abi::Target& target);

/// Uses the conversions that saturate by themselves.
void optConversions(llvm::Function& function);

inline constexpr uint64_t kMostConstantBytes = 64 * 1024;

/// Whether PTX can spell the name.
bool isIdentifier(llvm::StringRef name);

}  // namespace heddle::target::nvptx
