// Finds what an instruction takes by trial: a field is changed, and the bytes must come back from LLVM's disassembler
// and assembler as they were.
#pragma once
#include "mc-encodings.h"
#include "mc-tools.h"
#include <map>

// An opcode of LLVM's with registers that tell its operands apart.
struct Specimen {
  unsigned Opcode;
  uint64_t Word;
  std::map<unsigned, unsigned> TypeOfRegister;
};

constexpr unsigned FirstVgpr = 256, InlineZero = 128;

// LLVM numbers the types of operands that take constants, and does not spell them.
constexpr unsigned PairOfHalves = 21, BothHalves = 22;
static const std::map<unsigned, string> ConstantTypes = {
    {13, "b32"}, {14, "i64"}, {15, "i16"}, {16, "f32"}, {17, "f64"}, {18, "bf16"}, {19, "f16"}, {20, "v2bf16"},
    {PairOfHalves, "v2f16"}, {BothHalves, "both_f16"}, {23, "b32"}, {25, "b32"}, {26, "f32"}, {28, "b32"}, {30, "bf16"},
    {31, "f16"}, {32, "f32"}, {33, "f64"}};

static const Llvm *L;

static string list(const Words &Items) { return Items.empty() ? "-" : join(Items, ","); }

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
    bool HasSuffix = StringRef(Name).ends_with("_e32") || StringRef(Name).ends_with("_e64");
    return HasSuffix ? Name.substr(0, Name.size() - 4) : Name;
  }

  string plain() const { return Name + " " + join(Operands, ", "); }
};

static bool isVcc(StringRef Operand) { return Operand == "vcc" || Operand == "vcc_lo"; }

static unsigned numberIn(const string &Text) {
  return std::stoul(Text.substr(Text.find_first_of("0123456789")), nullptr, 0);
}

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
  Encoded assemble(const string &Text) {
    return With.assemble(Operands.empty() && Form.Size == 8 ? StringRef(Text).trim().str() + "_e64" : Text);
  }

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
      bool IsOfHalves = L->Opcodes.getName(Subject.Opcode).contains("F16");
      Added.Head = isVcc(Text) ? "vcc" : IsOfHalves ? "literal:f16" : "literal:f32";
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
      string Bits = to_string(StringRef(Text).ends_with(".l") ? 16 : 32 * Added.Dwords);
      Added.Head = Added.In->Name + ":" + Bits + ":" + (ConstantTypes.count(Type) ? ConstantTypes.at(Type) : "-");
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

  static string nameOf(StringRef Modifier) {
    return Modifier.starts_with("mul:") ? "omod" : Modifier.split(':').first.str();
  }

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
      auto takes = [&](const string &Suffix) {
        Suffixed.Name = Valid.Name + Suffix;
        return isSubject(assemble(Suffixed.plain()));
      };
      if (!takes(Own))
        Traits.push_back("suffix=" + (takes(Other) ? Other : "none"));
    }
    erase_if(Valid.Operands, isVcc);
    if (Valid.Operands.size() < Operands.size() && isSubject(assemble(Valid.plain())))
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
    return list(Described) + " " + list(Named) + " " + list(Traits) + " " + utohexstr(Base & ~Used, true) + " " +
           utohexstr(Ignored, true);
  }
};
