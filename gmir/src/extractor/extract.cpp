// Asks an LLVM release for the facts about generic opcodes and AMDGPU, and writes them as the sorted tables that gisel
// loads. docs/architecture.md describes the columns.
#include "tables.h"
#include "llvm-c/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include <fstream>
#include <map>
#include <regex>
#include <set>

using namespace llvm;
using std::string;
using std::to_string;
using BitNames = std::map<unsigned, string>;

static const BitNames Traits = {
    {MCID::PreISelOpcode, "generic"}, {MCID::Variadic, "variadic"}, {MCID::Meta, "meta"}, {MCID::Return, "return"},
    {MCID::Call, "call"}, {MCID::Barrier, "barrier"}, {MCID::Terminator, "terminator"}, {MCID::Branch, "branch"},
    {MCID::IndirectBranch, "indirect"}, {MCID::Compare, "compare"}, {MCID::MoveImm, "movimm"}, {MCID::MayLoad, "load"},
    {MCID::MayStore, "store"}, {MCID::MayRaiseFPException, "raises"}, {MCID::UnmodeledSideEffects, "effects"},
    {MCID::Commutable, "commutes"}, {MCID::Convergent, "convergent"}};

static const BitNames Kinds = {
    {0, "salu"}, {1, "valu"}, {2, "sop1"}, {3, "sop2"}, {4, "sopc"}, {5, "sopk"}, {6, "sopp"}, {7, "vop1"}, {8, "vop2"},
    {9, "vopc"}, {10, "vop3"}, {12, "vop3p"}, {13, "vintrp"}, {14, "sdwa"}, {15, "dpp"}, {17, "mubuf"}, {18, "mtbuf"},
    {19, "smem"}, {20, "mimg"}, {21, "vimage"}, {22, "vsample"}, {23, "export"}, {24, "flat"}, {25, "ds"},
    {28, "ldsdir"}, {29, "vinterp"}, {32, "vmcnt"}, {35, "wqm"}, {36, "exact"}, {58, "returns-old"}, {61, "divergent"}};

static const BitNames Files = {{2, "vgpr"}, {3, "agpr"}, {4, "sgpr"}};

static string Root, Release, BaseRelease;
static LLVMContextRef Context;
static LLVMModuleRef Scratch;
static LLVMTargetDataRef Layout;
static Subtarget Any;
static const MCRegisterInfo *Registers;
static const MCInstrInfo *Opcodes;
static std::vector<RegisterClass> Classes;
static std::vector<SubRegister> Indices;

string list(const Words &Items) { return Items.empty() ? "-" : join(Items, ","); }
static string lower(StringRef Text) { return Text.lower(); }

static string named(uint64_t Bits, const BitNames &Names) {
  Words Out;
  for (auto &[Bit, Name] : Names)
    if (Bits >> Bit & 1)
      Out.push_back(Name);
  return list(Out);
}

string traitWords(uint64_t Bits) { return named(Bits, Traits); }

static Words fields(const string &Row) {
  auto Parts = split(Row, ' ');
  return {Parts.begin(), Parts.end()};
}

static Table read(const string &Path) {
  Table Rows;
  std::ifstream In(Path);
  for (string Key, Row; In >> Key && std::getline(In >> std::ws, Row);)
    Rows[Key] = Row[0] == '=' ? Rows.at(Row.substr(1)) : Row;
  return Rows;
}

static Table changesFrom(const Table &Base, const Table &Rows) {
  Table Changes;
  for (auto &[Key, Row] : Base)
    if (!Rows.count(Key))
      Changes[Key] = "!";
  for (auto &[Key, Row] : Rows) {
    if (Base.count(Key) && Base.at(Key) == Row)
      continue;
    Words New = fields(Row), Old = Base.count(Key) ? fields(Base.at(Key)) : Words();
    for (size_t Index = 0; Index < std::min(Old.size(), New.size()); ++Index)
      if (New[Index] == Old[Index])
        New[Index] = "^";
    Changes[Key] = join(New, " ");
  }
  return Changes;
}

