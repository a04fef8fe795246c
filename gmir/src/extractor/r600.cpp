// Writes R600's tables, with the columns of amdgcn's.
#include "tables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include <regex>

// Debian ships this without its header.
namespace llvm::R600 {
enum class OpName : uint8_t;
OpName getOperandIdxName(uint16_t, int16_t);
} // namespace llvm::R600

using namespace llvm;
using std::string;
using std::to_string;

// LLVM numbers operand names but does not spell them. These two opcodes have all that the ALU's share.
static const std::map<string, string> NamedByExample = {
    {"ADD", "dst update_exec_mask update_pred write omod dst_rel clamp src0 src0_neg src0_rel src0_abs src0_sel src1 "
            "src1_neg src1_rel src1_abs src1_sel last pred_sel literal bank_swizzle"},
    {"CNDE_INT", "dst dst_rel clamp src0 src0_neg src0_rel src0_sel src1 src1_neg src1_rel src1_sel src2 src2_neg "
                 "src2_rel src2_sel"}};

// The temporaries are one file, four channels to a number. The other numbered registers come only after allocation.
static Span spanOf(const string &Name) {
  static const std::regex Temporary("t([0-9]+)_(x|y|z|w|xy|xyzw)"), Numbered(".*[0-9].*");
  std::smatch Match;
  if (std::regex_match(Name, Match, Temporary)) {
    unsigned Channel = StringRef("xyzw").find(Match.str(2)[0]);
    return {"t", 32 * (4 * unsigned(std::stoi(Match[1])) + Channel), 32 * unsigned(Match.length(2)), true};
  }
  return std::regex_match(Name, Numbered) ? Span() : Span{Name, 0, 32, false};
}

static void writeRegisters(Subtarget Any, const std::vector<RegisterClass> &Classes) {
  const MCRegisterInfo &Registers = registerInfo(Any);
  Table Named, ByName, Parts, Lists;
  std::vector<Span> Spans(1);
  std::vector<unsigned> Numbered;
  for (unsigned Register = 1; Register < Registers.getNumRegs(); ++Register) {
    Span S = Spans.emplace_back(spanOf(StringRef(Registers.getName(Register)).lower()));
    if (S.Numbered)
      Numbered.push_back(Register);
    else if (!S.File.empty())
      Named[S.File] = S.File + " 0 32";
  }
  Words Order;
  for (auto [Id, Class] : enumerate(Classes)) {
    Order.push_back(StringRef(Class.Name).lower());
    ByName[Order.back()] = Class.Name + " " + to_string(Class.Size) + " " + to_string(Class.Allocatable) + " - " +
                           runs(Class.Members, Spans) + " " + subclasses(Id, Classes);
  }
  for (auto [Index, Part] : enumerate(subRegisters(Any)))
    Parts[Part.Name] = to_string(Index + 1) + " " + to_string(Part.Offset) + " " + to_string(Part.Size);
  Lists["class-order"] = list(Order);
  Lists["numbered-registers"] = runs(Numbered, Spans);
  write("r600", "registers", Named);
  write("r600", "classes", ByName);
  write("r600", "subregisters", Parts);
  write("r600", "lists", Lists);
}

static void writeGpus(Subtarget Any) {
  Table Features, Gpus;
  auto All = features(Any);
  for (auto &Each : All) {
    Words Implied;
    for (auto &Other : All)
      if (Each.Implies[Other.Bit])
        Implied.push_back(Other.Name);
    Features[Each.Name] = list(Implied);
  }
  for (auto &Gpu : processors(Any)) {
    auto *Info = static_cast<const MCSubtargetInfo *>(subtarget("r600", Gpu));
    Words On;
    for (auto &Each : All)
      if (Info->getFeatureBits()[Each.Bit])
        On.push_back(Each.Name);
    Gpus[Gpu] = list(On);
  }
  write("r600", "features", Features);
  write("r600", "gpus", Gpus);
}

static void writeOpcodes(Subtarget Any, const std::vector<RegisterClass> &Classes) {
  const MCInstrInfo &Opcodes = instructionInfo(Any);
  auto nameId = [](unsigned Opcode, unsigned Index) { return int(R600::getOperandIdxName(Opcode, Index)); };
  auto registers = [&](ArrayRef<MCPhysReg> All) {
    Words Names;
    for (auto Register : All)
      Names.push_back(StringRef(registerInfo(Any).getName(Register)).lower());
    return list(Names);
  };
  std::map<int, string> Names;
  unsigned FirstOwn = 0;
  for (unsigned Opcode = 0; Opcode < Opcodes.getNumOpcodes(); ++Opcode) {
    FirstOwn = Opcodes.getName(Opcode).starts_with("G_") ? Opcode + 1 : FirstOwn;
    if (auto Example = NamedByExample.find(Opcodes.getName(Opcode).str()); Example != NamedByExample.end()) {
      unsigned Index = 0;
      for (StringRef Name : split(Example->second, ' '))
        Names[nameId(Opcode, Index++)] = Name.str();
    }
  }
  Table Own;
  for (unsigned Opcode = FirstOwn; Opcode < Opcodes.getNumOpcodes(); ++Opcode) {
    Description Facts = describe(Opcodes.get(Opcode));
    Words Operands;
    for (auto [Index, Operand] : enumerate(Facts.Operands)) {
      string Text = Names[nameId(Opcode, Index)] + ":" +
                    (Operand.RegClass < 0 ? "" : StringRef(Classes[Operand.RegClass].Name).lower()) + ":" +
                    (Operand.OperandType == MCOI::OPERAND_IMMEDIATE ? "imm" : "");
      if (Operand.Constraints & 1 << MCOI::TIED_TO)
        Text += ":" + to_string(Operand.Constraints >> 4 & 15);
      Operands.push_back(Text);
    }
    Own[Opcodes.getName(Opcode).str()] = to_string(Facts.Results) + " " + traitWords(Facts.Traits) + " - - " +
                                         list(Operands) + " " + registers(Facts.Defs) + " " + registers(Facts.Uses);
  }
  write("r600", "opcodes", Own);
}

void writeR600() {
  Subtarget Any = subtarget("r600", "cypress");
  auto Classes = registerClasses(Any);
  writeRegisters(Any, Classes);
  writeGpus(Any);
  writeOpcodes(Any, Classes);
}
