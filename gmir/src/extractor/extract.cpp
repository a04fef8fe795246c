// Asks LLVM 22's libraries for the facts about generic opcodes and AMDGPU, and writes them as the
// sorted tables that gisel loads. docs/architecture.md describes the columns.
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/ModRef.h"
#include "llvm/Target/TargetMachine.h"
#include <fstream>
#include <map>
#include <regex>
#include <set>

// Debian ships these in its static libraries, without their headers.
extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTarget();
extern "C" void LLVMInitializeAMDGPUTargetMC();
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
using std::string;
using std::to_string;
using Words = std::vector<string>;
using Table = std::map<string, string>;

static LLVMContext Context;
static Module Scratch("scratch", Context);
static std::optional<DataLayout> Layout;

static string list(const Words &Items) { return Items.empty() ? "-" : join(Items, ","); }

static void write(const string &Path, const Table &Rows) {
  std::ofstream Out(Path);
  for (auto &[Key, Row] : Rows)
    Out << Key << ' ' << Row << '\n';
}

static const TargetSubtargetInfo &subtarget(string Name, string Cpu, string Features = "") {
  string Error;
  Triple T(Name);
  auto *Machine = TargetRegistry::lookupTarget(T, Error)->createTargetMachine(T, Cpu, Features, {}, {});
  Layout = Machine->createDataLayout();
  auto *Type = FunctionType::get(Type::getVoidTy(Context), false);
  return *Machine->getSubtargetImpl(*Function::Create(Type, Function::ExternalLinkage, "f", Scratch));
}

static const TargetSubtargetInfo *Base;
static const TargetRegisterInfo *Registers;
static const TargetInstrInfo *Opcodes;

static string registerName(unsigned Register) { return StringRef(Registers->getName(Register)).lower(); }
static string className(int Id) { return Id < 0 ? "" : Registers->getRegClassName(Registers->getRegClass(Id)); }

// Every register is a range of bits in a register file; vcc, exec and their like are files of their own.
struct Span {
  string File;
  unsigned Offset, Size;
  bool Numbered;
};

static Span spanOf(unsigned Register) {
  static const std::regex Numbered("(sgpr|vgpr|agpr|ttmp)([0-9]+)(_(sgpr|vgpr|agpr|ttmp)[0-9]+)*(_lo16|_hi16)?");
  string Name = registerName(Register);
  std::smatch Match;
  if (std::regex_match(Name, Match, Numbered)) {
    unsigned Offset = 32 * std::stoi(Match[2]) + (Match[5] == "_hi16" ? 16 : 0);
    unsigned Size = Match[5].matched ? 16 : 32 * (StringRef(Name).count('_') + 1);
    return {Match[1], Offset, Size, true};
  }
  unsigned Root = Register;
  for (unsigned Super : Registers->superregs(Register))
    if (Registers->superregs(Super).empty())
      Root = Super;
  if (Root != Register) {
    unsigned Index = Registers->getSubRegIndex(Root, Register);
    return {registerName(Root), Registers->getSubRegIdxOffset(Index), Registers->getSubRegIdxSize(Index), false};
  }
  unsigned Size = 0;
  for (auto *Class : Registers->regclasses())
    if (Class->contains(Register) && (Size == 0 || Class->isAllocatable()))
      Size = Registers->getRegSizeInBits(*Class);
  return {Name, 0, Size, false};
}

static std::vector<Span> Spans;

// Evenly spaced members become one run, FILE:SIZE:FIRST:LAST:STEP in bits.
static string runs(const std::vector<unsigned> &Members) {
  Words Out;
  std::map<std::pair<string, unsigned>, std::set<unsigned>> Offsets;
  for (unsigned Member : Members)
    Offsets[{Spans[Member].File, Spans[Member].Size}].insert(Spans[Member].Offset);
  for (auto &[Kind, Set] : Offsets) {
    std::vector<unsigned> At(Set.begin(), Set.end());
    for (size_t First = 0, Last; First < At.size(); First = Last + 1) {
      unsigned Step = First + 1 < At.size() ? At[First + 1] - At[First] : 1;
      for (Last = First; Last + 1 < At.size() && At[Last + 1] - At[Last] == Step;)
        ++Last;
      Out.push_back(Kind.first + ":" + to_string(Kind.second) + ":" + to_string(At[First]) + ":" +
                    to_string(At[Last]) + ":" + to_string(Step));
    }
  }
  return list(Out);
}

