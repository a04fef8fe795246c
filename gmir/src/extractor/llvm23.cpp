// LLVM 23.1, through a shared library that comes without headers and exports little of AMDGPU. Its symbol table gives
// the rest. The layouts below were read off the library's bytes; what is not declared here is as in 22's headers.
#include "library.h"
#include <dlfcn.h>
#include <fstream>
#include <iostream>
#include <map>

using namespace llvm;

// The address of a symbol, by the listing of nm that the variable SYMBOLS names.
template <class T> static T *hidden(const std::string &Name) {
  static const auto Addresses = [] {
    Dl_info Library;
    dladdr(dlsym(RTLD_DEFAULT, "LLVMContextCreate"), &Library);
    std::map<std::string, char *> Found;
    std::ifstream In(getenv("SYMBOLS"));
    for (std::string Offset, Kind, Symbol; In >> Offset >> Kind >> Symbol;)
      Found[Symbol] = static_cast<char *>(Library.dli_fbase) + std::stoul(Offset, nullptr, 16);
    return Found;
  }();
  if (!Addresses.count(Name)) {
    std::cerr << "the library has no " << Name << "\n";
    exit(1);
  }
  return reinterpret_cast<T *>(Addresses.at(Name));
}

// Tables point by offsets from their own rows. What the first row points to comes right after the last row.
template <class T> static const T *at(const void *Row, unsigned Offset) {
  return reinterpret_cast<const T *>(static_cast<const char *>(Row) + Offset);
}

struct ClassRow {
  uint32_t Members, MemberBits, Name, Size;
  uint16_t MemberCount, MemberBitsSize, Id;
  uint8_t CopyCost, Allocatable;
  uint32_t Unused, SubclassMask, AlsoUnused[4];
  uint8_t Priorities[2], Flags, Rest[13];
};

struct InstructionRow {
  uint32_t Opcode;
  uint16_t OperandCount;
  uint8_t Results, Size;
  uint16_t Schedule;
  uint8_t UseCount, DefCount;
  uint16_t Operands, Implicit;
  uint64_t Traits, Kinds;
};

struct FeatureRow {
  uint16_t Name, Help;
  uint32_t Bit;
  uint64_t Implies[6];
};

struct ProcessorRow {
  uint16_t Name;
  uint8_t Rest[102];
};

template <class Row> static ArrayRef<Row> rows(const char *Symbol, unsigned (*FirstOffset)(const Row &)) {
  const Row *First = hidden<Row>(Symbol);
  return {First, FirstOffset(*First) / sizeof(Row)};
}

Subtarget subtargetOf(LLVMTargetMachineRef Machine, LLVMValueRef F) {
  return hidden<Subtarget(void *, void *)>("_ZNK4llvm16GCNTargetMachine16getSubtargetImplERKNS_8FunctionE")(Machine, F);
}

bool encodes(Subtarget Gpu, unsigned Opcode) {
  static auto *Info = hidden<void *(Subtarget)>("_ZNK4llvm12GCNSubtarget12getInstrInfoEv");
  static auto *Encode = hidden<int(void *, int)>("_ZNK4llvm11SIInstrInfo16pseudoToMCOpcodeEi");
  return Encode(Info(Gpu), Opcode) >= 0;
}

unsigned hardwareMode(Subtarget Gpu) {
  constexpr int ForRegisters = 2;
  return hidden<unsigned(Subtarget, int)>(
      "_ZNK4llvm22AMDGPUGenSubtargetInfo9getHwModeENS_15MCSubtargetInfo10HwModeTypeE")(Gpu, ForRegisters);
}

const MCRegisterInfo &registerInfo(Subtarget) {
  static const char NoTriple[256] = {};
  return *hidden<MCRegisterInfo *(const void *)>("_ZL26createAMDGPUMCRegisterInfoRKN4llvm6TripleE")(NoTriple);
}

const MCInstrInfo &instructionInfo(Subtarget) { return *hidden<MCInstrInfo *()>("_ZL23createAMDGPUMCInstrInfov")(); }

Description describe(const MCInstrDesc &Desc) {
  auto &Row = reinterpret_cast<const InstructionRow &>(Desc);
  const void *End = &Row + Row.Opcode + 1;
  auto *Implicit = static_cast<const MCPhysReg *>(End) + Row.Implicit;
  return {Row.Results,
          Row.Traits,
          Row.Kinds,
          {static_cast<const MCOperandInfo *>(End) + Row.Operands, Row.OperandCount},
          {Implicit, Row.UseCount},
          {Implicit + Row.UseCount, Row.DefCount}};
}

std::vector<RegisterClass> registerClasses(Subtarget) {
  std::vector<RegisterClass> Classes;
  auto *Sizes = hidden<uint32_t[4]>("_ZN4llvmL19AMDGPURegClassInfosE");
  for (auto &C : rows<ClassRow>("_ZN4llvm28AMDGPUMCRegisterClassStorageE", [](auto &First) { return First.Members; })) {
    auto *Members = at<MCPhysReg>(&C, C.Members);
    Classes.push_back({hidden<char>("_ZN4llvm21AMDGPURegClassStringsE") + C.Name, Sizes[C.Id][0], C.Flags,
                       C.Allocatable != 0, {Members, Members + C.MemberCount}, at<uint32_t>(&C, C.SubclassMask)});
  }
  return Classes;
}

