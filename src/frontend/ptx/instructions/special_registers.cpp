#include "frontend/ptx/instructions/special_registers.h"

#include <llvm/ADT/StringExtras.h>

#include "abi/reserved_shared.h"
#include "frontend/ptx/translate/emitter.h"
#include "ir/kernel_ir.h"

using namespace llvm;

namespace heddle::frontend::ptx {
namespace {

using ir::Op;

template <Op kOperation>
Value* dimension(Emitter& e, unsigned component) {
  return component < 3 ? e.op(kOperation, e.getInt32(component)) : e.getInt32(0);
}

template <Op kOperation>
Value* operation(Emitter& e, unsigned /*component*/) {
  return e.op(kOperation);
}

template <uint32_t kValue>
Value* fixed(Emitter& e, unsigned /*component*/) {
  return e.getInt32(kValue);
}

/// `kPattern` shifted to this lane, and then flipped by `kFlip`.
template <uint32_t kPattern, uint32_t kFlip = 0>
Value* laneMask(Emitter& e, unsigned /*component*/) {
  return e.CreateXor(e.CreateShl(e.getInt32(kPattern), e.op(Op::LaneId)), kFlip);
}

Value* timeHigh(Emitter& e, unsigned /*component*/) {
  return e.field(e.op(Op::Nanoseconds), 32, 32);
}

template <unsigned kFirstBit>
Value* gridWorkspace(Emitter& e, unsigned /*component*/) {
  return e.field(e.op(Op::GridWorkspace), kFirstBit, 32);
}

/// sm_80 sets some shared memory aside for NVIDIA's headers, such as cooperative groups.
constexpr uint32_t kReservedBytes = 1024;

template <uint32_t kOffset>
Value* reserved(Emitter& e, unsigned /*component*/) {
  constexpr StringLiteral kName = abi::kReservedSharedName;
  Module& module = *e.frame().function().getParent();
  GlobalVariable* memory = module.getNamedGlobal(kName);
  if (!memory) {
    Type* type = ArrayType::get(e.getInt8Ty(), kReservedBytes);
    memory = new GlobalVariable(module, type, false, GlobalValue::LinkOnceODRLinkage,
                                UndefValue::get(type), kName, nullptr, GlobalValue::NotThreadLocal,
                                ir::kShared);
    memory->setAlignment(Align(16));
  }
  return e.Insert(new PtrToIntInst(e.offsetBy(memory, kOffset), e.getInt32Ty()));
}

constexpr SpecialRegister kRegisters[] = {
    {"%tid", dimension<Op::ThreadId>, true},
    {"%ntid", dimension<Op::BlockDim>, true},
    {"%ctaid", dimension<Op::BlockId>, true},
    {"%nctaid", dimension<Op::GridDim>, true},
    {"%laneid", operation<Op::LaneId>},
    {"%warpid", operation<Op::WarpId>},
    {"%nwarpid", fixed<64>},
    {"%smid", fixed<0>},
    {"%nsmid", fixed<1>},
    {"%lanemask_eq", laneMask<1>},
    {"%lanemask_ge", laneMask<~0U>},
    {"%lanemask_gt", laneMask<~1U>},
    {"%lanemask_lt", laneMask<~0U, ~0U>},
    {"%lanemask_le", laneMask<~1U, ~0U>},
    {"%clock", operation<Op::Nanoseconds>},
    {"%clock_hi", timeHigh},
    {"%clock64", operation<Op::Nanoseconds>},
    {"%globaltimer", operation<Op::Nanoseconds>},
    {"%globaltimer_lo", operation<Op::Nanoseconds>},
    {"%globaltimer_hi", timeHigh},
    {"%dynamic_smem_size", operation<Op::DynamicSharedSize>},
    {"%reserved_smem_offset_begin", reserved<0>},
    {"%reserved_smem_offset_0", reserved<0>},
    {"%reserved_smem_offset_1", reserved<kReservedBytes / 2>},
    {"%reserved_smem_offset_end", reserved<kReservedBytes>},
    {"%reserved_smem_offset_cap", fixed<kReservedBytes>},
    // The manual leaves the performance counters' values undefined.
    {"%pmN", fixed<0>},
    {"%pmN_64", fixed<0>},
    // Where nvcc's cooperative groups find the address of the grid's workspace.
    {"%envreg1", gridWorkspace<32>},
    {"%envreg2", gridWorkspace<0>},
    {"%gridid"},
    {"%envregN"},
    {"%total_smem_size"},
    {"%aggr_smem_size"},
    {"%current_graph_exec"},
    {"%is_explicit_cluster"},
    {"%clusterid", nullptr, true},
    {"%nclusterid", nullptr, true},
    {"%cluster_ctaid", nullptr, true},
    {"%cluster_nctaid", nullptr, true},
    {"%cluster_ctarank"},
    {"%cluster_nctarank"},
};

bool isNamed(const SpecialRegister& special, StringRef name) {
  if (!special.name.contains('N')) return special.name == name;
  const auto [before, after] = special.name.split('N');
  return name.consume_front(before) && name.consume_back(after) && !name.empty() &&
         all_of(name, isDigit);
}

}  // namespace

ArrayRef<SpecialRegister> specialRegisters() { return kRegisters; }

const SpecialRegister* findSpecialRegister(StringRef name) {
  const auto* found =
      find_if(kRegisters, [&](const SpecialRegister& special) { return isNamed(special, name); });
  return found == std::end(kRegisters) ? nullptr : found;
}

}  // namespace heddle::frontend::ptx