static void writeRegisters(const string &Folder) {
  Table Named, Classes, Indices, Misc;
  std::vector<unsigned> Numbered;
  const std::regex PerEncoding("_(ci|vi|gfx)");
  Spans.resize(1);
  for (unsigned Register = 1; Register < Registers->getNumRegs(); ++Register) {
    Span S = Spans.emplace_back(spanOf(Register));
    if (S.Numbered)
      Numbered.push_back(Register);
    else if (!std::regex_search(registerName(Register), PerEncoding))
      Named[registerName(Register)] = S.File + " " + to_string(S.Offset) + " " + to_string(S.Size ? S.Size : 32);
  }
  Words Order;
  for (auto *Class : Registers->regclasses()) {
    Words Subclasses;
    for (auto *Other : Registers->regclasses())
      if (Class->hasSubClassEq(Other))
        Subclasses.push_back(to_string(Other->getID()));
    string Name = className(Class->getID()), Key = StringRef(Name).lower();
    Order.push_back(Key);
    Classes[Key] = Name + " " + to_string(Class->getID()) + " " + to_string(Registers->getRegSizeInBits(*Class)) +
                   " " + to_string(Class->isAllocatable()) + " " + to_string(Class->TSFlags) + " " +
                   runs({Class->begin(), Class->end()}) + " " + list(Subclasses);
  }
  for (unsigned Index = 1; Index < Registers->getNumSubRegIndices(); ++Index)
    Indices[Registers->getSubRegIndexName(Index)] = to_string(Index) + " " +
        to_string(Registers->getSubRegIdxOffset(Index)) + " " + to_string(Registers->getSubRegIdxSize(Index));
  Words Masks, OperandFlags, MemoryFlags;
  for (auto *Mask : Registers->getRegMaskNames())
    Masks.push_back(StringRef(Mask).lower());
  for (auto &Flag : Opcodes->getSerializableDirectMachineOperandTargetFlags())
    OperandFlags.push_back(Flag.second);
  for (auto &Flag : Opcodes->getSerializableMachineMemOperandTargetFlags())
    MemoryFlags.push_back(Flag.second);
  Misc["class-order"] = list(Order);
  Misc["memory-flags"] = list(MemoryFlags);
  Misc["numbered-registers"] = runs(Numbered);
  Misc["operand-flags"] = list(OperandFlags);
  Misc["register-masks"] = list(Masks);
  write(Folder + "registers.txt", Named);
  write(Folder + "classes.txt", Classes);
  write(Folder + "subregisters.txt", Indices);
  write(Folder + "lists.txt", Misc);
}

// Image instructions have no pseudo form, and are most of the table.
static bool isImage(unsigned Opcode) { return Opcodes->getName(Opcode).starts_with("IMAGE_"); }

static bool isListed(unsigned Opcode) {
  static const std::regex Encoding(".*_(si|ci|vi|gfx[0-9]+[a-z]?)(_.*)?");
  return Opcodes->get(Opcode).isPseudo() || isImage(Opcode) || Opcodes->getName(Opcode).ends_with("_IMM_ci") ||
         Opcodes->getName(Opcode).starts_with("V_MOV_B32_dpp8_") ||
         !std::regex_match(Opcodes->getName(Opcode).str(), Encoding);
}

// GPUs that can encode the same opcodes share a group; an opcode lists its groups as a bit mask.
static std::vector<std::vector<bool>> EncodingGroups;
static std::set<unsigned> Modes;

static unsigned encodingGroup(const TargetSubtargetInfo &Gpu) {
  std::vector<bool> Encodable;
  for (unsigned Opcode = 0; Opcode < Opcodes->getNumOpcodes(); ++Opcode)
    Encodable.push_back(reinterpret_cast<const SIInstrInfo *>(Gpu.getInstrInfo())->pseudoToMCOpcode(Opcode) >= 0);
  if (!is_contained(EncodingGroups, Encodable))
    EncodingGroups.push_back(Encodable);
  return find(EncodingGroups, Encodable) - EncodingGroups.begin();
}

