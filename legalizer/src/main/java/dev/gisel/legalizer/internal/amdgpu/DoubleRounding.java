package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_ONE;
import static dev.gisel.gmir.internal.ir.Comparison.F_ORD;
import static dev.gisel.gmir.internal.ir.Comparison.SGT;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOPYSIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Types.ANY1;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Rounds a double to a whole number on gfx6, which has no instructions for that. */
final class DoubleRounding {
    private static final int FRACTION_BITS = FloatFormat.DOUBLE.fractionBits();

    private DoubleRounding() {}

    /** Clears the bits behind the point. */
    static void towardZero(Rewriter b, Instr instr) {
        Reg value = b.asBits(instr.reg(1));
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
        Reg belowOne = b.compare(SLT, ANY1, exponent, zero);
        Reg isWhole = b.compare(SGT, ANY1, exponent, lastWithFraction);
        Reg truncated = b.select(S64, belowOne, signedZero, cleared);
        b.fromBits(instr.reg(0), bits -> b.select(bits, isWhole, value, truncated));
        instr.erase();
    }

    private static boolean keepsSignOfZero(Rewriter b, Instr instr) {
        return !instr.hasFlag(Flags.NSZ) && b.corrects(Correction.ROUNDED_ZERO_SIGN);
    }

    static void up(Rewriter b, Instr instr) {
        if (keepsSignOfZero(b, instr)) {
            b.lower(instr);
            return;
        }
        FloatOps f = FloatOps.like(b, instr).plain().withAnyConditions();
        Reg value = instr.reg(1);
        Reg whole = f.op(G_INTRINSIC_TRUNC, value);
        Reg zero = f.constant(0);
        Reg one = f.constant(1);
        Reg goesOn = b.and(ANY1, f.compare(F_OGT, value, zero), f.compare(F_ONE, value, whole));
        f.to(instr.reg(0)).add(whole, f.select(goesOn, one, zero));
        instr.erase();
    }

    static void down(Rewriter b, Instr instr) {
        if (b.corrects(Correction.DOUBLE_FLOOR)) {
            b.lower(instr);
            return;
        }
        FloatOps f = FloatOps.like(b, instr).withAnyConditions();
        Reg value = instr.reg(1);
        Reg fraction = f.op(
                FloatMode.of(instr).nativeMinMax(true), f.call(amdgcn("fract"), value), f.constant(Math.nextDown(1.0)));
        if (!instr.hasFlag(Flags.NNAN)) {
            Reg bare = sourceOf(G_FABS, sourceOf(G_FNEG, value));
            fraction = f.select(f.compare(F_ORD, bare, bare), bare, fraction);
        }
        f.to(instr.reg(0)).add(value, f.neg(fraction));
        instr.erase();
    }

    private static Reg sourceOf(Generic modifier, Reg value) {
        Instr def = Values.defThroughCopies(value, modifier);
        return def == null ? value : def.reg(1);
    }

    /** From 2^52 on a double has no fraction, so adding that much rounds. */
    static void toNearestEven(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).plain().withAnyConditions();
        Reg value = instr.reg(1);
        Reg large = f.op(G_FCOPYSIGN, f.constant(0x1p52), value);
        Reg rounded = f.sub(f.add(value, large), large);
        // A difference of zero has lost its sign.
        rounded = keepsSignOfZero(b, instr) ? f.op(G_FCOPYSIGN, rounded, value) : rounded;
        Reg lastWithFraction = f.constant(Math.nextDown(0x1p52));
        f.to(instr.reg(0)).select(f.compare(F_OGT, f.abs(value), lastWithFraction), value, rounded);
        instr.erase();
    }
}
