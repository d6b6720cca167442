#include "target/cpu/machine.h"

#include <mutex>

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

#include "target/link_shared_object.h"

using namespace llvm;

namespace heddle::target::cpu {
namespace {

void registerBackEnds() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
}

SubtargetFeatures hostFeatures() {
  SubtargetFeatures features;
  for (const auto& [name, present] : sys::getHostCPUFeatures()) features.AddFeature(name, present);
  return features;
}

bool hasX86Features(const TargetMachine& machine, StringRef features) {
  return machine.getTargetTriple().isX86() && machine.getMCSubtargetInfo()->checkFeatures(features);
}

}  // namespace

Result<std::unique_ptr<TargetMachine>> createMachine(const abi::CpuKernelRequest& request) {
  static std::once_flag registered;
  std::call_once(registered, registerBackEnds);

  const Triple triple(request.triple.empty() ? sys::getProcessTriple()
                                             : Triple::normalize(request.triple));
  std::string unused;
  const Target* target = TargetRegistry::lookupTarget(triple, unused);
  if (!target || !is_contained({Triple::x86_64, Triple::aarch64}, triple.getArch()))
    return unsupported("CPU code for '" + triple.str() + "': it must be x86_64 or aarch64");

  const bool native = request.triple.empty() && request.cpu.empty();
  const std::string cpu = native ? sys::getHostCPUName().str() : request.cpu;
  const std::unique_ptr<MCSubtargetInfo> known(target->createMCSubtargetInfo(triple, "", ""));
  if (!cpu.empty() && !known->isCPUStringValid(cpu))
    return badInput("'" + cpu + "' is not a CPU that LLVM knows for " + triple.str());

  SubtargetFeatures features = native ? hostFeatures() : SubtargetFeatures();
  // Even a slow gather beats taking a vector of addresses apart, and minding its mask.
  if (triple.isX86()) features.AddFeature("fast-gather");
  // Only the first few x86-64 processors lack this, and 16-byte atomics would need libatomic.
  if (triple.isX86() && !native) features.AddFeature("cx16");

  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;
  options.TrapUnreachable = true;  // Or a faulty kernel would run on into whatever code follows.
  return std::unique_ptr<TargetMachine>(target->createTargetMachine(
      triple, cpu, features.getString(), options, Reloc::PIC_, CodeModel::Small));
}

bool hasAvx512(const TargetMachine& machine) {
  return hasX86Features(machine, "+avx512f,+avx512vl,+avx512bw,+avx512dq");
}

bool hasAvx2(const TargetMachine& machine) { return hasX86Features(machine, "+avx2"); }

bool streamsBestUnaided(const TargetMachine& machine) {
  return machine.getTargetCPU().starts_with("znver") && hasAvx512(machine);
}

void adoptMachine(Module& module, const TargetMachine& machine) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setModuleInlineAsm("");
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    function.setCallingConv(CallingConv::C);
    for (User* user : function.users())
      if (auto* call = dyn_cast<CallBase>(user)) call->setCallingConv(CallingConv::C);
    function.removeFnAttr("denormal-fp-math");
    function.removeFnAttr("denormal-fp-math-f32");
    // A frame larger than the guard below the stack must not step over it.
    function.addFnAttr("probe-stack", "inline-asm");
    function.addFnAttr("prefer-vector-width", "512");
    function.setUWTableKind(UWTableKind::Default);
  }
}

Result<std::string> emitObject(Module& module, TargetMachine& machine) {
  SmallString<0> object;
  raw_svector_ostream stream(object);
  legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::ObjectFile))
    return internalError("LLVM cannot write objects for " + machine.getTargetTriple().str());
  passes.run(module);
  return std::string(object);
}

Result<std::string> emitSharedObject(Module& module, TargetMachine& machine) {
  // Scheduling a second time, after register allocation, takes a third of a long kernel's time.
  constexpr unsigned kLongKernelInstructions = 5000;
  if (module.getInstructionCount() > kLongKernelInstructions)
    machine.setOptLevel(CodeGenOptLevel::Less);
  const Result<std::string> object = emitObject(module, machine);
  HEDDLE_TRY(object);
  return linkSharedObject(*object);
}

}  // namespace heddle::target::cpu
