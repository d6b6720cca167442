// The processor that code is made for, and the last step from IR to a loadable file.
#pragma once

#include <memory>
#include <string>

#include <llvm/Target/TargetMachine.h>

#include "abi/cpu_kernel.h"
#include "support/result.h"

namespace heddle::target::cpu {

Result<std::unique_ptr<llvm::TargetMachine>> createMachine(const abi::CpuKernelRequest& request);

bool hasAvx512(const llvm::TargetMachine& machine);
bool hasAvx2(const llvm::TargetMachine& machine);
/// Whether prefetch instructions slow a plain stream, as they do by a tenth on AMD's Zen 4.
bool streamsBestUnaided(const llvm::TargetMachine& machine);

/// Gives every function the attributes that code for `machine` needs.
void adoptMachine(llvm::Module& module, const llvm::TargetMachine& machine);

Result<std::string> emitObject(llvm::Module& module, llvm::TargetMachine& machine);
Result<std::string> emitSharedObject(llvm::Module& module, llvm::TargetMachine& machine);

}  // namespace heddle::target::cpu
