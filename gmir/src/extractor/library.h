// What the extractor asks of an LLVM release. Each release has a file that answers.
#pragma once
#include "llvm-c/Core.h"
#include "llvm-c/TargetMachine.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include <string>
#include <vector>

using Words = std::vector<std::string>;

struct RegisterClass {
  std::string Name;
  unsigned Size, Flags;
  bool Allocatable;
  std::vector<unsigned> Members;
  const uint32_t *SubclassMask;
};

struct SubRegister {
  std::string Name;
  unsigned Offset, Size;
};

struct Description {
  unsigned Results;
  uint64_t Traits, Kinds;
  llvm::ArrayRef<llvm::MCOperandInfo> Operands;
  llvm::ArrayRef<llvm::MCPhysReg> Uses, Defs;
};

struct Feature {
  std::string Name;
  unsigned Bit;
  std::vector<bool> Implies;
};

// The first part of a triple. It may name a GPU and bound the choice of others.
struct Architecture {
  std::string Name, DefaultGpu;
  Words Gpus;
};

// A GCNSubtarget, which starts with its MCSubtargetInfo.
using Subtarget = const void *;

Subtarget subtargetOf(LLVMTargetMachineRef, LLVMValueRef Function);
bool encodes(Subtarget, unsigned Opcode);
unsigned hardwareMode(Subtarget);

// The rest is the same for all GPUs; any one will do.
const llvm::MCRegisterInfo &registerInfo(Subtarget);
const llvm::MCInstrInfo &instructionInfo(Subtarget);
Description describe(const llvm::MCInstrDesc &);
std::vector<RegisterClass> registerClasses(Subtarget);
std::vector<SubRegister> subRegisters(Subtarget); // From index 1 on.
llvm::ArrayRef<const char *> registerMasks(Subtarget);
llvm::ArrayRef<std::pair<unsigned, const char *>> operandFlags(Subtarget);
llvm::ArrayRef<std::pair<unsigned, const char *>> memoryFlags(Subtarget);
std::vector<Feature> features(Subtarget);
Words processors(Subtarget);
std::vector<Architecture> architectures(Subtarget);
int operandNameId(unsigned Opcode, unsigned Index);
bool isAlwaysUniform(unsigned Intrinsic);
bool isSourceOfDivergence(unsigned Intrinsic);