void write(const string &Folder, const string &Name, const Table &All) {
  auto path = [&](const string &Of) { return Root + "/" + Folder + "/" + Of + "/" + Name + ".txt"; };
  std::ofstream Out(path(Release));
  Table FirstWithRow;
  for (auto &[Key, Row] : BaseRelease.empty() ? All : changesFrom(read(path(BaseRelease)), All)) {
    auto [First, IsNew] = FirstWithRow.insert({Row, Key});
    Out << Key << ' ' << (IsNew || Row.size() <= First->second.size() ? Row : "=" + First->second) << '\n';
  }
}

Subtarget subtarget(string Triple, string Cpu, string Features) {
  LLVMTargetRef Target;
  LLVMGetTargetFromTriple(Triple.c_str(), &Target, nullptr);
  auto *Machine = LLVMCreateTargetMachine(Target, Triple.c_str(), Cpu.c_str(), Features.c_str(), LLVMCodeGenLevelDefault,
                                          LLVMRelocDefault, LLVMCodeModelDefault);
  Layout = LLVMCreateTargetDataLayout(Machine);
  auto *Type = LLVMFunctionType(LLVMVoidTypeInContext(Context), nullptr, 0, false);
  return subtargetOf(Machine, LLVMAddFunction(Scratch, "f", Type));
}

static string registerName(unsigned Register) { return lower(Registers->getName(Register)); }
static string className(int Id) { return Id < 0 ? "" : lower(Classes[Id].Name); }

// Tuples that run from the last SGPRs on into vcc serve the assembler alone.
static bool straddlesFiles(unsigned Register) {
  static const std::regex Straddling("sgpr[0-9]+_[0-9]+");
  return std::regex_match(registerName(Register), Straddling);
}

static Span spanOf(unsigned Register) {
  static const std::regex Numbered("(sgpr|vgpr|agpr|ttmp)([0-9]+)(_(sgpr|vgpr|agpr|ttmp)[0-9]+)*(_lo16|_hi16)?");
  string Name = registerName(Register);
  std::smatch Match;
  if (std::regex_match(Name, Match, Numbered)) {
    unsigned Offset = 32 * std::stoi(Match[2]) + (Match[5] == "_hi16" ? 16 : 0);
    unsigned Size = Match[5].matched ? 16 : 32 * (StringRef(Name).count('_') + 1);
    return {Match[1], Offset, Size, true};
  }
  unsigned Whole = Register;
  for (unsigned Super : Registers->superregs(Register))
    if (!straddlesFiles(Super) && all_of(Registers->superregs(Super), straddlesFiles))
      Whole = Super;
  if (Whole != Register) {
    auto &Part = Indices[Registers->getSubRegIndex(Whole, Register) - 1];
    return {registerName(Whole), Part.Offset, Part.Size, false};
  }
  unsigned Size = 0;
  for (auto &Class : Classes)
    if ((Size == 0 || Class.Allocatable) && is_contained(Class.Members, Register))
      Size = Class.Size;
  return {Name, 0, Size, false};
}

static std::vector<Span> Spans;

