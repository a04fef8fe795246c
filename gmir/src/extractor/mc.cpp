// Asks LLVM 22 which vector ALU instructions each GPU has and what they take, and writes the tables of the module mc.
// What an instruction takes is found by trial: a field is changed, and the bytes must come back from LLVM's disassembler
// and assembler as they were. docs/mc.md describes the columns.
#include "llvm-c/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "mc-tools.h"
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace llvm::AMDGPU {
int getMCOpcode(uint16_t, unsigned); // Debian ships it without its header.
}

using namespace llvm;
using std::string;
using std::to_string;
using Words = std::vector<string>;

struct Field {
  string Name;
  unsigned Low, Width;

  uint64_t mask() const { return ((1ull << Width) - 1) << Low; }
  unsigned of(uint64_t Word) const { return (Word & mask()) >> Low; }
  uint64_t with(uint64_t Word, uint64_t Value) const { return (Word & ~mask()) | (Value << Low & mask()); }
};

struct Encoding {
  string Name, Prefix;
  unsigned First, Last, Size;
  std::vector<Field> Fields; // The opcode comes first.

  const Field &field(StringRef Name) const { return *find_if(Fields, [&](auto &F) { return F.Name == Name; }); }
  Field prefix() const { return {"", unsigned(32 - Prefix.size()), unsigned(Prefix.size())}; }
  uint64_t cut(uint64_t Word) const { return Size == 4 ? uint32_t(Word) : Word; }

  string bitName(unsigned Bit) const {
    for (auto &F : Fields)
      if (F.mask() >> Bit & 1)
        return F.Name + "." + to_string(Bit - F.Low);
    abort();
  }
};

// An opcode of LLVM's with registers that tell its operands apart.
struct Specimen {
  unsigned Opcode;
  uint64_t Word;
  std::map<unsigned, unsigned> TypeOfRegister;
};

// A GPU with one wave size and one way to name halves. Those that have the same instructions and registers are one.
struct Dialect {
  Tools *With;
  unsigned Generation;
  std::vector<const Specimen *> Members;
  Words Registers;
  std::set<string> Mnemonics;
};

constexpr unsigned FirstVgpr = 256, InlineZero = 128, FirstSpecimenRegister = 24, SpecimenRegisterStep = 16;

// LLVM numbers the types of operands that take constants, and does not spell them.
constexpr unsigned PairOfHalves = 21, BothHalves = 22;
static const std::map<unsigned, string> ConstantTypes = {
    {13, "b32"}, {14, "i64"}, {15, "i16"}, {16, "f32"}, {17, "f64"}, {18, "bf16"}, {19, "f16"}, {20, "v2bf16"},
    {PairOfHalves, "v2f16"}, {BothHalves, "both_f16"}, {23, "b32"}, {25, "b32"}, {26, "f32"}, {28, "b32"}, {30, "bf16"},
    {31, "f16"}, {32, "f32"}, {33, "f64"}};

static std::vector<Encoding> Encodings;
static const Llvm *L;

static string list(const Words &Items) { return Items.empty() ? "-" : join(Items, ","); }

static void readEncodings(const char *Path) {
  std::ifstream In(Path);
  for (string Line; std::getline(In, Line);) {
    std::istringstream Row(Line);
    Encoding E;
    if (!(Row >> E.Name >> E.First >> E.Last >> E.Size >> E.Prefix))
      continue;
    for (string Text; Row >> Text;) {
      auto [Name, Range] = StringRef(Text).split('=');
      unsigned Low = std::stoi(Range.str()), High = std::stoi(Range.split('-').second.str());
      E.Fields.push_back({Name.str(), Low, High - Low + 1});
    }
    Encodings.push_back(E);
  }
}

static const Encoding *encodingOf(uint64_t Word, unsigned Generation) {
  for (auto &E : Encodings)
    if (E.First <= Generation && Generation <= E.Last && E.prefix().of(Word) == std::stoul(E.Prefix, nullptr, 2))
      return &E;
  return nullptr;
}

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

// An instruction as it is printed.
struct Line {
  string Name;
  Words Operands, Modifiers;

