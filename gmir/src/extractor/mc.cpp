// Asks LLVM 22 which vector ALU instructions each GPU has and what they take, and writes the tables of the module mc.
// docs/mc.md describes the columns.
#include "llvm-c/Target.h"
#include "mc-trials.h"
#include <set>

namespace llvm::AMDGPU {
int getMCOpcode(uint16_t, unsigned); // Debian ships it without its header.
}

// A GPU with one wave size and one way to name halves. Those that have the same instructions and registers are one.
struct Dialect {
  Tools *With;
  unsigned Generation;
  std::vector<const Specimen *> Members;
  Words Registers;
  std::set<string> Mnemonics;
};

constexpr unsigned FirstSpecimenRegister = 24, SpecimenRegisterStep = 16;

static bool isVectorAlu(unsigned Opcode) {
  constexpr uint64_t AnyVop = 1 << 7 | 1 << 8 | 1 << 9 | 1 << 10 | 1 << 12, SdwaOrDpp = 1 << 14 | 1 << 15;
  const MCInstrDesc &Desc = L->Opcodes.get(Opcode);
  StringRef Name = L->Opcodes.getName(Opcode);
  return !Desc.isPseudo() && ((Desc.TSFlags & AnyVop) || Name == "V_ILLEGAL") && !(Desc.TSFlags & SdwaOrDpp) &&
         none_of(Words{"_dpp", "MFMA", "ACCVGPR", "_gfx1250"}, [&](auto &Part) { return Name.contains(Part); });
}

static unsigned registerNumbered(unsigned Class, unsigned Number) {
  static std::map<std::pair<unsigned, unsigned>, unsigned> Found;
  unsigned &Register = Found[{Class, Number}];
  for (string Start : {"VGPR" + to_string(Number) + "_", "SGPR" + to_string(Number) + "_"})
    for (unsigned Member : L->Registers.getRegClass(Class))
      if (Register || StringRef(string(L->Registers.getName(Member)) + "_").starts_with(Start))
        return Register = Register ? Register : Member;
  return 0;
}

static std::vector<Specimen> specimens(Tools &Any) {
  std::vector<Specimen> All;
  for (unsigned Opcode = 0; Opcode < L->Opcodes.getNumOpcodes(); ++Opcode) {
    if (!isVectorAlu(Opcode))
      continue;
    const MCInstrDesc &Desc = L->Opcodes.get(Opcode);
    Specimen &Made = All.emplace_back(Specimen{Opcode});
    MCInst Inst;
    Inst.setOpcode(Opcode);
    for (auto [Index, Operand] : enumerate(Desc.operands())) {
      int Class = L->Opcodes.getOpRegClassID(Operand, 0), Tied = Desc.getOperandConstraint(Index, MCOI::TIED_TO);
      unsigned Number = FirstSpecimenRegister + SpecimenRegisterStep * Made.TypeOfRegister.size();
      Inst.addOperand(Tied >= 0   ? Inst.getOperand(Tied)
                      : Class < 0 ? MCOperand::createImm(0)
                                  : MCOperand::createReg(registerNumbered(Class, Number)));
      if (Tied < 0 && Class >= 0)
        Made.TypeOfRegister[Number] = Operand.OperandType;
    }
    Made.Word = Any.encode(Inst).Word;
  }
  return All;
}

// The scalar registers of 32 and of 64 bits, as rows of a name, a code and a size.
static Words registersOf(Tools &With) {
  Words Rows;
  for (auto [Text, Bits] : {std::pair{"v_mov_b32 v0, s0", "32"}, {"v_cvt_f32_f64 v0, s[0:1]", "64"}}) {
    uint64_t Word = With.assemble(Text).Word;
    for (unsigned Code = 0; Code < 255; ++Code) {
      Decoded Read = With.disassemble(Word | Code, 4);
      Line Printed(Read.Text);
      if (Read.Opcode && isAlpha(Printed.Operands[1][0]) && With.assemble(Read.Text).Word == (Word | Code))
        Rows.push_back(Printed.Operands[1] + " " + to_string(Code) + " " + Bits);
    }
  }
  return Rows;
}

static unsigned generationOf(const MCSubtargetInfo &Gpu) {
  unsigned Generation = Gpu.checkFeatures("+volcanic-islands") ? 8 : 0;
  for (unsigned Later = 9; Later <= 12; ++Later)
    Generation = Gpu.checkFeatures("+gfx" + to_string(Later)) ? Later : Generation;
  return Gpu.checkFeatures("+gfx1250-insts") ? 0 : Generation;
}

static std::vector<Dialect> Dialects;

static unsigned dialectOf(Tools &With, const std::vector<Specimen> &All) {
  static std::map<FeatureBitset, unsigned> ByFeatures;
  auto [Known, IsNew] = ByFeatures.insert({With.gpu().getFeatureBits(), 0});
  if (!IsNew)
    return Known->second;
  Dialect Found{&With, generationOf(With.gpu()), {}, registersOf(With)};
  for (auto &Each : All)
    if (auto *Form = encodingOf(Each.Word, Found.Generation);
        Form && With.decode(Each.Word, Form->Size).getOpcode() == Each.Opcode)
      Found.Members.push_back(&Each);
  auto Same = find_if(Dialects, [&](auto &Other) {
    return Other.Members == Found.Members && Other.Registers == Found.Registers &&
           Other.With->has("wavefrontsize32") == With.has("wavefrontsize32");
  });
  Known->second = Same - Dialects.begin();
  if (Same == Dialects.end())
    Dialects.push_back(Found);
  return Known->second;
}

