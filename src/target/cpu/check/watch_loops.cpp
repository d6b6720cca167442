// A round that changes neither memory nor the registers that steer its loop and its writes will be
// followed by another just like it. That tells a thread that waits from one that is merely slow.
#include "target/cpu/check/watch_loops.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "ir/operations.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace heddle::target::cpu {
namespace {

using Instructions = SetVector<Instruction*>;

/// `steering`, and the instructions that may decide whether those run in a round, or with what. The
/// count that one of `tallies` stores decides nothing.
Instructions steeringOf(Instructions steering, const Loop& loop, const DominatorTree& dominators,
                        const Instructions& tallies = {}) {
  SetVector<BasicBlock*> paths;  // Blocks for which it matters whether and how a round gets there.
  for (size_t next = 0, nextPath = 0; next < steering.size(); ++next) {
    Instruction& each = *steering[next];
    for (Value* operand :
         drop_begin(each.operands(), isa<StoreInst>(each) && tallies.contains(&each)))
      if (auto* input = dyn_cast<Instruction>(operand); input && loop.contains(input))
        steering.insert(input);
    if (isa<PHINode>(each) || !dominators.dominates(each.getParent(), loop.getLoopLatch()))
      paths.insert(each.getParent());
    for (; nextPath < paths.size(); ++nextPath) {
      if (paths[nextPath] == loop.getHeader()) continue;
      for (BasicBlock* before : predecessors(paths[nextPath])) {
        steering.insert(before->getTerminator());
        paths.insert(before);
      }
    }
  }
  return steering;
}

bool isStrong(const Instruction* access) { return access->isAtomic() || access->isVolatile(); }

bool meetsOthers(const Instruction& instruction) {
  return ir::hasEffect(&instruction, ir::Effect::MeetsWarp) ||
         ir::hasEffect(&instruction, ir::Effect::MeetsBlock);
}

bool mayWrite(Instruction& instruction) {
  if (const auto* call = dyn_cast<CallBase>(&instruction); call && !isa<MemIntrinsic>(call))
    return call->getCalledFunction() && !call->getCalledFunction()->isDeclaration();
  return isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(instruction);
}

/// The accesses of a count, whether it is kept in memory or in a register; or none.
SmallVector<Instruction*, 2> tallyAt(Instruction& write, const Loop& loop) {
  if (auto* update = dyn_cast<AtomicRMWInst>(&write);
      update && update->use_empty() &&
      is_contained({AtomicRMWInst::Add, AtomicRMWInst::UIncWrap}, update->getOperation()))
    return {update};
  Value* address = nullptr;
  Instruction* count = nullptr;
  if (!match(&write, m_Store(m_Add(m_Instruction(count), m_ConstantInt()), m_Value(address))))
    return {};
  if (match(count, m_Load(m_Specific(address)))) return {count, &write};
  if (isa<PHINode>(count) && count->getParent() == loop.getHeader()) return {&write};
  return {};
}

/// Empty unless the loop polls, and does nothing else to memory but count. Only a strong read is
/// known to look at a count, so the loop must not synchronise for a plain one either.
Instructions talliesOf(const Loop& loop, const Instructions& ending, const Instructions& writes) {
  const auto polls = make_filter_range(
      ending, [](Instruction* each) { return isa<LoadInst>(each) || mayWrite(*each); });
  if (polls.empty() || !all_of(polls, isStrong) ||
      any_of(loop.blocks(), [](BasicBlock* block) { return any_of(*block, meetsOthers); }))
    return {};
  Instructions tallies;
  for (Instruction* write : writes) {
    if (ending.contains(write)) continue;
    const auto tally = tallyAt(*write, loop);
    if (tally.empty()) return {};
    tallies.insert_range(tally);
  }
  return tallies;
}

Value* differ(IRBuilderBase& builder, Value* a, Value* b) {
  Type* type = a->getType();
  if (type->isFloatingPointTy()) type = builder.getIntNTy(type->getScalarSizeInBits());
  if (!type->isIntOrPtrTy()) return builder.getTrue();
  return builder.CreateFreeze(
      builder.CreateICmpNE(builder.CreateBitCast(a, type), builder.CreateBitCast(b, type)));
}

struct Watch {
  BasicBlock* header;
  BasicBlock* latch;
  SmallVector<PHINode*> state;
  Instruction* place;  ///< The read that it waits for, if there is one.
  Instructions tallies;
};

std::optional<Watch> planWatch(const Loop& loop, const DominatorTree& dominators) {
  Watch watch = {loop.getHeader(), loop.getLoopLatch()};
  if (!watch.latch) return std::nullopt;
  Instructions exits, writes;
  for (BasicBlock* block : loop.blocks()) {
    if (loop.isLoopExiting(block)) exits.insert(block->getTerminator());
    for (Instruction& instruction : *block)
      if (mayWrite(instruction)) writes.insert(&instruction);
  }
  const Instructions ending = steeringOf(exits, loop, dominators);
  watch.tallies = talliesOf(loop, ending, writes);
  // A later round may write what ends the wait, as in a search.
  exits.insert_range(writes);
  const Instructions steering = steeringOf(exits, loop, dominators, watch.tallies);
  for (PHINode& phi : watch.header->phis()) {
    if (!steering.contains(&phi)) continue;
    if (match(phi.getIncomingValueForBlock(watch.latch), m_Add(m_Specific(&phi), m_ConstantInt())))
      return std::nullopt;
    watch.state.push_back(&phi);
  }
  auto read = find_if(ending, isStrong);
  if (read == ending.end()) read = find_if(ending, IsaPred<LoadInst>);
  watch.place = read == ending.end() ? watch.latch->getTerminator() : *read;
  return watch;
}

}  // namespace

SmallPtrSet<Instruction*, 4> watchLoops(Function& function, Sites& sites) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  SmallVector<Watch> watches;
  for (const Loop* loop : loops.getLoopsInPreorder())
    if (std::optional<Watch> watch = planWatch(*loop, dominators))
      watches.push_back(std::move(*watch));
  SmallPtrSet<Instruction*, 4> tallies;
  for (const Watch& watch : watches) {
    tallies.insert_range(watch.tallies);
    Value* site = sites.add({abi::CheckSite::Kind::Loop}, *watch.place);
    BasicBlock* edge =
        watch.latch->getSingleSuccessor() ? watch.latch : SplitEdge(watch.latch, watch.header);
    IRBuilder<> builder(edge->getTerminator());
    Value* hasChanged = builder.getFalse();
    for (PHINode* phi : watch.state)
      hasChanged =
          builder.CreateOr(differ(builder, phi, phi->getIncomingValueForBlock(edge)), hasChanged);
    callChecker(builder, offsetof(abi::CheckCalls, repeat), builder.getVoidTy(),
                {site, builder.CreateZExt(hasChanged, builder.getInt32Ty())});
  }
  return tallies;
}

}  // namespace heddle::target::cpu