  explicit Line(StringRef Text) : Name(Text.split(' ').first) {
    bool More = true;
    for (StringRef Word : split(Text.split(' ').second, ' '))
      if (!Word.empty()) {
        bool IsOperand = std::exchange(More, Word.consume_back(","));
        (IsOperand ? Operands : Modifiers).push_back(Word.str());
      }
  }

  string mnemonic() const {
    return StringRef(Name).ends_with("_e32") || StringRef(Name).ends_with("_e64") ? Name.substr(0, Name.size() - 4) : Name;
  }

  string plain() const { return Name + " " + join(Operands, ", "); }
};

static bool isVcc(StringRef Operand) { return Operand == "vcc" || Operand == "vcc_lo"; }

static unsigned numberIn(const string &Text) { return std::stoul(Text.substr(Text.find_first_of("0123456789")), nullptr, 0); }

// The trials of one instruction on one GPU.
class Trials {
  struct Operand {
    const Field *In = nullptr;
    string Head;
    Words Bits;
    unsigned Dwords = 0;
    string Takes;
  };

  Tools &With;
  unsigned Generation;
  const Encoding &Form;
  const Specimen &Subject;
  uint64_t Base, Used;
  std::vector<Operand> Operands;
  std::map<string, Words> Modifiers;
  Words Traits;
  uint64_t Ignored = 0;
  std::map<string, unsigned> BitOfModifier;

  // Without operands, both encodings are printed alike.
  Encoded assemble(const string &Text) { return With.assemble(Operands.empty() && Form.Size == 8 ? StringRef(Text).trim().str() + "_e64" : Text); }

  static bool isFlagged(const Decoded &Read) { return Read.Text.find("/*") != string::npos; }

  bool survives(uint64_t Word) {
    Decoded Text = With.disassemble(Word, Form.Size);
    Encoded Back = Text.Opcode == Subject.Opcode && !isFlagged(Text) ? assemble(Text.Text) : Encoded();
    return Back.Opcode && Form.cut(Back.Word) == Word;
  }

  unsigned m0() const { return Generation < 11 ? 124 : 125; }

  bool isSubject(Encoded Bytes) {
    return Bytes.Opcode && ((Bytes.Word ^ Subject.Word) & (Form.Fields[0].mask() | Form.prefix().mask())) == 0;
  }

  static bool isSource(const Operand &Of) { return Of.Dwords && StringRef(Of.In->Name).starts_with("src"); }

  void place(const string &Text) {
    Operand &Added = Operands.emplace_back();
    if (isVcc(Text) || Text[0] == '0') {
      Added.Head = isVcc(Text) ? "vcc" : L->Opcodes.getName(Subject.Opcode).contains("F16") ? "literal:f16" : "literal:f32";
      return;
    }
    if (Text[0] == 'a' || Text[0] == 'p') {
      Added.In = &Form.field(Text[0] == 'a' ? "attribute" : "src1");
      Added.Head = Text[0] == 'a' ? "attribute" : "parameter";
    } else {
      unsigned Number = numberIn(Text);
      size_t Colon = Text.find(':');
      Added.In = &*find_if(drop_begin(Form.Fields), [&](auto &F) { return F.of(Base) % FirstVgpr == Number; });
      Added.Dwords = Colon == string::npos ? 1 : numberIn(Text.substr(Colon)) - Number + 1;
      unsigned Type = Subject.TypeOfRegister.at(Number);
      Type = Type == BothHalves && Generation < 11 ? PairOfHalves : Type;
      Added.Head = Added.In->Name + ":" + (StringRef(Text).ends_with(".l") ? "16" : to_string(32 * Added.Dwords)) + ":" +
                   (ConstantTypes.count(Type) ? ConstantTypes.at(Type) : "-");
    }
    Used |= Added.In->mask();
  }

  // Each letter is a kind of operand, tried by one of its codes.
  string takes(const Operand &Of, bool IsVector, uint64_t Word) {
    unsigned Vector = IsVector && Of.In->Width < 9 ? 0 : FirstVgpr;
    const std::pair<char, unsigned> Kinds[] = {
        {'v', Vector + 112}, {'u', Vector + 113}, {'w', Vector + 160}, {'s', 8}, {'c', 106}, {'m', m0()},
        {'n', m0() ^ 1}, {'e', 126}, {'a', 235}, {'f', 253}, {'d', 254}, {'i', InlineZero + 1}, {'l', 255}};
    // Before GFX10 a long instruction has no literal, and LLVM's disassembler crashes on one.
    bool HasRoom = Generation >= 10 || Form.Size == 4;
    string Letters;
    for (auto [Letter, Code] : Kinds)
      if (Code >> Of.In->Width == 0 && (Vector || Letter >= 'u') && (Letter != 'l' || HasRoom) &&
          survives(Of.In->with(Word, Code)))
        Letters += Letter;
    return Letters;
  }

