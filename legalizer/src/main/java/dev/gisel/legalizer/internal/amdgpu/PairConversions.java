package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_FFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Rewriter;
import java.util.List;

/** Conversions from and to 64-bit integers, with instructions that convert only dwords. */
final class PairConversions {
    private PairConversions() {}

    static void toFloat(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).plain();
        List<Reg> dwords = b.unmerge(S32, instr.reg(1));
        Reg dwordBits = b.constant(S32, 32);
        if (f.type() == S64) {
            Reg high = f.op(instr.opcode(), dwords.get(1));
            Reg low = f.op(G_UITOFP, dwords.get(0));
            f.to(instr.reg(0)).add(f.op(G_FLDEXP, high, dwordBits), low);
        } else {
            // With the digits moved up into the high dword, all that rounding needs of the low one is whether it is 0.
            Reg one = b.constant(S32, 1);
            Reg shift = instr.is(G_SITOFP) ? spareSignBits(b, dwords) : b.emit(G_CTLZ, S32, dwords.get(1));
            List<Reg> raised = b.unmerge(S32, b.shl(S64, instr.reg(1), shift));
            Reg digits = b.or(S32, raised.get(1), b.emit(G_UMIN, S32, one, raised.get(0)));
            f.to(instr.reg(0)).op(G_FLDEXP, f.op(instr.opcode(), digits), b.sub(S32, dwordBits, shift));
        }
        instr.erase();
    }

    /** Returns how far a signed pair can move up, at most by a dword, and keep its sign. */
    private static Reg spareSignBits(Rewriter b, List<Reg> dwords) {
        Reg signBit = b.constant(S32, 31);
        Reg signsDiffer = b.ashr(S32, b.xor(S32, dwords.get(0), dwords.get(1)), signBit);
        Reg limit = b.add(S32, b.constant(S32, 32), signsDiffer);
        Reg signBits = b.intrinsic(amdgcn("sffbh"), S32).addUse(dwords.get(1)).reg(0);
        return b.emit(G_UMIN, S32, b.sub(S32, signBits, b.constant(S32, 1)), limit);
    }

    static void toInteger(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).to(instr.type(1));
        boolean signed = instr.is(G_FPTOSI);
        Reg whole = f.op(G_INTRINSIC_TRUNC, instr.reg(1));
        // A float has too few digits for the low dword of a negative number, so its sign is applied last.
        Reg sign = signed && f.type() == S32 ? b.ashr(S32, b.asBits(instr.reg(1)), b.constant(S32, 31)) : null;
        whole = sign == null ? whole : f.abs(whole);
        Reg down = f.constant(0x1p-32);
        Reg negatedUp = f.constant(-0x1p32);
        Reg upper = f.op(G_FFLOOR, f.mul(whole, down));
        Reg lower = f.fma(upper, negatedUp, whole);
        Reg high = b.emit(signed && sign == null ? G_FPTOSI : G_FPTOUI, S32, upper);
        Reg low = b.emit(G_FPTOUI, S32, lower);
        if (sign == null) {
            b.merge(instr.reg(0), low, high);
        } else {
            Reg signs = b.merge(S64, sign, sign);
            b.sub(instr.reg(0), b.xor(S64, b.merge(S64, low, high), signs), signs);
        }
        instr.erase();
    }
}
