package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_ULT;
import static dev.gisel.gmir.internal.ir.Comparison.F_UNO;
import static dev.gisel.gmir.internal.ir.Comparison.NE;
import static dev.gisel.gmir.internal.ir.Comparison.SGE;
import static dev.gisel.gmir.internal.ir.Comparison.SGT;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Comparison.UGT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.math.BigInteger;

/** Conversions to integers of any width, saturating or not. */
final class FloatToInteger {
    private static final int DOUBLE_DIGITS = 53;

    private FloatToInteger() {}

    private static boolean isSigned(Instr instr) {
        return instr.is(G_FPTOSI) || instr.is(G_FPTOSI_SAT);
    }

    private static BigInteger min(Instr instr) {
        return isSigned(instr) ? max(instr).not() : BigInteger.ZERO;
    }

    private static BigInteger max(Instr instr) {
        int width = instr.type(0).elementSize();
        return Bits.lowOnes(width, isSigned(instr) ? width - 1 : width).unsigned();
    }

    private static Reg constant(Rewriter b, LLT type, BigInteger value) {
        return b.constant(type, Bits.of(type.elementSize(), value));
    }

    /** Each step on an odd width would be extended and cut by itself. */
    private static LLT workingType(Instr instr) {
        return instr.type(0)
                .withElementSize(Math.max(32, TypeMath.ceilPow2(instr.type(0).elementSize())));
    }

    private static void finish(Rewriter b, Instr instr, Reg result) {
        Instr last = result.def(G_SELECT);
        if (last != null
                && result.type() == instr.type(0)
                && !result.isUsed()
                && b.follows(Revision.SATURATING_CONVERSIONS)) {
            last.setReg(0, instr.reg(0));
            last.changed();
        } else {
            b.extOrTrunc(G_ANYEXT, instr.reg(0), result);
        }
        instr.erase();
    }

    static void widenSaturating(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 1) {
            b.widenSource(instr, 1, type, G_FPEXT);
            instr.changed();
            return;
        }
        Reg wide = b.emit(instr.opcode(), type, instr.reg(1));
        Reg max = constant(b, type, max(instr));
        if (isSigned(instr)) {
            Reg min = constant(b, type, min(instr));
            finish(b, instr, b.emit(G_SMAX, type, b.emit(G_SMIN, type, wide, max), min));
        } else {
            finish(b, instr, b.emit(G_UMIN, type, wide, max));
        }
    }

    /** Converts plainly, and replaces the result if the source is out of range or NaN. */
    static void saturating(Rewriter b, Instr instr) {
        LLT type = workingType(instr);
        Reg value = instr.reg(1);
        FloatLayout layout = FloatLayout.of(value.type());
        if (layout.fractionBits() >= DOUBLE_DIGITS) {
            byFields(b, instr);
            return;
        }
        FloatOps f = new FloatOps(b, value.type(), Flags.NONE);
        Reg result = b.emit(isSigned(instr) ? G_FPTOSI : G_FPTOUI, type, value);
        Reg tooLow = f.compare(F_ULT, value, f.constant(towardZero(min(instr), layout)));
        result = b.select(type, tooLow, constant(b, type, min(instr)), result);
        Reg tooHigh = f.compare(F_OGT, value, f.constant(towardZero(max(instr), layout)));
        result = b.select(type, tooHigh, constant(b, type, max(instr)), result);
        if (isSigned(instr)) {
            result = b.select(type, f.compare(F_UNO, value, value), b.constant(type, 0), result);
        }
        finish(b, instr, result);
    }

    /** Returns the finite number of the format that is next to an integer on the side of zero. */
    private static double towardZero(BigInteger integer, FloatLayout layout) {
        BigInteger finite =
                integer.abs().min(BigInteger.ONE.shiftLeft(layout.bias() + 1).subtract(BigInteger.ONE));
        int lost = Math.max(0, finite.bitLength() - layout.fractionBits() - 1);
        return integer.signum() * finite.shiftRight(lost).shiftLeft(lost).doubleValue();
    }

    /** Shifts the significand by the exponent, with integer operations alone. */
    static void byFields(Rewriter b, Instr instr) {
        Reg value = b.asBits(instr.reg(1));
        LLT source = value.type();
        LLT type = workingType(instr);
        LLT small = type.withElement(S32);
        LLT flag = type.withElement(S1);
        FloatLayout layout = FloatLayout.of(source);
        LLT wide = type.elementSize() > source.elementSize() ? type : source;

        Reg magnitude =
                b.and(source, value, b.constant(source, layout.signMask().not()));
        Reg point = b.constant(small, layout.fractionBits());
        Reg biased = b.extOrTrunc(G_ZEXT, small, b.lshr(source, magnitude, point));
        Reg exponent = b.sub(small, biased, b.constant(small, layout.bias()));
        Reg fraction = b.and(source, value, b.constant(source, layout.fractionMask()));
        Reg significand =
                b.extOrTrunc(G_ZEXT, wide, b.or(source, fraction, b.constant(source, layout.smallestNormal())));
        Reg raised = b.shl(wide, significand, b.sub(small, exponent, point));
        Reg lowered = b.lshr(wide, significand, b.sub(small, point, exponent));
        Reg result = b.extOrTrunc(G_ZEXT, type, b.select(wide, b.compare(SGT, flag, exponent, point), raised, lowered));

        Reg zero = b.constant(type, 0);
        Reg negative = b.compare(NE, flag, value, magnitude);
        if (isSigned(instr)) {
            result = b.select(type, negative, b.sub(type, zero, result), result);
        }
        if (instr.is(G_FPTOSI_SAT) || instr.is(G_FPTOUI_SAT)) {
            // Infinity has the exponent after the largest.
            int firstTooLarge = Math.min(max(instr).bitLength(), layout.bias() + 1);
            Reg limit = b.select(type, negative, constant(b, type, min(instr)), constant(b, type, max(instr)));
            Reg tooLarge = b.compare(SGE, flag, exponent, b.constant(small, firstTooLarge));
            result = b.select(type, isSigned(instr) ? tooLarge : b.or(flag, tooLarge, negative), limit, result);
            result = b.select(
                    type, b.compare(UGT, flag, magnitude, b.constant(source, layout.infinity())), zero, result);
        }
        finish(b, instr, b.select(type, b.compare(SLT, flag, exponent, b.constant(small, 0)), zero, result));
    }
}
