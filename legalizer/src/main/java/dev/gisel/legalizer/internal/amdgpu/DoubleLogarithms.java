package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Comparison.F_OEQ;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLT;
import static dev.gisel.gmir.internal.ir.Generic.G_FDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_FFREXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Types.F64;
import static dev.gisel.gmir.internal.ir.Types.I32;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Logarithms of doubles: the exponent, and for a significand m near 1 the series of 2 atanh((m - 1) / (m + 1)). */
final class DoubleLogarithms {
    /** The next term would be below a hundredth of the last place. */
    private static final int LAST_POWER = 21;

    private DoubleLogarithms() {}

    static void lower(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).plain();
        Reg value = instr.reg(1);
        Instr parts = b.emitPair(G_FFREXP, F64, I32, value);
        Reg isLow = f.compare(F_OLT, parts.reg(0), f.constant(Math.sqrt(0.5)));
        Reg significand = f.select(isLow, f.add(parts.reg(0), parts.reg(0)), parts.reg(0));
        Reg exponent = f.op(G_SITOFP, b.sub(I32, parts.reg(1), b.zext(I32, isLow)));
        Reg log = nearOne(f, significand);
        if (instr.is(G_FLOG2)) {
            log = f.fma(log, f.constant(DoubleExponentials.LOG2_E), exponent);
        } else {
            DoubleExponentials.Sum step = instr.is(G_FLOG) ? DoubleExponentials.LN_2 : DoubleExponentials.LOG10_2;
            log = instr.is(G_FLOG) ? log : f.mul(log, f.constant(Math.log10(Math.E)));
            log = f.fma(exponent, f.constant(step.head()), f.fma(exponent, f.constant(step.tail()), log));
        }
        Reg zero = f.constant(0);
        log = f.select(f.compare(F_OLT, value, f.constant(Double.POSITIVE_INFINITY)), log, f.add(value, value));
        log = f.select(f.compare(F_OEQ, value, zero), f.constant(Double.NEGATIVE_INFINITY), log);
        f.to(instr.reg(0)).select(f.compare(F_OLT, value, zero), f.constant(Double.NaN), log);
        instr.erase();
    }

    /** Twice the ratio is the exact excess less its product with the ratio, so only small terms are rounded. */
    private static Reg nearOne(FloatOps f, Reg value) {
        Reg excess = f.add(value, f.constant(-1));
        // Both operands are far from the ends of the range, so the quotient needs no scaling.
        Reg ratio = f.with(Flags.AFN).op(G_FDIV, excess, f.add(value, f.constant(1)));
        Reg square = f.mul(ratio, ratio);
        Reg series = f.constant(2.0 / LAST_POWER);
        for (int power = LAST_POWER - 2; power > 1; power -= 2) {
            series = f.fma(series, square, f.constant(2.0 / power));
        }
        return f.fma(ratio, f.fma(series, square, f.neg(excess)), excess);
    }
}
