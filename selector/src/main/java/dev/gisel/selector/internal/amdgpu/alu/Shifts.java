package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.LO16;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.function.Function;

/** Shifts and funnel shifts. */
final class Shifts implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_SHL -> shifts(rows, gpu, "LSHL", "_B");
            case G_LSHR -> shifts(rows, gpu, "LSHR", "_B");
            case G_ASHR -> shifts(rows, gpu, "ASHR", "_I");
            case G_FSHR -> {
                rows.row("vector-align-bits").result(VGPR, S32).emit((root, out) -> {
                    Reg amount = gpu.usesTrue16() ? lowHalf(out, root.reg(3)) : root.reg(3);
                    Op.of(gpu, "V_ALIGNBIT_B32").emit(out, root.reg(0), root.reg(1), root.reg(2), amount);
                });
                rows.row("scalar-shift-of-pair").result(SGPR, S32).emit((root, out) -> shiftPair(root, out, gpu));
            }
            default -> {}
        }
    }

    private static Reg lowHalf(InstrWriter out, Reg dword) {
        return Banks.of(dword) == VGPR ? Dwords.part(out, Classes.VGPR_16, dword, LO16) : dword;
    }

    private static void shifts(PatternRows rows, Gpu gpu, String shift, String kind) {
        String reversed = shift + "REV" + kind;
        rows.row("scalar").result(SGPR, S32).type(2, S32).match(unmasked(Op.of(gpu, "S_" + shift + kind + 32)));
        rows.row("scalar-64").result(SGPR, S64).type(2, S32).match(unmasked(Op.of(gpu, "S_" + shift + kind + 64)));
        rows.row("vector")
                .result(VGPR, S32)
                .type(2, S32)
                .match(unmasked(Op.of(gpu, "V_" + reversed + 32).args(B, A)));
        Op wide = gpu.generation() < 8
                ? Op.of(gpu, "V_" + shift + kind + 64)
                : Op.of(gpu, "V_" + reversed + 64).args(B, A);
        rows.row("vector-64").result(VGPR, S64).type(2, S32).match(unmasked(wide));
        rows.row("vector-16")
                .result(VGPR, S16)
                .type(2, S16)
                .needs("16-bit-insts")
                .match(unmasked(Op.of(gpu, "V_" + reversed + 16).args(B, A)));
        rows.row("packed")
                .result(VGPR, V2S16)
                .type(2, V2S16)
                .match(Op.of(gpu, "V_PK_" + reversed + 16).args(B, A));
    }

    /** The hardware reads only as many bits of the amount as the width needs, so a mask that keeps those can go. */
    private static Function<Instr, Match> unmasked(Op shift) {
        return root -> {
            Reg amount = withoutMask(root.reg(2), root.type(0).size());
            return Match.yes(out -> shift.emit(out, root.reg(0), root.reg(1), amount));
        };
    }

    private static Reg withoutMask(Reg amount, int width) {
        Instr and = amount.def(G_AND);
        Bits mask = and == null ? null : Values.directConstant(and.reg(2));
        if (and == null || mask == null) {
            return amount;
        }
        long read = width - 1L;
        boolean keepsWhatIsRead = (mask.asUnsigned() & read) == read
                || (mask.or(KnownBits.of(and.reg(1)).zeros()).asUnsigned() & read) == read;
        return keepsWhatIsRead ? and.reg(1) : amount;
    }

    private static void shiftPair(Instr root, InstrWriter out, Gpu gpu) {
        Bits constant = Values.directConstant(root.reg(3));
        Op shift = Op.of(gpu, "S_LSHR_B64");
        Reg amount = constant != null && constant.atMost(32) < 32
                ? root.reg(3)
                : Op.of(gpu, "S_AND_B32").args(A, Op.imm(31)).emit(out, S32, root.reg(3));
        Reg pair = Dwords.pair(out, Classes.SREG_64, root.reg(2), root.reg(1));
        Dwords.part(out, out.constrain(root.reg(0), Dwords.SCALAR_LOW_HALF), shift.emit(out, S64, pair, amount), SUB0);
    }
}
