package dev.gisel.selector.internal.amdgpu.intrinsic;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_64;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.build.LiveIns;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.module.Fields;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.Yaml;
import dev.gisel.selector.internal.Emitter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.Rows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.memory.Frames;

/** Intrinsics whose value the linker or the caller gives. */
final class Symbols implements Family {
    private static final String LOW_32_BITS = "amdgpu-abs32-lo";

    @Override
    public void intrinsic(String name, Rows rows, Gpu gpu) {
        switch (name) {
            case "groupstaticsize" ->
                rows.row("size-of-local-memory")
                        .emit((instr, out) -> Frames.move(
                                out,
                                gpu.isHsa() || gpu.isPal()
                                        ? Operand.imm(FunctionInfo.of(instr.function())
                                                .get("ldsSize")
                                                .number(0))
                                        : symbol(instr, instr.intrinsicName())));
            case "reloc.constant" -> rows.row("relocated-constant").match(Symbols::relocated);
            case "llvm.returnaddress" ->
                rows.row("return-address").bank(0, SGPR).emit(Symbols::returnAddress);
            default -> {}
        }
    }

    /** The module stays as it is, so what it does not declare is named as an external symbol. */
    private static Operand symbol(Instr instr, String name) {
        IrModule module = instr.function().ir().module();
        return module.function(name) != null || !module.definition("@" + name).isEmpty()
                ? Operand.symbol(Operand.Kind.GLOBAL, "@" + name, 0, LOW_32_BITS)
                : Operand.symbol(Operand.Kind.EXTERNAL_SYMBOL, "&" + name, 0, LOW_32_BITS);
    }

    private static Match relocated(Instr instr) {
        String node = instr.function().ir().module().definition(instr.operand(2).symbol());
        int start = node.indexOf('"') + 1;
        int end = node.lastIndexOf('"');
        return end <= start
                ? Match.no("metadata that holds the symbol's name")
                : Match.yes(out -> Frames.move(out, symbol(instr, node.substring(start, end))));
    }

    private static void returnAddress(Instr instr, Emitter out) {
        MachineFunction function = instr.function();
        Reg result = out.constrain(instr.reg(0), SREG_64);
        if (instr.imm(2) != 0 || FunctionInfo.of(function).isEntryFunction()) {
            out.plain(Opcodes.get("S_MOV_B64")).def(result).imm(0).emit();
            return;
        }
        Fields fields = function.fields();
        fields.set("frameInfo", fields.get("frameInfo").with("isReturnAddressTaken", Yaml.plain(true)));
        out.copy(result, LiveIns.copyOf(function, Registers.get("sgpr30_sgpr31"), SREG_64, LLT.NONE));
    }
}