static void writeGpus(const string &Folder) {
  Table Features, Gpus;
  auto names = [](const FeatureBitset &Bits) {
    Words Out;
    for (auto &Feature : Base->getAllProcessorFeatures())
      if (Bits.test(Feature.Value))
        Out.push_back(Feature.Key);
    return list(Out);
  };
  for (auto &Feature : Base->getAllProcessorFeatures())
    Features[Feature.Key] = names(Feature.Implies.getAsBitset());
  for (auto &Gpu : Base->getAllProcessorDescriptions()) {
    auto &Plain = subtarget("amdgcn", Gpu.Key);
    string Row = to_string(encodingGroup(Plain));
    for (string Wave : {"+wavefrontsize32", "+wavefrontsize64"}) {
      unsigned Mode = subtarget("amdgcn", Gpu.Key, Wave).getHwMode(MCSubtargetInfo::HwMode_RegInfo);
      Modes.insert(Mode);
      Row += " " + to_string(Mode);
    }
    auto OnHsa = subtarget("amdgcn-amd-amdhsa", Gpu.Key).getFeatureBits() & ~Plain.getFeatureBits();
    Gpus[Gpu.Key] = Row + " " + names(Plain.getFeatureBits()) + " " + names(OnHsa);
  }
  write(Folder + "features.txt", Features);
  write(Folder + "gpus.txt", Gpus);
}

// LLVM numbers operand names but does not spell them; the table names each by an example.
static std::map<int, string> readOperandNames(const string &Path) {
  std::map<string, unsigned> ByName;
  for (unsigned Opcode = 0; Opcode < Opcodes->getNumOpcodes(); ++Opcode)
    ByName[Opcodes->getName(Opcode).str()] = Opcode;
  std::map<int, string> Names;
  std::ifstream In(Path);
  int Index;
  for (string Name, Opcode; In >> Name >> Opcode >> Index;)
    Names[int(AMDGPU::getOperandIdxName(ByName.at(Opcode), Index))] = Name;
  return Names;
}

static Table withAliases(Table Rows) {
  Table FirstWithRow;
  for (auto &[Name, Row] : Rows)
    if (auto [Entry, IsNew] = FirstWithRow.insert({Row, Name}); !IsNew)
      Row = "=" + Entry->second;
  return Rows;
}

static void writeOpcodes(const string &Generic, const string &Folder, const std::map<int, string> &Names) {
  Table Neutral, Own, Images, ByMode;
  auto Unnamed = AMDGPU::getOperandIdxName(TargetOpcode::G_ADD, 0);
  for (unsigned Opcode = 0; Opcode < Opcodes->getNumOpcodes(); ++Opcode) {
    if (!isListed(Opcode))
      continue;
    const MCInstrDesc &Desc = Opcodes->get(Opcode);
    Words Operands, Uses, Defs;
    for (unsigned Index = 0; Index < Desc.getNumOperands(); ++Index) {
      auto &Operand = Desc.operands()[Index];
      auto Id = AMDGPU::getOperandIdxName(Opcode, Index);
      string Name;
      if (Id != Unnamed)
        Name = Names.count(int(Id)) ? Names.at(int(Id)) : "n" + to_string(int(Id));
      string Class = StringRef(className(Operand.isLookupRegClassByHwMode() ? -1 : Operand.RegClass)).lower();
      if (Operand.isLookupRegClassByHwMode()) {
        Class = "#" + to_string(Operand.RegClass);
        Words Resolved;
        for (unsigned Mode = 0; Mode <= *Modes.rbegin(); ++Mode) {
          string Resolution = className(Opcodes->MCInstrInfo::getOpRegClassID(Operand, Mode));
          Resolved.push_back(Resolution.empty() ? "-" : StringRef(Resolution).lower());
        }
        ByMode[Class] = join(Resolved, " ");
      }
      string Text = Name + ":" + Class + ":" + to_string(Operand.OperandType);
      if (int Tied = Desc.getOperandConstraint(Index, MCOI::TIED_TO); Tied >= 0)
        Text += ":" + to_string(Tied);
      if (Desc.getOperandConstraint(Index, MCOI::EARLY_CLOBBER) >= 0)
        Text += ":early";
      Operands.push_back(Text);
    }
    for (auto Register : Desc.implicit_uses())
      Uses.push_back(registerName(Register));
    for (auto Register : Desc.implicit_defs())
      Defs.push_back(registerName(Register));
    unsigned Groups = 0;
    for (unsigned Group = 0; Group < EncodingGroups.size(); ++Group)
      Groups |= EncodingGroups[Group][Opcode] << Group;
    (Opcode <= TargetOpcode::GENERIC_OP_END ? Neutral : isImage(Opcode) ? Images : Own)[Opcodes->getName(Opcode).str()] =
        to_string(Desc.getNumDefs()) + " " + utohexstr(Desc.getFlags()) + " " + utohexstr(Desc.TSFlags) + " " +
        utohexstr(Groups) + " " + list(Operands) + " " + list(Defs) + " " + list(Uses);
  }
  write(Generic + "opcodes.txt", Neutral);
  write(Folder + "opcodes.txt", withAliases(Own));
  write(Folder + "image-opcodes.txt", withAliases(Images));
  write(Folder + "mode-classes.txt", ByMode);
}

