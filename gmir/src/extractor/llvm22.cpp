// LLVM 22, through its headers and static libraries.
#include "library.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

// Debian ships these without their headers.
namespace llvm {
struct SIInstrInfo {
  int pseudoToMCOpcode(int) const;
};
namespace AMDGPU {
enum class OpName : uint8_t;
OpName getOperandIdxName(uint16_t, int16_t);
bool isIntrinsicAlwaysUniform(unsigned);
bool isIntrinsicSourceOfDivergence(unsigned);
} // namespace AMDGPU
} // namespace llvm

using namespace llvm;

static const TargetSubtargetInfo &open(Subtarget Gpu) { return *static_cast<const TargetSubtargetInfo *>(Gpu); }

Subtarget subtargetOf(LLVMTargetMachineRef Machine, LLVMValueRef F) {
  return reinterpret_cast<TargetMachine *>(Machine)->getSubtargetImpl(*unwrap<Function>(F));
}

bool encodes(Subtarget Gpu, unsigned Opcode) {
  return reinterpret_cast<const SIInstrInfo *>(open(Gpu).getInstrInfo())->pseudoToMCOpcode(Opcode) >= 0;
}

unsigned hardwareMode(Subtarget Gpu) { return open(Gpu).getHwMode(MCSubtargetInfo::HwMode_RegInfo); }
const MCRegisterInfo &registerInfo(Subtarget Gpu) { return *open(Gpu).getRegisterInfo(); }
const MCInstrInfo &instructionInfo(Subtarget Gpu) { return *open(Gpu).getInstrInfo(); }

Description describe(const MCInstrDesc &D) {
  return {D.getNumDefs(), D.getFlags(), D.TSFlags, D.operands(), D.implicit_uses(), D.implicit_defs()};
}

std::vector<RegisterClass> registerClasses(Subtarget Gpu) {
  std::vector<RegisterClass> Classes;
  auto *Info = open(Gpu).getRegisterInfo();
  for (auto *C : Info->regclasses())
    Classes.push_back({Info->getRegClassName(C), unsigned(Info->getRegSizeInBits(*C)), C->TSFlags, C->isAllocatable(),
                       {C->begin(), C->end()}, C->getSubClassMask()});
  return Classes;
}

std::vector<SubRegister> subRegisters(Subtarget Gpu) {
  std::vector<SubRegister> All;
  auto *Info = open(Gpu).getRegisterInfo();
  for (unsigned Index = 1; Index < Info->getNumSubRegIndices(); ++Index)
    All.push_back({Info->getSubRegIndexName(Index), Info->getSubRegIdxOffset(Index), Info->getSubRegIdxSize(Index)});
  return All;
}

ArrayRef<const char *> registerMasks(Subtarget Gpu) { return open(Gpu).getRegisterInfo()->getRegMaskNames(); }

ArrayRef<std::pair<unsigned, const char *>> operandFlags(Subtarget Gpu) {
  return open(Gpu).getInstrInfo()->getSerializableDirectMachineOperandTargetFlags();
}

ArrayRef<std::pair<unsigned, const char *>> memoryFlags(Subtarget Gpu) {
  static std::vector<std::pair<unsigned, const char *>> Flags;
  for (auto [Bit, Name] : open(Gpu).getInstrInfo()->getSerializableMachineMemOperandTargetFlags())
    Flags.push_back({Bit, Name});
  return Flags;
}

std::vector<Feature> features(Subtarget Gpu) {
  std::vector<Feature> All;
  for (auto &Each : open(Gpu).getAllProcessorFeatures()) {
    Feature &Added = All.emplace_back(Feature{Each.Key, Each.Value, {}});
    for (unsigned Bit = 0; Bit < MAX_SUBTARGET_FEATURES; ++Bit)
      Added.Implies.push_back(Each.Implies.getAsBitset().test(Bit));
  }
  return All;
}

Words processors(Subtarget Gpu) {
  Words Names;
  for (auto &Each : open(Gpu).getAllProcessorDescriptions())
    Names.push_back(Each.Key);
  return Names;
}

std::vector<Architecture> architectures(Subtarget) { return {{"amdgcn", "", {}}}; }

int operandNameId(unsigned Opcode, unsigned Index) { return int(AMDGPU::getOperandIdxName(Opcode, Index)); }
bool isAlwaysUniform(unsigned Intrinsic) { return AMDGPU::isIntrinsicAlwaysUniform(Intrinsic); }
bool isSourceOfDivergence(unsigned Intrinsic) { return AMDGPU::isIntrinsicSourceOfDivergence(Intrinsic); }