std::vector<SubRegister> subRegisters(Subtarget Gpu) {
  std::vector<SubRegister> All;
  auto *Names = hidden<char>("_ZN4llvmL24AMDGPUSubRegIndexStringsE");
  auto *Starts = hidden<uint32_t>("_ZN4llvmL28AMDGPUSubRegIndexNameOffsetsE");
  auto *Ranges = hidden<uint32_t[2]>("_ZN4llvmL25AMDGPUSubRegIdxRangeTableE");
  for (unsigned Index = 1, Count = registerInfo(Gpu).getNumSubRegIndices(); Index < Count; ++Index)
    All.push_back({Names + Starts[Index - 1], Ranges[Index][0], Ranges[Index][1]});
  return All;
}

// These methods return a constant table, and do not look at their object.
template <class T> static ArrayRef<T> constantTable(const char *Method) { return hidden<ArrayRef<T>(void *)>(Method)(nullptr); }

ArrayRef<const char *> registerMasks(Subtarget) {
  return constantTable<const char *>("_ZNK4llvm21AMDGPUGenRegisterInfo15getRegMaskNamesEv");
}

ArrayRef<std::pair<unsigned, const char *>> operandFlags(Subtarget) {
  return constantTable<std::pair<unsigned, const char *>>(
      "_ZNK4llvm11SIInstrInfo46getSerializableDirectMachineOperandTargetFlagsEv");
}

ArrayRef<std::pair<unsigned, const char *>> memoryFlags(Subtarget) {
  return constantTable<std::pair<unsigned, const char *>>(
      "_ZNK4llvm11SIInstrInfo43getSerializableMachineMemOperandTargetFlagsEv");
}

std::vector<Feature> features(Subtarget) {
  std::vector<Feature> All;
  for (auto &Row : rows<FeatureRow>("_ZN4llvm22AMDGPUFeatureKVStorageE", [](auto &First) -> unsigned { return First.Name; })) {
    Feature &Added = All.emplace_back(Feature{at<char>(&Row, Row.Name), Row.Bit, {}});
    for (unsigned Bit = 0; Bit < 8 * sizeof(Row.Implies); ++Bit)
      Added.Implies.push_back(Row.Implies[Bit / 64] >> Bit % 64 & 1);
  }
  return All;
}

Words processors(Subtarget) {
  Words Names;
  for (auto &Row : rows<ProcessorRow>("_ZN4llvm22AMDGPUSubTypeKVStorageE", [](auto &First) -> unsigned { return First.Name; }))
    Names.push_back(at<char>(&Row, Row.Name));
  return Names;
}

static int subArchitectureOf(std::string Name) {
  struct {
    std::string Text;
    int Architecture, SubArchitecture, Rest[32];
  } Triple;
  hidden<void(void *, std::string *)>("_ZN4llvm6TripleC1EONSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE")(&Triple, &Name);
  return Triple.SubArchitecture;
}

// The library has no list of them, so every version is tried.
std::vector<Architecture> architectures(Subtarget Any) {
  std::vector<Architecture> All = {{"amdgcn", "", {}}, {"amdgpu", "", {}}};
  auto *DefaultGpu = hidden<StringRef(int)>("_ZN4llvm6AMDGPU22getArchNameFromSubArchENS_6Triple11SubArchTypeE");
  auto *Allows = hidden<bool(int, StringRef)>("_ZN4llvm6AMDGPU20isCPUValidForSubArchENS_6Triple11SubArchTypeENS_9StringRefE");
  Words Endings = {""};
  for (char Minor : std::string("0123456789")) {
    Endings.push_back({'.', Minor});
    for (char Step : std::string("0123456789abcdef"))
      Endings.push_back({'.', Minor, Step});
  }
  for (int Major = 1; Major < 100; ++Major)
    for (auto &Ending : Endings) {
      std::string Name = "amdgpu" + std::to_string(Major) + Ending;
      if (int Sub = subArchitectureOf(Name)) {
        Architecture &Added = All.emplace_back(Architecture{Name, DefaultGpu(Sub).str(), {}});
        for (auto &Gpu : processors(Any))
          if (Allows(Sub, Gpu))
            Added.Gpus.push_back(Gpu);
      }
    }
  return All;
}

int operandNameId(unsigned Opcode, unsigned Index) {
  static auto *Id = hidden<uint8_t(unsigned, int16_t)>("_ZN4llvm6AMDGPU17getOperandIdxNameEjs");
  return Id(Opcode, Index);
}

bool isAlwaysUniform(unsigned Intrinsic) {
  return hidden<bool(unsigned)>("_ZN4llvm6AMDGPU24isIntrinsicAlwaysUniformEj")(Intrinsic);
}

bool isSourceOfDivergence(unsigned Intrinsic) {
  return hidden<bool(unsigned)>("_ZN4llvm6AMDGPU29isIntrinsicSourceOfDivergenceEj")(Intrinsic);
}