// Lists the types of the results and parameters, with each overloaded one a vector of its own length.
static std::vector<Type *> typesOf(unsigned Id, unsigned FirstLength) {
  std::vector<Type *> Overloads, Types;
  for (unsigned Index = 0; Index < 8; ++Index)
    Overloads.push_back(FixedVectorType::get(Type::getInt32Ty(Context), FirstLength + 2 * Index));
  FunctionType *Signature = Intrinsic::getType(Context, Id, Overloads);
  Type *Result = Signature->getReturnType();
  if (Result->isStructTy())
    Types = Result->subtypes();
  else if (!Result->isVoidTy())
    Types.push_back(Result);
  append_range(Types, Signature->params());
  return Types;
}

// A type is its size in bits, * if it is free, or =N if it repeats the one at that position.
static string typeRules(unsigned Id) {
  auto Types = typesOf(Id, 100), Others = typesOf(Id, 200);
  Words Rules;
  for (size_t Index = 0; Index < Types.size(); ++Index) {
    size_t First = find(Types, Types[Index]) - Types.begin(), Bits = Types[Index]->getPrimitiveSizeInBits();
    if (Types[Index]->isPointerTy())
      Bits = Layout->getPointerSizeInBits(Types[Index]->getPointerAddressSpace());
    Rules.push_back(Types[Index] != Others[Index] ? (First < Index ? "=" + to_string(First) : "*")
                    : Bits == 0                   ? "*"
                                                  : to_string(Bits));
  }
  return list(Rules);
}

static void writeIntrinsics(const string &Generic, const string &Folder) {
  Table Neutral, Own;
  for (unsigned Id = 1; Id < Intrinsic::num_intrinsics; ++Id) {
    StringRef Name = Intrinsic::getBaseName(Id);
    bool IsOwn = Name.starts_with("llvm.amdgcn.") || Name.starts_with("llvm.r600.");
    if (!IsOwn && Intrinsic::isTargetIntrinsic(Id))
      continue;
    AttributeSet Attributes = Intrinsic::getFnAttributes(Context, Id);
    MemoryEffects Memory = Attributes.getMemoryEffects();
    string Traits = string(Memory.onlyWritesMemory() ? "" : "r") + (Memory.onlyReadsMemory() ? "" : "w") +
                    (Attributes.hasAttribute(Attribute::Convergent) ? "c" : "") +
                    (AMDGPU::isIntrinsicSourceOfDivergence(Id) ? "d" : "") +
                    (AMDGPU::isIntrinsicAlwaysUniform(Id) ? "u" : "");
    string Shape = "- - -";
    if (IsOwn) {
      std::vector<Type *> Overloads(8, FixedVectorType::get(Type::getInt32Ty(Context), 4));
      FunctionType *Signature = Intrinsic::getType(Context, Id, Overloads);
      AttributeList Parameters = Intrinsic::getAttributes(Context, Id, Signature);
      Type *Result = Signature->getReturnType();
      string Kinds;
      for (unsigned Index = 0; Index < Signature->getNumParams(); ++Index)
        Kinds += Signature->getParamType(Index)->isMetadataTy()          ? 'm'
                 : Parameters.hasParamAttr(Index, Attribute::ImmArg) ? 'i'
                                                                     : 'v';
      Shape = to_string(Result->isStructTy() ? Result->getStructNumElements() : !Result->isVoidTy()) + " " + Kinds +
              (Signature->isVarArg() ? "*" : Kinds.empty() ? "." : "") + " " + typeRules(Id);
    }
    (IsOwn ? Own : Neutral)[Name.str()] = (Traits.empty() ? "-" : Traits) + " " + Shape;
  }
  write(Generic + "intrinsics.txt", Neutral);
  write(Folder + "intrinsics.txt", Own);
}

int main(int, char **Arguments) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  Base = &subtarget("amdgcn", "gfx900");
  Registers = Base->getRegisterInfo();
  Opcodes = Base->getInstrInfo();
  string Generic = Arguments[2], Folder = Arguments[3];
  writeRegisters(Folder);
  writeGpus(Folder);
  writeOpcodes(Generic, Folder, readOperandNames(Arguments[1]));
  writeIntrinsics(Generic, Folder);
}
