// Each access asks the checker for the address to use, so a faulty one can be sent to harmless
// memory and the kernel can go on:
//
//     x = *p;    =>    {q, origin} = check.access(site, p, 4);
//                      x = *q;
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>

#include "ir/kernel_ir.h"
#include "ir/operations.h"
#include "ir/rewrite.h"
#include "target/cpu/check/accesses.h"
#include "target/cpu/check/passes.h"
#include "target/cpu/check/track_origins.h"
#include "target/cpu/check/watch_loops.h"

using namespace llvm;

namespace heddle::target::cpu {
namespace {

using abi::CheckCalls;
using Kind = abi::CheckSite::Kind;

/// No access of a GPU's needs more.
constexpr uint64_t kMostAlignment = 16;
/// Follows each private variable, so that an overrun does not land in the next.
constexpr uint64_t kPrivateGapBytes = 32;

/// A union or a structure is taken apart and put together with these.
bool onlyMovesBits(const Instruction& instruction) {
  return isa<PHINode, CastInst, SelectInst, FreezeInst, ExtractValueInst, InsertValueInst,
             ExtractElementInst, InsertElementInst>(instruction) ||
         instruction.isLogicalShift() || instruction.getOpcode() == Instruction::And ||
         instruction.getOpcode() == Instruction::Or;
}

/// Whether the load gives the first guess of a compare-and-swap loop, which may be stale.
bool isFirstGuess(Instruction& load) {
  constexpr size_t kMostValues = 32;
  SmallSetVector<Value*, 8> guesses;
  guesses.insert(&load);
  for (size_t next = 0; next < std::min(guesses.size(), kMostValues); ++next) {
    for (User* user : guesses[next]->users()) {
      if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(user);
          exchange && exchange->getCompareOperand() == guesses[next])
        return true;
      if (onlyMovesBits(*cast<Instruction>(user))) guesses.insert(user);
    }
  }
  return false;
}

/// Whether the value can only be computed with and stored, and so is no signal.
bool isMereData(Instruction& load) {
  SetVector<Value*> results;
  results.insert(&load);
  for (size_t next = 0; next < results.size(); ++next) {
    for (User* user : results[next]->users()) {
      auto& instruction = *cast<Instruction>(user);
      if (auto* store = dyn_cast<StoreInst>(user);
          store && !isa<AllocaInst>(getUnderlyingObject(store->getPointerOperand())))
        continue;
      if (instruction.isTerminator() || instruction.mayReadOrWriteMemory()) return false;
      results.insert(user);
    }
  }
  return true;
}

/// PTX gives a volatile access the meaning of a relaxed atomic one. But code that reads data so,
/// with nothing to order it, relies on a lockstep that GPUs no longer keep.
abi::Scope scopeOf(Instruction& instruction) {
  if (const std::optional<SyncScope::ID> scope = getAtomicSyncScopeID(&instruction)) {
    const bool isBlock = scope == instruction.getContext().getOrInsertSyncScopeID("block");
    return isBlock || scope == SyncScope::SingleThread ? abi::Scope::Block : abi::Scope::Device;
  }
  const bool isStrong = !isa<LoadInst>(instruction) ? instruction.isVolatile()
                        : instruction.isVolatile()  ? !isMereData(instruction)
                                                    : isFirstGuess(instruction);
  return isStrong ? abi::Scope::Device : abi::Scope::None;
}

bool releases(const Instruction& access) {
  if (const auto* store = dyn_cast<StoreInst>(&access))
    return isReleaseOrStronger(store->getOrdering());
  if (const auto* update = dyn_cast<AtomicRMWInst>(&access))
    return isReleaseOrStronger(update->getOrdering());
  const auto* exchange = dyn_cast<AtomicCmpXchgInst>(&access);
  return exchange && isReleaseOrStronger(exchange->getSuccessOrdering());
}

class Instrumenter {
 public:
  Instrumenter(Function& function, Sites& sites)
      : function_(function), sites_(sites), builder_(function.getContext()) {}

