package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_ONE;
import static dev.gisel.gmir.internal.ir.Comparison.F_UNO;
import static dev.gisel.gmir.internal.ir.Comparison.SGT;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Rounds a double to a whole number on gfx6, which has no instructions for that. */
final class DoubleRounding {
    private static final int FRACTION_BITS = FloatFormat.DOUBLE.fractionBits();

    private DoubleRounding() {}

    static void lower(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        switch (instr.generic()) {
            case G_INTRINSIC_TRUNC -> towardZero(b, instr.reg(0), instr.reg(1));
            case G_FCEIL -> up(b, f.plain(), instr.reg(0), instr.reg(1));
            case G_FFLOOR -> down(f, instr);
            default -> toNearestEven(f.plain(), instr.reg(0), instr.reg(1));
        }
        instr.erase();
    }

    /** Clears the bits behind the point. */
    private static void towardZero(Rewriter b, Reg result, Reg value) {
        Reg high = b.unmerge(S32, value).get(1);
        Reg offset = b.constant(S32, FRACTION_BITS - 32);
        Reg length = b.constant(S32, 63 - FRACTION_BITS);
        Reg biased = b.intrinsic(amdgcn("ubfe"), S32)
                .addUse(high)
                .addUse(offset)
                .addUse(length)
                .reg(0);
        Reg exponent = b.sub(S32, biased, b.constant(S32, FloatFormat.DOUBLE.bias()));
        Reg sign = b.and(S32, high, b.constant(S32, Bits.signedMin(32)));
        Reg fraction = b.constant(S64, Bits.lowOnes(64, FRACTION_BITS));
        Reg zero = b.constant(S32, 0);
        Reg signedZero = b.merge(S64, zero, sign);
        Reg cleared = b.and(S64, value, b.not(S64, b.ashr(S64, fraction, exponent)));
        Reg lastWithFraction = b.constant(S32, FRACTION_BITS - 1);
        Reg belowOne = b.compare(SLT, S1, exponent, zero);
        Reg isWhole = b.compare(SGT, S1, exponent, lastWithFraction);
        b.select(result, isWhole, value, b.select(S64, belowOne, signedZero, cleared));
    }

    private static void up(Rewriter b, FloatOps f, Reg result, Reg value) {
        Reg whole = f.op(G_INTRINSIC_TRUNC, value);
        Reg zero = f.constant(0);
        Reg one = f.constant(1);
        Reg goesOn = b.and(S1, f.compare(F_OGT, value, zero), f.compare(F_ONE, value, whole));
        f.to(result).add(whole, f.select(goesOn, one, zero));
    }

    /** Subtracts the fraction, which this GPU's instruction may give as 1, or as NaN for an infinity. */
    private static void down(FloatOps f, Instr instr) {
        Reg value = instr.reg(1);
        Generic minimum = FloatMode.of(instr).nativeMinMax(true);
        Reg fraction = f.op(minimum, f.call(amdgcn("fract"), value), f.constant(Math.nextDown(1.0)));
        if (!instr.hasFlag(Flags.NNAN)) {
            fraction = f.select(f.compare(F_UNO, value, value), value, fraction);
        }
        f.to(instr.reg(0)).add(value, f.neg(fraction));
    }

    /** From 2^52 on a double has no fraction, so adding that much rounds. */
    private static void toNearestEven(FloatOps f, Reg result, Reg value) {
        Reg large = f.op(G_FCOPYSIGN, f.constant(0x1p52), value);
        Reg rounded = f.sub(f.add(value, large), large);
        Reg lastWithFraction = f.constant(Math.nextDown(0x1p52));
        f.to(result).select(f.compare(F_OGT, f.abs(value), lastWithFraction), value, rounded);
    }
}