// Evenly spaced members become one run, FILE:SIZE:FIRST:LAST:STEP in bits.
string runs(const std::vector<unsigned> &Members, const std::vector<Span> &Spans) {
  Words Out;
  std::map<std::pair<string, unsigned>, std::set<unsigned>> Offsets;
  for (unsigned Member : Members)
    if (!Spans[Member].File.empty())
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

// Counted from the class's own number, so that a class added elsewhere leaves the field as it is.
string subclasses(unsigned Id, const std::vector<RegisterClass> &Classes) {
  auto has = [&](unsigned Other) { return Other < Classes.size() && Classes[Id].SubclassMask[Other / 32] >> Other % 32 & 1; };
  Words Ranges;
  for (unsigned First = 0, End; First < Classes.size(); First = End + 1) {
    for (End = First; has(End);)
      ++End;
    if (End > First)
      Ranges.push_back(to_string(int(First - Id)) + "-" + to_string(int(End - Id)));
  }
  return list(Ranges);
}

static void writeRegisters() {
  Table Named, ByName, Parts, Lists;
  std::vector<unsigned> Numbered;
  const std::regex PerEncoding("_(ci|vi|gfx)");
  Spans.resize(1);
  for (unsigned Register = 1; Register < Registers->getNumRegs(); ++Register) {
    Span S = Spans.emplace_back(straddlesFiles(Register) ? Span() : spanOf(Register));
    if (S.Numbered)
      Numbered.push_back(Register);
    else if (!S.File.empty() && !std::regex_search(registerName(Register), PerEncoding))
      Named[registerName(Register)] = S.File + " " + to_string(S.Offset) + " " + to_string(S.Size ? S.Size : 32);
  }
  Words Order, Masks, OperandFlags, MemoryFlags, Rays;
  for (unsigned Opcode = 0; Opcode < Opcodes->getNumOpcodes(); ++Opcode)
    if (Opcodes->getName(Opcode).starts_with("IMAGE_BVH"))
      Rays.insert(Rays.end(), {Opcodes->getName(Opcode).str(), to_string(Opcode)});
  for (auto [Id, Class] : enumerate(Classes)) {
    Order.push_back(className(Id));
    ByName[className(Id)] = Class.Name + " " + to_string(Class.Size) + " " + to_string(Class.Allocatable) + " " +
                            named(Class.Flags, Files) + " " + runs(Class.Members, Spans) + " " + subclasses(Id, Classes);
  }
  for (auto [Index, Part] : enumerate(Indices))
    Parts[Part.Name] = to_string(Index + 1) + " " + to_string(Part.Offset) + " " + to_string(Part.Size);
  for (auto *Mask : registerMasks(Any))
    Masks.push_back(lower(Mask));
  for (auto &Flag : operandFlags(Any))
    OperandFlags.push_back(Flag.second);
  for (auto &Flag : memoryFlags(Any))
    MemoryFlags.push_back(Flag.second);
  Lists["class-order"] = list(Order);
  Lists["memory-flags"] = list(MemoryFlags);
  Lists["numbered-registers"] = runs(Numbered, Spans);
  Lists["operand-flags"] = list(OperandFlags);
  Lists["ray-opcodes"] = list(Rays);
  Lists["register-masks"] = list(Masks);
  write("amdgpu", "registers", Named);
  write("amdgpu", "classes", ByName);
  write("amdgpu", "subregisters", Parts);
  write("amdgpu", "lists", Lists);
}

// Image instructions have no pseudo form, and are most of the table.
static bool isImage(StringRef Name) { return Name.starts_with("IMAGE_"); }

static bool isListed(StringRef Name, const Description &Facts) {
  static const std::regex Encoding(".*_(si|ci|vi|gfx[0-9]+[a-z]?)(_.*)?");
  return (Facts.Traits >> MCID::Pseudo & 1) || isImage(Name) || Name.ends_with("_IMM_ci") ||
         Name.starts_with("V_MOV_B32_dpp8_") || !std::regex_match(Name.str(), Encoding);
}

// GPUs that encode the same opcodes are a group, named after the oldest: gfx90a is 0x90a.
static std::map<unsigned, std::vector<bool>> EncodingGroups;
static unsigned LastMode;

static std::vector<bool> encodable(Subtarget Gpu) {
  std::vector<bool> Encodable;
  for (unsigned Opcode = 0; Opcode < Opcodes->getNumOpcodes(); ++Opcode)
    Encodable.push_back(encodes(Gpu, Opcode));
  return Encodable;
}

static string groupName(unsigned Version) { return "gfx" + utohexstr(Version, true); }

static string groupOf(const std::vector<bool> &Encodable) {
  for (auto &[Version, Members] : EncodingGroups)
    if (Members == Encodable)
      return groupName(Version);
  return "";
}

// Ranges from a group up to before another, so that a new group like its elder leaves the field as it is.
static string groupsWith(unsigned Opcode) {
  Words Ranges;
  bool Open = false;
  for (auto &[Version, Members] : EncodingGroups) {
    if (Members[Opcode] && !Open)
      Ranges.push_back(groupName(Version) + "-");
    if (!Members[Opcode] && Open)
      Ranges.back() += groupName(Version);
    Open = Members[Opcode];
  }
  return list(Ranges);
}

static void writeGpus() {
  Table Features, Gpus;
  auto All = features(Any);
  auto names = [&](auto Includes) {
    Words Out;
    for (auto &Each : All)
      if (Includes(Each))
        Out.push_back(Each.Name);
    return list(Out);
  };
  auto has = [](Subtarget Gpu, const Feature &F) { return static_cast<const MCSubtargetInfo *>(Gpu)->checkFeatures("+" + F.Name); };
  for (auto &Each : All)
    Features[Each.Name] = names([&](auto &Other) { return Each.Implies[Other.Bit]; });
  std::map<unsigned, string> ByVersion;
  for (auto &Gpu : processors(Any))
    if (std::regex_match(Gpu, std::regex("gfx[0-9a-f]+")))
      ByVersion[std::stoul(Gpu.substr(3), nullptr, 16)] = Gpu;
  for (auto &[Version, Gpu] : ByVersion)
    if (auto Encodable = encodable(subtarget("amdgcn", Gpu)); groupOf(Encodable).empty())
      EncodingGroups[Version] = Encodable;
  for (auto &Gpu : processors(Any)) {
    Subtarget Plain = subtarget("amdgcn", Gpu), OnHsa = subtarget("amdgcn-amd-amdhsa", Gpu);
    string Row = groupOf(encodable(Plain));
    for (string Wave : {"+wavefrontsize32", "+wavefrontsize64"}) {
      unsigned Mode = hardwareMode(subtarget("amdgcn", Gpu, Wave));
      LastMode = std::max(LastMode, Mode);
      Row += " " + to_string(Mode);
    }
    Gpus[Gpu] = Row + " " + names([&](auto &F) { return has(Plain, F); }) + " " +
                names([&](auto &F) { return has(OnHsa, F) && !has(Plain, F); });
  }
  write("amdgpu", "features", Features);
  write("amdgpu", "gpus", Gpus);
  Table Architectures;
  for (auto &Each : architectures(Any))
    Architectures[Each.Name] = (Each.DefaultGpu.empty() ? "-" : Each.DefaultGpu) + " " + list(Each.Gpus);
  write("amdgpu", "architectures", Architectures);
}

// LLVM numbers operand names but does not spell them; the table names each by an example.
static std::map<int, string> readOperandNames() {
  std::map<string, unsigned> ByName;
  for (unsigned Opcode = 0; Opcode < Opcodes->getNumOpcodes(); ++Opcode)
    ByName[Opcodes->getName(Opcode).str()] = Opcode;
  std::map<int, string> Names;
  std::ifstream In("operand-names.txt");
  int Index;
  for (string Name, Opcode; In >> Name >> Opcode >> Index;)
    Names[operandNameId(ByName.at(Opcode), Index)] = Name;
  return Names;
}

// A class that depends on the hardware mode is named after the classes that it stands for.
static string classOf(const MCOperandInfo &Operand, Table &ByMode) {
  if (!Operand.isLookupRegClassByHwMode())
    return className(Operand.RegClass);
  Words Resolved;
  for (unsigned Mode = 0; Mode <= LastMode; ++Mode) {
    string Class = className(Opcodes->getOpRegClassID(Operand, Mode));
    Resolved.push_back(Class.empty() ? "-" : Class);
  }
  string Row = join(Resolved, " "), Key = "#" + *find_if(Resolved, [](auto &Class) { return Class != "-"; });
  while (ByMode.insert({Key, Row}).first->second != Row)
    Key += "'";
  return Key;
}

static string kindOf(const MCOperandInfo &Operand) {
  if (Operand.isGenericType())
    return "type" + to_string(Operand.OperandType - MCOI::OPERAND_FIRST_GENERIC);
  return Operand.isGenericImm() || Operand.OperandType == MCOI::OPERAND_IMMEDIATE ? "imm" : "";
}

static void writeOpcodes() {
  Table Neutral, Own, Images, ByMode;
  auto Names = readOperandNames();
  bool IsNeutral = true;
  for (unsigned Opcode = 0; Opcode < Opcodes->getNumOpcodes(); ++Opcode) {
    string Name = Opcodes->getName(Opcode).str();
    // The target's own opcodes follow the last generic one, in the order of the alphabet.
    IsNeutral &= Opcode == 0 || !Opcodes->getName(Opcode - 1).starts_with("G_") || StringRef(Name).starts_with("G_");
    Description Facts = describe(Opcodes->get(Opcode));
    if (!isListed(Name, Facts))
      continue;
    Words Operands, Uses, Defs;
    for (auto [Index, Operand] : enumerate(Facts.Operands)) {
      string Text = Names[operandNameId(Opcode, Index)] + ":" + classOf(Operand, ByMode) + ":" + kindOf(Operand);
      if (Operand.Constraints & 1 << MCOI::TIED_TO)
        Text += ":" + to_string(Operand.Constraints >> 4 & 15);
      if (Operand.Constraints & 1 << MCOI::EARLY_CLOBBER)
        Text += ":early";
      Operands.push_back(Text);
    }
    for (auto Register : Facts.Uses)
      Uses.push_back(registerName(Register));
    for (auto Register : Facts.Defs)
      Defs.push_back(registerName(Register));
    (IsNeutral ? Neutral : isImage(Name) ? Images : Own)[Name] =
        to_string(Facts.Results) + " " + traitWords(Facts.Traits) + " " + named(Facts.Kinds, Kinds) + " " +
        groupsWith(Opcode) + " " + list(Operands) + " " + list(Defs) + " " + list(Uses);
  }
  write("facts", "opcodes", Neutral);
  write("amdgpu", "opcodes", Own);
  write("amdgpu", "image-opcodes", Images);
  write("amdgpu", "mode-classes", ByMode);
}

// Declares the intrinsic with each overloaded type a vector of its own length.
static LLVMValueRef declare(unsigned Id, unsigned FirstLength) {
  std::vector<LLVMTypeRef> Overloads;
  for (unsigned Index = 0; Index < 8 && LLVMIntrinsicIsOverloaded(Id); ++Index)
    Overloads.push_back(LLVMVectorType(LLVMInt32TypeInContext(Context), FirstLength + 2 * Index));
  return LLVMGetIntrinsicDeclaration(Scratch, Id, Overloads.data(), Overloads.size());
}

// Releases number attributes differently.
static Attribute::AttrKind attribute(StringRef Name) { return Attribute::getAttrKindFromName(Name); }
static LLVMContext &context() { return *reinterpret_cast<LLVMContext *>(Context); }

// Lists the types of the results, then those of the parameters.
static std::vector<LLVMTypeRef> typesOf(LLVMValueRef Function) {
  LLVMTypeRef Signature = LLVMGlobalGetValueType(Function), Result = LLVMGetReturnType(Signature);
  std::vector<LLVMTypeRef> Types;
  if (LLVMGetTypeKind(Result) == LLVMStructTypeKind)
    for (unsigned Index = 0; Index < LLVMCountStructElementTypes(Result); ++Index)
      Types.push_back(LLVMStructGetTypeAtIndex(Result, Index));
  else if (LLVMGetTypeKind(Result) != LLVMVoidTypeKind)
    Types.push_back(Result);
  for (unsigned Index = 0; Index < LLVMCountParams(Function); ++Index)
    Types.push_back(LLVMTypeOf(LLVMGetParam(Function, Index)));
  return Types;
}

static string sizeOf(LLVMTypeRef Type) {
  if (!LLVMTypeIsSized(Type))
    return "*";
  auto Kind = LLVMGetTypeKind(LLVMGetTypeKind(Type) == LLVMVectorTypeKind ? LLVMGetElementType(Type) : Type);
  bool IsFloat = Kind == LLVMHalfTypeKind || Kind == LLVMFloatTypeKind || Kind == LLVMDoubleTypeKind;
  return (IsFloat ? "f" : Kind == LLVMBFloatTypeKind ? "bf" : "") + to_string(LLVMSizeOfTypeInBits(Layout, Type));
}

// A type is its size in bits, * if it is free, or =N if it repeats the one at that position.
static string shapeOf(unsigned Id) {
  LLVMValueRef Function = declare(Id, 100);
  auto Types = typesOf(Function), Others = typesOf(declare(Id, 200));
  unsigned Results = Types.size() - LLVMCountParams(Function);
  auto Attributes = Intrinsic::getAttributes(context(), Id, reinterpret_cast<FunctionType *>(LLVMGlobalGetValueType(Function)));
  Words Rules;
  string Parameters;
  for (size_t Index = 0; Index < Types.size(); ++Index) {
    size_t First = find(Types, Types[Index]) - Types.begin();
    Rules.push_back(Types[Index] == Others[Index] ? sizeOf(Types[Index]) : First < Index ? "=" + to_string(First) : "*");
    if (Index >= Results)
      Parameters += LLVMGetTypeKind(Types[Index]) == LLVMMetadataTypeKind              ? 'm'
                    : Attributes.hasParamAttr(Index - Results, attribute("immarg")) ? 'i'
                                                                                    : 'v';
  }
  Parameters += LLVMIsFunctionVarArg(LLVMGlobalGetValueType(Function)) ? "*" : Parameters.empty() ? "." : "";
  return to_string(Results) + " " + Parameters + " " + list(Rules);
}

static string traitsOf(unsigned Id) {
  AttributeSet Attributes = Intrinsic::getFnAttributes(context(), Id);
  // Each kind of memory has a bit for reading, and above it one for writing.
  Attribute Memory = Attributes.getAttribute(attribute("memory"));
  uint64_t Accesses = Memory.isValid() ? Memory.getValueAsInt() : 3;
  string Letters = string(Accesses & 0x55555555 ? "r" : "") + (Accesses & 0xAAAAAAAA ? "w" : "") +
                   (Attributes.hasAttribute(attribute("convergent")) ? "c" : "") +
                   (isSourceOfDivergence(Id) ? "d" : "") + (isAlwaysUniform(Id) ? "u" : "");
  return Letters.empty() ? "-" : Letters;
}

static void writeIntrinsics() {
  Table Neutral, Own;
  // Targets come in the order of the alphabet, and RISC-V follows the last of ours.
  for (unsigned Id = 1; !Intrinsic::getBaseName(Id).starts_with("llvm.riscv."); ++Id) {
    StringRef Name = Intrinsic::getBaseName(Id);
    if (Name.starts_with("llvm.amdgcn.") || Name.starts_with("llvm.r600."))
      Own[Name.str()] = traitsOf(Id) + " " + shapeOf(Id);
    else if (!Intrinsic::isTargetIntrinsic(Id))
      Neutral[Name.str()] = traitsOf(Id) + " - - -";
  }
  write("facts", "intrinsics", Neutral);
  write("amdgpu", "intrinsics", Own);
}

// extract FOLDER RELEASE [BASE]: with a base, only what differs from that release's tables is written.
int main(int Count, char **Arguments) {
  Root = Arguments[1];
  Release = Arguments[2];
  BaseRelease = Count > 3 ? Arguments[3] : "";
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  Context = LLVMContextCreate();
  Scratch = LLVMModuleCreateWithNameInContext("scratch", Context);
  Any = subtarget("amdgcn", "gfx900");
  Registers = &registerInfo(Any);
  Opcodes = &instructionInfo(Any);
  Classes = registerClasses(Any);
  Indices = subRegisters(Any);
  writeRegisters();
  writeGpus();
  writeOpcodes();
  writeIntrinsics();
  if (writeR600)
    writeR600();
}