  void run() {
    SmallVector<Instruction*> code;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function_))
      append_range(code, make_pointer_range(*block));
    tallies_ = watchLoops(function_, sites_);
    for (Instruction* instruction : code) {
      builder_.SetInsertPoint(instruction);
      for (const MemoryOperand& operand : memoryOperandsOf(*instruction))
        checkAccess(*instruction, operand);
      announce(*instruction);
    }
    trackOrigins(code, origins_);
    for (auto [shuffle, announcement] : shuffles_)
      if (Value* origin = origins_.lookup(shuffle->getOperand(1)))
        announcement->setArgOperand(2, origin);
    for (Instruction* instruction : code) {
      if (auto* variable = dyn_cast<AllocaInst>(instruction)) declare(*variable);
      redirect(*instruction);
    }
    builder_.SetInsertPointPastAllocas(&function_);
    for (Argument& argument : function_.args())
      if (argument.hasByValAttr())
        declare(argument, builder_.getInt64(sites_.variable(sites_.variableOf(argument)).bytes));
  }

 private:
  Value* toGeneric(Value* pointer) {
    return builder_.CreateAddrSpaceCast(pointer, builder_.getPtrTy());
  }

  /// The bits that a store writes, if they fit one register.
  Value* valueOf(Instruction& access) {
    if (!isa<StoreInst>(access)) return nullptr;
    Value* value = access.getOperand(0);
    const uint64_t bits = access.getDataLayout().getTypeSizeInBits(value->getType());
    if (bits > 64 || (!value->getType()->isIntOrPtrTy() && !value->getType()->isFloatingPointTy()))
      return nullptr;
    return builder_.CreateFreeze(builder_.CreateZExt(
        builder_.CreateBitOrPointerCast(value, builder_.getIntNTy(bits)), builder_.getInt64Ty()));
  }

  void checkAccess(Instruction& access, const MemoryOperand& operand) {
    Value* object = const_cast<Value*>(getUnderlyingObjectAggressive(*operand.address));
    uint32_t variable = sites_.variableOf(*object);
    if (isa<AllocaInst>(object) && sites_.variable(variable).isDynamic) variable = abi::kNoVariable;
    Value* value = valueOf(access);
    const auto* update = dyn_cast<AtomicRMWInst>(&access);
    const abi::Scope scope = scopeOf(access);
    const abi::CheckSite site = {
        .kind = operand.kind,
        .variable = variable,
        .alignment = static_cast<uint8_t>(std::min(operand.alignment.value(), kMostAlignment)),
        .scope = scope,
        .releases = releases(access),
        .isBulk = isa<MemIntrinsic>(access),
        .hasValue = value != nullptr,
        .needsDefined = operand.kind == Kind::Update &&
                        (!update || update->getOperation() != AtomicRMWInst::Xchg),
        .observes = scope != abi::Scope::None && !access.use_empty(),
        .isTally = tallies_.contains(&access)};
    Value* checked =
        callChecker(builder_, offsetof(CheckCalls, access),
                    StructType::get(builder_.getPtrTy(), builder_.getInt64Ty()),
                    {sites_.add(site, access), toGeneric(*operand.address),
                     builder_.CreateZExt(operand.bytes, builder_.getInt64Ty()),
                     variable == abi::kNoVariable ? Constant::getNullValue(builder_.getPtrTy())
                                                  : toGeneric(object),
                     value ? value : builder_.getInt64(0)});
    addresses_[operand.address] = builder_.CreateExtractValue(checked, 0);
    if (operand.kind != Kind::Write) origins_[&access] = builder_.CreateExtractValue(checked, 1);
  }

  void announce(Instruction& meeting) {
    abi::CheckSite site;
    if (isa<FenceInst>(meeting)) {
      site = {.kind = Kind::Fence, .scope = scopeOf(meeting)};
    } else if (ir::hasEffect(&meeting, ir::Effect::MeetsWarp)) {
      site.kind = Kind::Warp;
    } else if (ir::hasEffect(&meeting, ir::Effect::MeetsBlock)) {
      const bool isStrict = (ir::isOperation(&meeting, ir::Op::Barrier) ||
                             ir::isOperation(&meeting, ir::Op::BarrierCount)) &&
                            !meeting.hasMetadata(ir::kUnalignedMetadata);
      site.kind = isStrict ? Kind::Barrier : Kind::LenientBarrier;
    } else {
      return;
    }
    Value* announcement = callChecker(builder_, offsetof(CheckCalls, reach), builder_.getVoidTy(),
                                      {sites_.add(site, meeting), builder_.getInt64(0)});
    if (!ir::isOperation(&meeting, ir::Op::WarpShuffle)) return;
    shuffles_.emplace_back(&meeting, cast<CallInst>(announcement));
    builder_.SetInsertPoint(meeting.getNextNode());
    origins_[&meeting] =
        callChecker(builder_, offsetof(CheckCalls, shuffled), builder_.getInt64Ty());
  }

  /// It assumes no alignment, so that a misaligned access still does what was meant.
  void redirect(Instruction& access) {
    const auto operands = memoryOperandsOf(access);
    builder_.SetInsertPoint(&access);
    if (auto* bulk = dyn_cast<MemIntrinsic>(&access)) {
      Value* bytes = bulk->getLength();
      for (const MemoryOperand& operand : operands)
        bytes = builder_.CreateSelect(builder_.CreateIsNull(addresses_[operand.address]),
                                      Constant::getNullValue(bytes->getType()), bytes);
      Value* target = addresses_[operands.back().address];
      if (auto* fill = dyn_cast<MemSetInst>(bulk)) {
        builder_.CreateMemSet(target, fill->getValue(), bytes, Align());
      } else {
        builder_.CreateMemMove(target, Align(), addresses_[operands[0].address], Align(), bytes);
      }
      bulk->eraseFromParent();
    } else if (!operands.empty()) {
      *operands[0].address = addresses_[operands[0].address];
      if (!access.isAtomic()) setLoadStoreAlignment(&access, Align());
      access.dropUnknownNonDebugMetadata();
    }
  }

  void declare(AllocaInst& variable) {
    builder_.SetInsertPoint(&variable);
    Value* bytes = builder_.CreateMul(
        builder_.CreateZExt(variable.getArraySize(), builder_.getInt64Ty()),
        builder_.getInt64(variable.getDataLayout().getTypeAllocSize(variable.getAllocatedType())));
    sites_.variableOf(variable);  // While it has its own size.
    variable.setAllocatedType(builder_.getInt8Ty());
    variable.setOperand(0, builder_.CreateAdd(bytes, builder_.getInt64(kPrivateGapBytes)));
    variable.setAlignment(std::max(variable.getAlign(), Align(kMostAlignment)));
    builder_.SetInsertPoint(variable.getNextNode());
    declare(variable, bytes);
  }

  void declare(Value& variable, Value* bytes) {
    callChecker(builder_, offsetof(CheckCalls, declare), builder_.getVoidTy(),
                {builder_.getInt32(sites_.variableOf(variable)), toGeneric(&variable), bytes});
  }

  Function& function_;
  Sites& sites_;
  IRBuilder<> builder_;
  Origins origins_;
  SmallPtrSet<Instruction*, 4> tallies_;
  DenseMap<Use*, Value*> addresses_;
  SmallVector<std::pair<Instruction*, CallInst*>> shuffles_;
};

}  // namespace

Result<> insertChecks(Module& module, abi::CheckInfo& info) {
  Sites sites(info);
  // An address may reach any of them by way of an integer.
  for (GlobalVariable& variable : module.globals())
    if (variable.getAddressSpace() == ir::kShared) sites.variableOf(variable);
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    // Variables must not share their places.
    ir::rewriteEach<LifetimeIntrinsic>(
        function, [](Instruction& marker, IRBuilderBase&) { return ir::removed(marker); });
    Instrumenter(function, sites).run();
  }
  if (info.sites.size() <= abi::kMostCheckSites) return {};
  return unsupported("checking a kernel with more than " + std::to_string(abi::kMostCheckSites) +
                     " accesses in its code");
}

}  // namespace heddle::target::cpu
