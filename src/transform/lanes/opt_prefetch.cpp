// A processor's own prefetcher follows a few plain streams. It does not follow a warp that walks
// down a column or strides over a grid, nor blocks that each take a line from many rows. So an
// access asks early for its own address in a later round of its loop, or else in a later block.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "analysis/loop_facts.h"
#include "analysis/shapes.h"
#include "ir/kernel_ir.h"
#include "ir/lane_markers.h"
#include "transform/cache_line.h"
#include "transform/lanes/passes.h"

using namespace llvm;

namespace heddle::transform {
namespace {

/// About how many of a loop's accesses should be under way at once.
constexpr unsigned kAccessesAhead = 12;
constexpr unsigned kBlocksAhead = 2;
constexpr int64_t kRowBytesAhead = 1024;
constexpr size_t kFewStreams = 4;

/// About how much a value grows when `variable` grows by one, if nothing wraps and no clamp bites.
class Slope {
 public:
  Slope(ScalarEvolution& evolution, const Value* variable)
      : evolution_(evolution),
        variable_(variable),
        wide_(Type::getInt64Ty(variable->getContext())) {}

  const SCEV* of(const SCEV* value) {
    if (const auto found = slopes_.find(value); found != slopes_.end()) return found->second;
    const SCEV* slope = compute(value);
    return slopes_[value] = slope;
  }

 private:
  const SCEV* ofQuotient(const SCEV* dividend, const SCEV* divisor) {
    const auto* slope = dyn_cast<SCEVConstant>(of(dividend));
    const auto* by = dyn_cast<SCEVConstant>(divisor);
    if (!slope || !by || by->isZero() || by->getAPInt().getBitWidth() > 64)
      return evolution_.getZero(wide_);
    return evolution_.getConstant(slope->getAPInt().sdiv(by->getAPInt().sext(64)));
  }

  const SCEV* ofOpaque(Value* value) {
    using namespace PatternMatch;
    Value* dividend = nullptr;
    ConstantInt* divisor = nullptr;
    if (match(value, m_SDiv(m_Value(dividend), m_ConstantInt(divisor))))
      return ofQuotient(evolution_.getSCEV(dividend), evolution_.getSCEV(divisor));
    return evolution_.getConstant(wide_, value == variable_ ? 1 : 0);
  }

  const SCEV* compute(const SCEV* value) {
    if (const auto* leaf = dyn_cast<SCEVUnknown>(value)) return ofOpaque(leaf->getValue());
    if (const auto* quotient = dyn_cast<SCEVUDivExpr>(value))
      return ofQuotient(quotient->getLHS(), quotient->getRHS());
    const SCEV* sum = evolution_.getZero(wide_);
    for (const SCEV* operand : value->operands()) {
      const SCEV* term = of(operand);

      if (isa<SCEVMulExpr>(value) && !term->isZero()) {
        for (const SCEV* factor : value->operands())
          if (factor != operand)
            term = evolution_.getMulExpr(term, evolution_.getTruncateOrSignExtend(factor, wide_));
      }
      sum = evolution_.getAddExpr(sum, term);
    }
    return sum;
  }

  ScalarEvolution& evolution_;
  const Value* variable_;
  Type* wide_;
  DenseMap<const SCEV*, const SCEV*> slopes_;
};

class Prefetcher {
 public:
  Prefetcher(Function& function, unsigned width, const Value& blockX)
      : shapes_(analysis::Shapes::inWarp(analysis::ControlFlow(function), width)),
        facts_(function),
        evolution_(facts_.evolution),
        perBlock_(evolution_, &blockX) {
    for (Instruction& instruction : instructions(function))
      if (width > 1 || !considerRow(instruction)) consider(instruction);
  }

  /// Whether a few accesses run on from each block to the next, with no loop, barrier or atomic to
  /// break their flow.
  [[nodiscard]] bool onlyStreams(const Function& function, unsigned threads) const {
    const auto interrupts = [](const Instruction& instruction) {
      return instruction.mayWriteToMemory() && !isa<StoreInst>(instruction);
    };
    const auto runsOn = [&](const Request& request) {
      const auto* step = dyn_cast<SCEVConstant>(request.step);
      const int64_t stride = shapes_.of(getLoadStorePointerOperand(request.access)).stride;
      return step && step->getAPInt() == static_cast<uint64_t>(stride) * threads;
    };
    return facts_.loops.empty() && requests_.size() <= kFewStreams && all_of(requests_, runsOn) &&
           none_of(instructions(function), interrupts);
  }

