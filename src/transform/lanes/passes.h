// The passes that prepare a kernel for one thread to be widened to a vector of lanes. They work on
// a function with all convergent calls inlined, and run in this order.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "analysis/lockstep.h"
#include "transform/lanes/lane_map.h"

namespace heddle::transform {

/// Lets a path that traps rejoin the code that it left, so that it does not count as a thread that
/// exits early; and leaves the function with one return.
void lowerExits(llvm::Function& function);

/// If threads run one at a time, makes one loop of an unrolled one and its remainder. Needs
/// simplified loops in LCSSA form.
void optRerollLoops(llvm::Function& function, unsigned width);

/// Expresses thread indices in heddle.warp.id and heddle.lane.id, which now count vectors and their
/// lanes. Lanes without a thread return at once.
void lowerThreadIds(llvm::Function& function, const LaneMap& map);

/// Gives every barrier a block to itself, followed by an empty one.
void isolateBarriers(llvm::Function& function);

/// Adds barriers where that keeps the regions between them small. They need isolating afterwards.
void optMergeRegions(llvm::Function& function);

using Emit = llvm::function_ref<void(llvm::IRBuilderBase&)>;

/// Makes a thread that spins give way to the rest of its block, and its warp call `letBlocksRun`.
/// Afterwards a barrier that all threads pass together is the only kind that a pass may add.
void lowerWaits(llvm::Function& function, const LaneMap& map, const analysis::Waits& waits,
                Emit letBlocksRun);

/// Marks the loops in which warps had better take turns, for lowerPauses.
void optMarkPauses(llvm::Function& function, const LaneMap& map);

/// Computes strided 32-bit indices in 64 bits where they cannot overflow, so that the addresses
/// made from them are strided too.
void optWidenIndices(llvm::Function& function, unsigned width);

/// Splits a pointer that a loop advances by a uniform step into its start and a uniform offset.
void optSplitInductions(llvm::Function& function, unsigned width);

/// Asks early for the global memory that later rounds of a loop, or later blocks, will use. With
/// `leavesStreams`, a kernel that only streams through arrays is left to the processor.
void optPrefetch(llvm::Function& function, const LaneMap& lanes, const llvm::Value& blockX,
                 bool leavesStreams);

/// A thread's accesses to this many neighbouring elements may be widened as one.
inline constexpr unsigned kMostGroupedAccesses = 4;

/// Unrolls loops in which each thread walks a row of its own, so that its loads can be grouped.
void optUnrollRowWalks(llvm::Function& function, unsigned width);

/// Splits accesses of compound types, but for vectors that are faster to widen whole.
void lowerAccessGroups(llvm::Function& function, unsigned width);

/// Marks accesses at `thread ^ uniform`, which are contiguous but for the order of their lanes.
void optPartnerAccesses(llvm::Function& function, unsigned width);

/// Metadata of an alloca that is not private, but one for the whole block.
inline constexpr const char* kOfBlock = "heddle.of.block";

/// Gives each lane its own part of every alloca.
void lowerPrivateMemory(llvm::Function& function, const LaneMap& map);

/// Makes the function run a whole block: the code between barriers becomes loops over warps.
void lowerBarriers(llvm::Function& function, const LaneMap& map);

/// Gives branches that seldom part a warp a version for when they do not.
void optVersionBranches(llvm::Function& function, unsigned width);

/// Replaces branches that may part a warp with masks. Uniform branches stay.
void linearise(llvm::Function& function, unsigned width);

/// After widening: unrolls loops over warps in which a test such as `threadIdx.x < 64` then folds.
void optUnrollWarps(llvm::Function& function);

}  // namespace heddle::transform
