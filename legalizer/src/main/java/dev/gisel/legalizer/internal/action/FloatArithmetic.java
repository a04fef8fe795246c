package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Comparison.F_OEQ;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGE;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLT;
import static dev.gisel.gmir.internal.ir.Comparison.F_ORD;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FACOS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FASIN;
import static dev.gisel.gmir.internal.ir.Generic.G_FATAN;
import static dev.gisel.gmir.internal.ir.Generic.G_FATAN2;
import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;
import static dev.gisel.gmir.internal.ir.Generic.G_FCEIL;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOPYSIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOS;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOSH;
import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP10;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FFREXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG10;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMODF;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEARBYINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOW;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOWI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FREM;
import static dev.gisel.gmir.internal.ir.Generic.G_FRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSIN;
import static dev.gisel.gmir.internal.ir.Generic.G_FSINH;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_FTAN;
import static dev.gisel.gmir.internal.ir.Generic.G_FTANH;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;

/** Floating-point operations in a wider format, and in terms of simpler ones. */
final class FloatArithmetic {
    private FloatArithmetic() {}

    static void define(ActionTable actions) {
        actions.widen(
                        FloatArithmetic::widen,
                        G_FADD,
                        G_FSUB,
                        G_FMUL,
                        G_FDIV,
                        G_FREM,
                        G_FMA,
                        G_FMAD,
                        G_FNEG,
                        G_FABS,
                        G_FCANONICALIZE,
                        G_FSQRT,
                        G_FMINNUM,
                        G_FMAXNUM,
                        G_FMINNUM_IEEE,
                        G_FMAXNUM_IEEE,
                        G_FMINIMUM,
                        G_FMAXIMUM,
                        G_FMINIMUMNUM,
                        G_FMAXIMUMNUM,
                        G_FCEIL,
                        G_FFLOOR,
                        G_FRINT,
                        G_FNEARBYINT,
                        G_INTRINSIC_TRUNC,
                        G_INTRINSIC_ROUND,
                        G_INTRINSIC_ROUNDEVEN,
                        G_FSIN,
                        G_FCOS,
                        G_FTAN,
                        G_FASIN,
                        G_FACOS,
                        G_FATAN,
                        G_FATAN2,
                        G_FSINH,
                        G_FCOSH,
                        G_FTANH,
                        G_FLOG,
                        G_FLOG2,
                        G_FLOG10,
                        G_FEXP,
                        G_FEXP2,
                        G_FEXP10,
                        G_FPOW,
                        G_FPOWI,
                        G_FLDEXP,
                        G_FFREXP,
                        G_STRICT_FADD,
                        G_STRICT_FSUB,
                        G_STRICT_FMUL,
                        G_STRICT_FMA,
                        G_STRICT_FLDEXP,
                        G_FCMP)
                .narrow(FloatArithmetic::narrowExponent, G_FLDEXP, G_STRICT_FLDEXP, G_FFREXP)
                .lower(FloatArithmetic::lowerSub, G_FSUB, G_STRICT_FSUB)
                .lower(FloatArithmetic::lowerMad, G_FMAD)
                .lower(FloatArithmetic::lowerRemainder, G_FREM)
                .lower(FloatArithmetic::lowerSign, G_FNEG, G_FABS)
                .lower(FloatArithmetic::lowerCopySign, G_FCOPYSIGN)
                .lower(Powers::lowerIntegerPower, G_FPOWI)
                .lower(FloatArithmetic::lowerWholeAndFraction, G_FMODF)
                .lower(FloatArithmetic::lowerMinMaxNumber, G_FMINNUM, G_FMAXNUM, G_FMINIMUMNUM, G_FMAXIMUMNUM)
                .lower(FloatArithmetic::lowerMinMaxWithNaN, G_FMINIMUM, G_FMAXIMUM)
                .lower(FloatArithmetic::lowerRound, G_INTRINSIC_ROUND)
                .lower(FloatArithmetic::lowerDirectedRound, G_FFLOOR, G_FCEIL)
                .lower(FloatArithmetic::lowerCurrentRound, G_FRINT, G_FNEARBYINT);
    }

