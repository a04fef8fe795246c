package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Comparison.F_OEQ;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLT;
import static dev.gisel.gmir.internal.ir.Comparison.F_ONE;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCOPYSIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP10;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPOW;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** The sign of a power. A logarithm gives only that of the base's magnitude. */
public final class Powers {
    private Powers() {}

    /** Whether the power must be taken of the base's magnitude, and its sign put right afterwards. */
    public static boolean needsSign(Rewriter b, Reg base) {
        return mayBeNegative(base) && b.corrects(Correction.NEGATIVE_POWER);
    }

    private static boolean mayBeNegative(Reg value) {
        Instr def = Values.defThroughCopies(value);
        return def == null
                || switch (def.generic()) {
                    case G_FABS, G_UITOFP, G_FEXP, G_FEXP2, G_FEXP10 -> false;
                    case G_FCONSTANT -> def.operand(1).floatConstant().bits().asSigned() < 0;
                    case G_FPEXT -> mayBeNegative(def.reg(1));
                    default -> KnownBits.of(value).minLeadingZeros() == 0;
                };
    }

    /** Defines the result of a {@code G_FPOW} from the power of its base's magnitude. An infinite exponent is even. */
    public static void applySign(Rewriter b, Instr instr, Reg magnitude) {
        FloatOps f = FloatOps.like(b, instr).plain();
        Reg base = instr.reg(1);
        Reg exponent = instr.reg(2);
        Reg half = f.mul(exponent, f.constant(0.5));
        Reg halfIsFractional = f.compare(F_ONE, f.op(G_INTRINSIC_TRUNC, half), half);
        Reg isWhole = f.compare(F_OEQ, f.op(G_INTRINSIC_TRUNC, exponent), exponent);
        Reg result = f.select(b.and(S1, isWhole, halfIsFractional), f.op(G_FCOPYSIGN, magnitude, base), magnitude);
        if (!instr.hasFlag(Flags.NNAN)) {
            Reg isFiniteNegative = b.and(
                    S1,
                    f.compare(F_OLT, base, f.constant(0)),
                    f.compare(F_OGT, base, f.constant(Double.NEGATIVE_INFINITY)));
            result = f.select(b.and(S1, isFiniteNegative, b.not(S1, isWhole)), f.constant(Double.NaN), result);
        }
        b.copy(instr.reg(0), result);
    }

    /** The sign comes from the integer, whose last bit may not survive the conversion. */
    static void lowerIntegerPower(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Reg base = instr.reg(1);
        boolean signed = needsSign(b, base);
        if (signed && type.isVector()) {
            Lanewise.split(b, instr, 0, type.element());
            return;
        }
        FloatOps f = FloatOps.like(b, instr).meeting(Flags.NINF);
        Reg exponent = b.emit(G_SITOFP, instr.type(2).withElement(type.element()), instr.reg(2));
        exponent = exponent.type() == type ? exponent : b.splat(type, exponent);
        if (signed) {
            Reg magnitude = f.op(G_FPOW, f.abs(base), exponent);
            Reg signIfOdd = b.shl(type, b.extOrTrunc(G_ANYEXT, type, instr.reg(2)), b.constant(type, type.size() - 1));
            b.or(instr.reg(0), magnitude, b.and(type, base, signIfOdd));
        } else {
            f.to(instr.reg(0)).op(G_FPOW, base, exponent);
        }
        instr.erase();
    }
}
