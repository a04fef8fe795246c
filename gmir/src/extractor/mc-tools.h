// LLVM 22's assembler and disassembler for one GPU, an instruction at a time.
#pragma once
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"

// What follows every instruction that the disassembler is given, in case it has a literal.
constexpr uint32_t Literal = 0x1234;

struct Llvm {
  llvm::Triple Triple{"amdgcn"};
  std::string Complaint;
  const llvm::Target &Target = *llvm::TargetRegistry::lookupTarget(Triple, Complaint);
  llvm::MCTargetOptions Options;
  const llvm::MCRegisterInfo &Registers = *Target.createMCRegInfo(Triple);
  const llvm::MCInstrInfo &Opcodes = *Target.createMCInstrInfo();
  const llvm::MCAsmInfo &Syntax = *Target.createMCAsmInfo(Registers, Triple, Options);

  Llvm() { Options.MCNoWarn = true; }
};

struct Encoded {
  unsigned Opcode = 0; // Zero if there is no instruction.
  uint64_t Word = 0;   // The first eight bytes.
};

struct Decoded {
  unsigned Opcode = 0;
  std::string Text;
};

class Tools {
  struct Catcher : llvm::MCStreamer {
    llvm::MCInst Last;
    explicit Catcher(llvm::MCContext &Context) : MCStreamer(Context) {}
    void emitInstruction(const llvm::MCInst &Inst, const llvm::MCSubtargetInfo &) override { Last = Inst; }
    bool emitSymbolAttribute(llvm::MCSymbol *, llvm::MCSymbolAttr) override { return true; }
    void emitCommonSymbol(llvm::MCSymbol *, uint64_t, llvm::Align) override {}
  };

  const llvm::MCSubtargetInfo &Gpu;
  llvm::SourceMgr Sources;
  llvm::MCContext Context;
  Catcher Caught{Context};
  llvm::MCCodeEmitter *Emitter;
  llvm::MCDisassembler *Disassembler;
  llvm::MCInstPrinter *Printer;
  llvm::MCAsmParser *Parser;

public:
  Tools(const Llvm &L, const std::string &Cpu, const std::string &Features)
      : Gpu(*L.Target.createMCSubtargetInfo(L.Triple, Cpu, Features)),
        Context(L.Triple, &L.Syntax, &L.Registers, &Gpu, &Sources, &L.Options) {
    Sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(""), {});
    Emitter = L.Target.createMCCodeEmitter(L.Opcodes, Context);
    Disassembler = L.Target.createMCDisassembler(Gpu, Context);
    Printer = L.Target.createMCInstPrinter(L.Triple, 0, L.Syntax, L.Opcodes, L.Registers);
    L.Target.createNullTargetStreamer(Caught);
    Parser = llvm::createMCAsmParser(Sources, Context, Caught, L.Syntax);
    Parser->setTargetParser(*L.Target.createMCAsmParser(Gpu, *Parser, L.Opcodes, L.Options));
    Parser->getTargetParser().onBeginOfFile();
  }

  const llvm::MCSubtargetInfo &gpu() const { return Gpu; }
  bool has(const std::string &Feature) const { return Gpu.checkFeatures("+" + Feature); }

  Encoded encode(const llvm::MCInst &Inst) {
    llvm::SmallVector<char, 16> Bytes;
    llvm::SmallVector<llvm::MCFixup> Fixups;
    Emitter->encodeInstruction(Inst, Bytes, Fixups, Gpu);
    Encoded Result{Inst.getOpcode()};
    memcpy(&Result.Word, Bytes.data(), std::min(Bytes.size(), sizeof Result.Word));
    return Result;
  }

  llvm::MCInst decode(uint64_t Word, unsigned Size) {
    uint8_t Bytes[12];
    memcpy(Bytes, &Word, Size);
    memcpy(Bytes + Size, &Literal, sizeof Literal);
    llvm::MCInst Inst;
    uint64_t Taken;
    auto Status = Disassembler->getInstruction(Inst, Taken, {Bytes, Size + sizeof Literal}, 0, llvm::nulls());
    return Status == llvm::MCDisassembler::Success ? Inst : llvm::MCInst();
  }

  Decoded disassemble(uint64_t Word, unsigned Size) {
    llvm::MCInst Inst = decode(Word, Size);
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    if (Inst.getOpcode())
      Printer->printInst(&Inst, 0, "", Gpu, Out);
    return {Inst.getOpcode(), llvm::StringRef(Text).trim().str()};
  }

  Encoded assemble(const std::string &Text) {
    std::string Line = Text + "\n";
    Parser->getLexer().setBuffer(Line);
    llvm::AsmToken Name = Parser->getLexer().Lex();
    Parser->Lex();
    llvm::ParseInstructionInfo Info;
    llvm::SmallVector<std::unique_ptr<llvm::MCParsedAsmOperand>, 8> Operands;
    unsigned Opcode;
    uint64_t Culprit;
    auto &Target = Parser->getTargetParser();
    bool Failed = Target.parseInstruction(Info, Name.getString(), Name.getLoc(), Operands) ||
                  Target.matchAndEmitInstruction(Name.getLoc(), Opcode, Operands, Caught, Culprit, false) ||
                  Parser->hasPendingError();
    Parser->clearPendingErrors();
    return Failed ? Encoded() : encode(Caught.Last);
  }
};