    /** A second type is an integer exponent, and a compare has its boolean first. */
    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        boolean isFloat = typeIndex == (instr.is(G_FCMP) ? 1 : 0);
        List<OpcodeInfo.OperandInfo> declared = instr.info().operands();
        int results = instr.defCount();
        int flags = isFloat && b.follows(Revision.WIDENED_FLOATS_KEEP_FLAGS) ? instr.flags() : Flags.NONE;
        for (int index = results; index < declared.size(); index++) {
            if (declared.get(index).typeIndex() == typeIndex) {
                Refusal.unless(
                        !isFloat || TypeMath.isPow2(instr.type(index).elementSize() / 16),
                        "no floating-point format has that size");
                instr.setReg(index, b.emit(isFloat ? G_FPEXT : G_SEXT, flags, type, instr.reg(index)));
            }
        }
        for (int index = 0; index < results; index++) {
            if (declared.get(index).typeIndex() == typeIndex) {
                Reg wide = b.regFor(type);
                b.moveBehind(instr).emit(isFloat ? G_FPTRUNC : G_TRUNC, flags, instr.reg(index), wide);
                instr.setReg(index, wide);
            }
        }
        instr.changed();
    }

    /** An exponent beyond the narrow type's range overflows or underflows just as the end of that range does. */
    private static void narrowExponent(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == 1, "a floating-point number cannot be split");
        if (instr.is(G_FFREXP)) {
            b.convertResult(instr, 1, type, G_SEXT);
            instr.changed();
            return;
        }
        LLT wide = instr.type(2);
        Bits min = Bits.signedMin(type.elementSize()).sextOrTrunc(wide.elementSize());
        Reg raised = b.emit(G_SMAX, wide, instr.reg(2), b.constant(wide, min));
        instr.setReg(2, b.trunc(type, b.emit(G_SMIN, wide, raised, b.constant(wide, min.not()))));
        instr.changed();
    }

    private static void lowerSub(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        f.to(instr.reg(0))
                .op(
                        instr.is(G_FSUB) ? G_FADD : G_STRICT_FADD,
                        instr.reg(1),
                        f.plain().neg(instr.reg(2)));
        instr.erase();
    }

    private static void lowerMad(Rewriter b, Instr instr) {
        FloatOps.like(b, instr)
                .meetingInfinityBeforeNaN()
                .to(instr.reg(0))
                .mulAdd(instr.reg(1), instr.reg(2), instr.reg(3));
        instr.erase();
    }

    private static void lowerRemainder(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        Reg quotient = f.op(G_INTRINSIC_TRUNC, f.op(G_FDIV, instr.reg(1), instr.reg(2)));
        f.to(instr.reg(0)).fma(f.neg(quotient), instr.reg(2), instr.reg(1));
        instr.erase();
    }

    private static void lowerSign(Rewriter b, Instr instr) {
        Bits sign = Bits.signedMin(instr.type(0).elementSize());
        boolean flips = instr.is(G_FNEG);
        b.emit(flips ? G_XOR : G_AND, instr.reg(0), instr.reg(1), b.constant(instr.type(0), flips ? sign : sign.not()));
        instr.erase();
    }

    private static void lowerCopySign(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        LLT signType = instr.type(2);
        int growth = type.elementSize() - signType.elementSize();
        Reg value = b.asBits(instr.reg(1));
        Reg sign = b.asBits(instr.reg(2));
        Reg signMask = b.constant(type, Bits.signedMin(type.elementSize()));
        Reg magnitude = b.and(type, value, b.constant(type, Bits.signedMax(type.elementSize())));
        Refusal.unless(type.count() == signType.count(), "value and sign differ in their number of elements");
        if (growth > 0) {
            Reg amount = b.constant(type, growth);
            sign = b.shl(type, b.zext(type, sign), amount);
        } else if (growth < 0) {
            sign = b.trunc(type, b.lshr(signType, sign, b.constant(signType, -growth)));
        }
        Reg signBit = b.and(type, sign, signMask);
        b.fromBits(instr.reg(0), bits -> b.emit(G_OR, instr.flags() | Flags.DISJOINT, bits, magnitude, signBit));
        instr.erase();
    }

    /** Both parts have the value's sign, and the fraction of an infinity is zero. */
    private static void lowerWholeAndFraction(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        Reg value = instr.reg(2);
        Reg whole = f.op(G_INTRINSIC_TRUNC, value);
        if (b.follows(Revision.WHOLE_AND_FRACTION)) {
            Reg fraction = f.sub(value, whole);
            if (!instr.hasFlag(Flags.NINF)) {
                Reg isInfinite = f.plain().compare(F_OEQ, f.abs(value), f.constant(Double.POSITIVE_INFINITY));
                fraction = f.plain().select(isInfinite, f.constant(0), fraction);
            }
            f.to(instr.reg(0)).op(G_FCOPYSIGN, fraction, value);
        } else {
            Reg fraction = f.select(
                    f.compare(F_OEQ, value, whole), f.constant(0), f.plain().sub(value, whole));
            f.plain().to(instr.reg(0)).op(G_FCOPYSIGN, fraction, value);
        }
        b.copy(instr.reg(1), whole);
        instr.erase();
    }

    /** The IEEE forms give NaN for a signaling NaN, so an operand that may be one is quieted first. */
    private static void lowerMinMaxNumber(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        Reg[] operands = {instr.reg(1), instr.reg(2)};
        for (int index = 0; index < operands.length && !instr.hasFlag(Flags.NNAN); index++) {
            if (!KnownBits.isNeverSignalingNaN(operands[index])) {
                operands[index] = f.op(G_FCANONICALIZE, operands[index]);
            }
        }
        f.to(instr.reg(0))
                .op(instr.is(G_FMINNUM) || instr.is(G_FMINIMUMNUM) ? G_FMINNUM_IEEE : G_FMAXNUM_IEEE, operands);
        instr.erase();
    }

    private static void lowerMinMaxWithNaN(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).plain();
        Reg left = instr.reg(1);
        Reg right = instr.reg(2);
        Reg result = f.op(instr.is(G_FMINIMUM) ? G_FMINNUM_IEEE : G_FMAXNUM_IEEE, left, right);
        if (!instr.hasFlag(Flags.NNAN) && testsForNaN(b, left, right)) {
            result = f.select(f.compare(F_ORD, left, right), result, f.constant(Double.NaN));
        }
        b.copy(instr.reg(0), result);
        instr.erase();
    }

    private static boolean testsForNaN(Rewriter b, Reg left, Reg right) {
        if (!KnownBits.isNeverNaN(left)) {
            return true;
        }
        return b.follows(Revision.BOTH_NAN_TESTS)
                ? !KnownBits.isNeverNaN(right)
                : KnownBits.isNeverNaN(right) || b.corrects(Correction.MINIMUM_NAN);
    }

    /** Rounds halves away from zero. */
    private static void lowerRound(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        Reg value = instr.reg(1);
        Reg whole = f.op(G_INTRINSIC_TRUNC, value);
        FloatOps rest = f.meetingNaNAtInfinity();
        Reg goesOn = rest.compare(F_OGE, rest.abs(rest.sub(value, whole)), f.constant(0.5));
        Reg step = f.plain().op(G_FCOPYSIGN, f.plain().select(goesOn, 1, 0), value);
        f.to(instr.reg(0)).add(whole, step);
        instr.erase();
    }

    private static void lowerDirectedRound(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        boolean down = instr.is(G_FFLOOR);
        Reg whole = f.op(G_INTRINSIC_TRUNC, instr.reg(1));
        Reg goesOn = f.compare(down ? F_OLT : F_OGT, instr.reg(1), whole);
        f.to(instr.reg(0)).select(goesOn, f.add(whole, f.constant(down ? -1 : 1)), whole);
        instr.erase();
    }

    /** Outside the strict opcodes, the rounding mode is to nearest even. */
    private static void lowerCurrentRound(Rewriter b, Instr instr) {
        instr.setOpcode(G_INTRINSIC_ROUNDEVEN);
        instr.changed();
    }
}
