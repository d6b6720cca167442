// The passes that a shader needs beyond those of every flavour. Each is in the file of its name.
#pragma once

#include "ir/pass_runner.h"
#include "target/spirv/lower/plan.h"
#include "target/spirv/shader/plan.h"

namespace heddle::target::spirv {

/// All passes, from a module of Kernel IR to one function that ShaderWriter can print.
std::vector<ir::Pass> shaderPasses(KernelPlan& kernel, ShaderPlan& plan);

/// Makes the launch's block the push constants, or else what they point to.
void bindLaunch(llvm::Function& entry, KernelPlan& kernel, ShaderPlan& plan);

/// Finds the kernel's pointer arguments. Fails at what needs a host that knows Heddle.
Result<> planBuffers(llvm::Module& module, const KernelPlan& kernel, ShaderPlan& plan);
/// Makes them storage buffers, and the other arguments a uniform one. Fails at a raw address.
Result<> bindBuffers(llvm::Function& entry, const KernelPlan& kernel, ShaderPlan& plan);

/// Lays out shared and local memory, and turns pointers into integers.
Result<> lowerPointers(llvm::Function& function, ShaderPlan& plan);

/// Gives each of an invocation's lanes its own local memory. It is in deal_lanes.cpp.
void lowerSeats(llvm::Function& function, ShaderPlan& plan);
/// Turns a linearised function into one that a sub-group runs for a whole warp.
void dealLanes(llvm::Function& function, unsigned subGroupSize);

/// Leaves, outside of global memory, only accesses to whole cells.
void lowerCells(llvm::Function& function, ShaderPlan& plan);

/// Marks short loops of arithmetic, which count to a constant, for LLVM to unroll.
void optUnrollArithmetic(llvm::Function& function);

/// Makes arithmetic right on a device that flushes subnormal numbers. It needs doubles.
void lowerSubnormals(llvm::Function& function, const abi::SpirvFeatures& features);

/// Brings division and square root of doubles from a float's precision, which is all that Vulkan
/// promises, to a double's.
void refineDoubles(llvm::Function& function);

/// Needs simplified loops in LCSSA form. No pass that changes blocks or branches may follow.
Result<> structureControlFlow(llvm::Function& function);

/// Masks the counters of loops with the bits that they can have. It needs structured code.
void optMaskCounters(llvm::Function& function);

/// Keeps a driver from doing loads in a branch that is not taken. It needs structured code.
void guardUniformLoads(llvm::Function& function);

/// Replaces the operations that lavapipe gets wrong where a sub-group outgrows the CPU's registers.
void avoidWideFaults(llvm::Function& function, unsigned subGroupSize);

/// Takes threadIdx from the sub-group, where the block is known and fills its sub-groups.
void optNumberInvocations(llvm::Function& entry, KernelPlan& kernel, ShaderPlan& plan);

}  // namespace heddle::target::spirv