  void emit() {
    SCEVExpander expander(evolution_, "ahead");
    for (const auto [access, step, loop] : requests_) {
      const unsigned steps = loop ? roundsAhead(*loop) : kBlocksAhead;
      if (!steps) continue;
      const SCEV* ahead =
          evolution_.getMulExpr(step, evolution_.getConstant(step->getType(), steps));
      if (!expander.isSafeToExpandAt(ahead, access)) continue;
      Value* offset = expander.expandCodeFor(ahead, ahead->getType(), access);
      emitPrefetch(getLoadStorePointerOperand(access), offset, access);
    }
    for (const SCEVAddRecExpr* row : rows_) {
      Instruction* entry = row->getLoop()->getLoopPreheader()->getTerminator();
      if (!expander.isSafeToExpandAt(row->getStart(), entry)) continue;
      Value* start = expander.expandCodeFor(row->getStart(), row->getType(), entry);
      for (const int64_t bytes : {kRowBytesAhead, kRowBytesAhead + kCacheLineBytes})
        emitPrefetch(start, ConstantInt::get(Type::getInt64Ty(start->getContext()), bytes), entry);
    }
  }

 private:
  struct Request {
    Instruction* access;
    const SCEV* step;
    const Loop* loop;  ///< Null for a step to the next block.
  };

  static void emitPrefetch(Value* base, Value* offset, Instruction* before) {
    IRBuilder<> builder(before);
    builder.CreateIntrinsic(Intrinsic::prefetch, base->getType(),
                            {builder.CreatePtrAdd(base, offset), builder.getInt32(0),
                             builder.getInt32(3), builder.getInt32(1)});
  }

  /// Threads that run one at a time often walk rows that lie end to end. The processor misjudges
  /// where each row ends and cannot run ahead, so a row asks for those that follow it.
  bool considerRow(Instruction& access) {
    auto* load = dyn_cast<LoadInst>(&access);
    if (!load || load->getPointerAddressSpace() != ir::kGlobal) return false;
    const auto* row = dyn_cast<SCEVAddRecExpr>(evolution_.getSCEV(load->getPointerOperand()));
    if (!row || !row->getLoop()->contains(load) || !row->getLoop()->getLoopPreheader())
      return false;
    const auto* step = dyn_cast<SCEVConstant>(row->getStepRecurrence(evolution_));
    if (!step || step->getAPInt().ugt(kCacheLineBytes)) return false;
    if (isOnNewLine(row)) rows_.push_back(row);
    return true;
  }

  /// A warp that pauses asks for its next turn's lines, and the other warps fill the time.
  [[nodiscard]] unsigned roundsAhead(const Loop& loop) const {
    for (const Instruction& instruction : *loop.getHeader())
      if (const std::optional<ir::Pause> pause = ir::pauseOf(&instruction)) return pause->rounds;
    return divideCeil(kAccessesAhead, leaps_.at(&loop));
  }

  void consider(Instruction& access) {
    Value* pointer = getLoadStorePointerOperand(&access);
    if (!pointer || pointer->getType()->getPointerAddressSpace() != ir::kGlobal ||
        shapes_.of(pointer).stride == 0 || !isOnNewLine(evolution_.getSCEV(pointer)))
      return;
    if (Loop* loop = facts_.loops.getLoopFor(access.getParent())) {
      if (!facts_.likelyStepOf(pointer, *loop)) return;
      if (const SCEV* step = facts_.leapOf(pointer, *loop)) {
        requests_.push_back({&access, step, loop});
        ++leaps_[loop];
        return;
      }
    }
    const SCEV* step = perBlock_.of(evolution_.getSCEV(pointer));
    if (!step->isZero()) requests_.push_back({&access, step, nullptr});
  }

  bool isOnNewLine(const SCEV* address) {
    SmallVector<const SCEV*>& earlier = addresses_[evolution_.getPointerBase(address)];
    const auto isNear = [&](const SCEV* other) {
      const std::optional<APInt> distance = evolution_.computeConstantDifference(address, other);
      return distance && distance->abs().ult(kCacheLineBytes);
    };
    if (earlier.size() >= kMostStreams || any_of(earlier, isNear)) return false;
    earlier.push_back(address);
    return true;
  }

  /// Through one pointer.
  static constexpr size_t kMostStreams = 12;

  analysis::Shapes shapes_;
  analysis::LoopFacts facts_;
  ScalarEvolution& evolution_;
  Slope perBlock_;
  DenseMap<const SCEV*, SmallVector<const SCEV*>> addresses_;
  SmallVector<Request> requests_;
  SmallVector<const SCEVAddRecExpr*> rows_;
  DenseMap<const Loop*, unsigned> leaps_;
};

}  // namespace

void optPrefetch(Function& function, const LaneMap& lanes, const Value& blockX,
                 bool leavesStreams) {
  Prefetcher prefetcher(function, lanes.width, blockX);
  if (!leavesStreams || !prefetcher.onlyStreams(function, lanes.threads())) prefetcher.emit();
}

}  // namespace heddle::transform