  static string nameOf(StringRef Modifier) { return Modifier.starts_with("mul:") ? "omod" : Modifier.split(':').first.str(); }

  void noteModifier(const string &Text, unsigned Bit) {
    auto [Name, Value] = StringRef(Text).split(':');
    Words &Bits = Modifiers[nameOf(Text)];
    BitOfModifier[nameOf(Text)] = Bit;
    unsigned Index = Value.empty() ? 0 : Log2_32(numberIn(Value.str())) - (Name == "mul");
    bool IsList = Value.starts_with("[");
    if (IsList)
      Index = Value.find(Base >> Bit & 1 ? '0' : '1') / 2;
    Bits.resize(std::max<size_t>({Bits.size(), Index + 1, IsList ? Value.size() / 2 : 0}), "-");
    Bits[Index] = Form.bitName(Bit);
  }

  void flip(unsigned Bit, const Line &Before, const string &TextBefore) {
    uint64_t Word = Base ^ 1ull << Bit;
    Decoded Text = With.disassemble(Word, Form.Size);
    // A bit that LLVM keeps without printing it, such as the sign of an integer, may well mean something.
    if (Text.Text == TextBefore && Form.cut(With.encode(With.decode(Word, Form.Size)).Word) == Base)
      Ignored |= 1ull << Bit;
    if (Text.Text == TextBefore || Text.Opcode != Subject.Opcode)
      return;
    Line After(Text.Text);
    if (!survives(Word)) {
      if (Form.cut(assemble(After.plain()).Word) != Word)
        return;
      // The assembler wants the half of an accumulator named twice in op_sel; the disassembler names it once.
      Traits.push_back("echoes-half");
    }
    for (auto [Each, Old, New] : zip(Operands, Before.Operands, After.Operands))
      if (Old != New)
        Each.Bits.push_back((New[0] == '-' ? "neg=" : New[0] == '|' ? "abs=" : New.back() == 'h' ? "high=" : "sext=") +
                            Form.bitName(Bit));
    for (auto &Modifier : After.Modifiers)
      noteModifier(Modifier, Bit);
  }

  // How many sources can be different scalar registers at once; and whether the last is free if it is m0.
  string scalarSources(uint64_t Word) {
    unsigned Count = 0;
    for (auto &Each : Operands)
      Count += isSource(Each) && Each.In->Width == 9 && Each.In->of(Word) < InlineZero;
    for (auto &Each : Operands) {
      if (!isSource(Each) || Each.In->of(Word) < InlineZero || Each.Takes.find('s') == string::npos)
        continue;
      uint64_t More = Each.In->with(Word, Each.In->of(Base) % FirstVgpr);
      if (!survives(More))
        return to_string(Count) + (Each.Dwords == 1 && survives(Each.In->with(Word, m0())) ? "+m0" : "");
      Word = More;
      ++Count;
    }
    return "";
  }

public:
  Trials(Tools &With, unsigned Generation, const Encoding &Form, const Specimen &Subject)
      : With(With), Generation(Generation), Form(Form), Subject(Subject) {}

