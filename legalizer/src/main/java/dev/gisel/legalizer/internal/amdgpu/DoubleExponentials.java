package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Comparison.F_UGE;
import static dev.gisel.gmir.internal.ir.Comparison.F_ULE;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Powers of doubles. The whole part of the exponent for base 2 scales a polynomial of what is left, taken for base e. */
final class DoubleExponentials {
    /** A constant as the sum of two doubles. */
    record Sum(double head, double tail) {}

    static final Sum LN_2 = new Sum(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
    private static final Sum LN_10 = new Sum(0x1.26bb1bbb55516p1, -0x1.f48ad494ea3e9p-53);
    static final Sum LOG10_2 = new Sum(0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59);
    static final double LOG2_E = 0x1.71547652b82fep0;
    private static final double LOG2_10 = 0x1.a934f0979a371p1;

    /** The coefficients that LLVM's output has, from the 11th power to the first. */
    private static final double[] SERIES = {
        0x1.ade156a5dcb37p-26, 0x1.28af3fca7ab0cp-22, 0x1.71dee623fde64p-19, 0x1.a01997c89e6b0p-16,
        0x1.a01a014761f6ep-13, 0x1.6c16c1852b7b0p-10, 0x1.1111111122322p-7, 0x1.55555555502a1p-5,
        0x1.5555555555511p-3, 0x1.000000000000bp-1, 1, 1
    };

    private DoubleExponentials() {}

    static void lower(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).withAnyConditions();
        Reg value = instr.reg(1);
        Reg whole;
        Reg rest;
        if (instr.is(G_FEXP2)) {
            whole = f.op(G_INTRINSIC_ROUNDEVEN, value);
            rest = times(f, f.sub(value, whole), LN_2);
        } else {
            boolean natural = instr.is(G_FEXP);
            whole = f.op(G_INTRINSIC_ROUNDEVEN, f.mul(value, f.constant(natural ? LOG2_E : LOG2_10)));
            rest = minusMultiple(f, value, whole, natural ? LN_2 : LOG10_2);
            rest = natural ? rest : times(f, rest, LN_10);
        }
        Reg power = f.constant(SERIES[0]);
        for (int index = 1; index < SERIES.length; index++) {
            power = f.fma(rest, power, f.constant(SERIES[index]));
        }
        power = f.op(G_FLDEXP, power, b.emit(G_FPTOSI, S32, whole));
        if (!instr.hasFlag(Flags.NINF)) {
            Reg inRange = f.plain().compare(F_ULE, value, f.constant(1024));
            power = f.select(inRange, power, f.constant(Double.POSITIVE_INFINITY));
        }
        Reg inRange = f.plain().compare(F_UGE, value, f.constant(-1075));
        f.to(instr.reg(0)).select(inRange, power, f.constant(0));
        instr.erase();
    }

    private static Reg times(FloatOps f, Reg value, Sum factor) {
        Reg head = f.constant(factor.head);
        return f.fma(value, head, f.mul(value, f.constant(factor.tail)));
    }

    private static Reg minusMultiple(FloatOps f, Reg value, Reg count, Sum step) {
        Reg negated = f.neg(count);
        Reg tail = f.constant(step.tail);
        return f.fma(negated, tail, f.fma(negated, f.constant(step.head), value));
    }
}