// Rows, each with the dialects that it holds for.
using Table = std::map<string, std::set<unsigned>>;

static void write(const string &Path, const Table &Rows) {
  std::ofstream Out(Path);
  for (auto &[Row, In] : Rows) {
    uint64_t Mask = 0;
    for (unsigned Number : In)
      Mask |= 1ull << Number;
    Out << Row << ' ' << utohexstr(Mask, true) << '\n';
  }
}

static void writeGpus(const string &Path, Tools &Any, const std::vector<Specimen> &All) {
  Table Rows;
  for (auto &Gpu : Any.gpu().getAllProcessorDescriptions()) {
    unsigned Generation = generationOf(*L->Target.createMCSubtargetInfo(L->Triple, Gpu.Key, ""));
    for (string Wave : {"32", "64"}) {
      // Where halves have names, the assembler still takes the instructions on whole registers.
      std::set<unsigned> Spoken;
      for (string Halves : {"-", "+"})
        if (Generation >= (Halves == "+" ? 11 : Wave == "32" ? 10 : 8)) {
          string Features = "+wavefrontsize" + Wave + "," + Halves + "real-true16";
          Spoken.insert(dialectOf(*new Tools(*L, Gpu.Key, Features), All));
          Rows[Gpu.Key + (" " + Wave) + " " + Halves] = Spoken;
        }
    }
  }
  write(Path, Rows);
}

// The opcode that MIR has for each that is encoded.
static std::map<unsigned, string> pseudos() {
  constexpr unsigned Families = 13;
  std::map<unsigned, string> Names;
  for (unsigned Opcode = 0; Opcode < L->Opcodes.getNumOpcodes(); ++Opcode)
    for (unsigned Family = 0; Family < Families && L->Opcodes.get(Opcode).isPseudo(); ++Family)
      Names.insert({AMDGPU::getMCOpcode(Opcode, Family), L->Opcodes.getName(Opcode).str()});
  return Names;
}

// A name of one GPU's may stand for another instruction on a GPU that lacks it.
static Table aliases(const std::map<string, std::set<string>> &OperandsOf) {
  Table Rows;
  for (auto [Number, Each] : enumerate(Dialects))
    for (auto &[Mnemonic, Texts] : OperandsOf)
      for (auto Text = Texts.begin(); Text != Texts.end() && !Each.Mnemonics.count(Mnemonic); ++Text) {
        Encoded Bytes = Each.With->assemble(Mnemonic + " " + *Text);
        auto *Form = Bytes.Opcode ? encodingOf(Bytes.Word, Each.Generation) : nullptr;
        string Meant = Form ? Line(Each.With->disassemble(Bytes.Word, Form->Size).Text).mnemonic() : "";
        if (Each.Mnemonics.count(Meant))
          Rows[Mnemonic + " " + Meant].insert(Number);
      }
  return Rows;
}

// mc ENCODINGS FOLDER
int main(int, char **Arguments) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  LLVMInitializeAMDGPUDisassembler();
  L = new Llvm;
  readEncodings(Arguments[1]);
  string Folder = Arguments[2];
  Tools &Any = *new Tools(*L, "gfx900", "");
  auto All = specimens(Any);
  auto Pseudos = pseudos();
  writeGpus(Folder + "/gpus.txt", Any, All);
  Table Instructions, Registers;
  std::map<string, string> Tried;
  std::map<string, unsigned> Shapes;
  std::map<string, std::set<string>> OperandsOf;
  std::ofstream ShapesOut(Folder + "/shapes.txt");
  for (auto [Number, Each] : enumerate(Dialects)) {
    for (auto &Row : Each.Registers)
      Registers[Row].insert(Number);
    for (auto *Member : Each.Members) {
      auto &Form = *encodingOf(Member->Word, Each.Generation);
      Line Printed(Each.With->disassemble(Member->Word, Form.Size).Text);
      // Within a family, an opcode takes the same on every GPU.
      unsigned Family = 4 * Each.Generation;
      for (string Feature : {"gfx90a-insts", "gfx940-insts", "gfx950-insts"})
        Family += Each.With->has(Feature);
      auto [Known, IsNew] = Tried.insert({to_string(Member->Opcode) + " " + to_string(Family) + Printed.plain(), ""});
      string &Shape = Known->second;
      if (IsNew)
        Shape = Trials(*Each.With, Each.Generation, Form, *Member).shape(Printed);
      if (Shapes.insert({Shape, Shapes.size()}).second)
        ShapesOut << Shapes.at(Shape) << ' ' << Shape << '\n';
      string Pseudo = Pseudos.count(Member->Opcode) ? Pseudos.at(Member->Opcode) : "-";
      string Code = to_string(Form.Fields[0].of(Member->Word));
      Instructions[join(Words{Printed.Name, Form.Name, Code, Pseudo, to_string(Shapes.at(Shape))}, " ")].insert(Number);
      Each.Mnemonics.insert(Printed.mnemonic());
      OperandsOf[Printed.mnemonic()].insert(join(Printed.Operands, ", "));
    }
  }
  write(Folder + "/instructions.txt", Instructions);
  write(Folder + "/registers.txt", Registers);
  write(Folder + "/aliases.txt", aliases(OperandsOf));
}