  // Returns the operands, the modifiers and the traits, the bits that are always set, and those that are ignored.
  string shape(Line Printed) {
    Base = Form.cut(Subject.Word);
    Used = Form.Fields[0].mask() | Form.prefix().mask();
    for (auto &Text : Printed.Operands)
      place(Text);
    // Two scalar sources may be one too many.
    Line Valid = Printed;
    if (!assemble(Valid.plain()).Opcode)
      for (auto [Each, Text] : zip(Operands, Valid.Operands))
        Text = isSource(Each) && Text[0] == 's' ? "0" : Text;
    Encoded Plain = assemble(Valid.plain());
    if (!isSubject(Plain))
      report_fatal_error(("LLVM does not assemble " + Valid.plain()).c_str());
    uint64_t Start = Form.cut(Plain.Word);
    Base = (Base & Used) | (Start & ~Used);
    for (auto [Each, Text] : zip(Operands, Printed.Operands))
      if (Each.Dwords)
        Each.Takes = takes(Each, Text[0] == 'v', Start);
    Words Described, Named;
    if (string Most = scalarSources(Start); !Most.empty())
      Traits.push_back("scalars=" + Most);
    Base = Start;
    string Text = With.disassemble(Base, Form.Size).Text;
    for (unsigned Bit = 0; Bit < 8 * Form.Size; ++Bit)
      if (!(Used >> Bit & 1))
        flip(Bit, Valid, Text);
    if (Line Suffixed = Valid; Valid.Name == Valid.mnemonic() && !Operands.empty()) {
      string Own = Form.Size == 8 ? "_e64" : "_e32", Other = Form.Size == 8 ? "_e32" : "_e64";
      auto takes = [&](const string &Suffix) { return Suffixed.Name = Valid.Name + Suffix, isSubject(assemble(Suffixed.plain())); };
      if (!takes(Own))
        Traits.push_back("suffix=" + (takes(Other) ? Other : "none"));
    }
    if (erase_if(Valid.Operands, isVcc); Valid.Operands.size() < Operands.size() && isSubject(assemble(Valid.plain())))
      Traits.push_back("tacit-vcc");
    for (unsigned Register : L->Opcodes.get(Subject.Opcode).implicit_uses())
      if (string Name = StringRef(L->Registers.getName(Register)).lower(); Name == "vcc" || Name == "m0")
        Traits.push_back("reads=" + Name);
    for (auto &Each : Operands) {
      Each.Bits.insert(Each.Bits.begin(), Each.Dwords ? Each.Head + ":" + Each.Takes : Each.Head);
      Described.push_back(join(Each.Bits, ":"));
    }
    // With all of them on, the modifiers show their order.
    uint64_t All = Base;
    for (auto &[Name, Bit] : BitOfModifier)
      All ^= 1ull << Bit;
    for (auto &Modifier : Line(With.disassemble(All, Form.Size).Text).Modifiers)
      Named.push_back(nameOf(Modifier) + ":" + join(Modifiers.at(nameOf(Modifier)), ":"));
    return join(Words{list(Described), list(Named), list(Traits), utohexstr(Base & ~Used, true), utohexstr(Ignored, true)}, " ");
  }
};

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
    if (auto *Form = encodingOf(Each.Word, Found.Generation); Form && With.decode(Each.Word, Form->Size).getOpcode() == Each.Opcode)
      Found.Members.push_back(&Each);
  auto Same = find_if(Dialects, [&](auto &Other) { return Other.Members == Found.Members && Other.Registers == Found.Registers && Other.With->has("wavefrontsize32") == With.has("wavefrontsize32"); });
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
          Spoken.insert(dialectOf(*new Tools(*L, Gpu.Key, "+wavefrontsize" + Wave + "," + Halves + "real-true16"), All));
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
      unsigned Family = 4 * Each.Generation + Each.With->has("gfx90a-insts") + Each.With->has("gfx940-insts") + Each.With->has("gfx950-insts");
      auto [Known, IsNew] = Tried.insert({to_string(Member->Opcode) + " " + to_string(Family) + Printed.plain(), ""});
      string &Shape = Known->second;
      if (IsNew)
        Shape = Trials(*Each.With, Each.Generation, Form, *Member).shape(Printed);
      if (Shapes.insert({Shape, Shapes.size()}).second)
        ShapesOut << Shapes.at(Shape) << ' ' << Shape << '\n';
      string Pseudo = Pseudos.count(Member->Opcode) ? Pseudos.at(Member->Opcode) : "-";
      Instructions[join(Words{Printed.Name, Form.Name, to_string(Form.Fields[0].of(Member->Word)), Pseudo, to_string(Shapes.at(Shape))}, " ")]
          .insert(Number);
      Each.Mnemonics.insert(Printed.mnemonic());
      OperandsOf[Printed.mnemonic()].insert(join(Printed.Operands, ", "));
    }
  }
  write(Folder + "/instructions.txt", Instructions);
  write(Folder + "/registers.txt", Registers);
  write(Folder + "/aliases.txt", aliases(OperandsOf));
}
