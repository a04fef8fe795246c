package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.action.Powers;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Powers of floats and halves. The instruction is for base 2 and flushes results that are denormal. */
final class Exponentials {
    /** The arguments below which a power is zero and above which it is infinite. */
    private record Base(SplitFactor log2, double underflow, double overflow) {}

    private static final Base E = new Base(SplitFactor.LOG2_E, -0x1.9d1dap6, 0x1.62e43p6);
    private static final Base TEN = new Base(SplitFactor.LOG2_10, -0x1.66d3e8p5, 0x1.344136p5);

    private Exponentials() {}

    static void binary(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr).withAnyConditions();
        Reg value = instr.reg(1);
        if (f.type() == S16) {
            SquareRoots.asFloat(f, instr, amdgcn("exp2"));
        } else if (FloatMode.of(instr).mayBeDenormal(value)) {
            Reg isTiny = f.compare(F_OLT, value, f.constant(Float.MIN_EXPONENT));
            Reg power = exp2(f, f.add(value, f.select(isTiny, 64, 0)));
            f.to(instr.reg(0)).mul(power, f.select(isTiny, 0x1p-64, 1));
        } else {
            exp2(f.to(instr.reg(0)), value);
        }
        instr.erase();
    }

    static void otherBase(Rewriter b, Instr instr) {
        // Where an approximate power is zero, its exponent for base 2 may have overflowed.
        FloatOps f = FloatOps.like(b, instr)
                .meeting(instr.hasFlag(Flags.AFN) ? Flags.NINF : Flags.NONE)
                .withAnyConditions();
        FloatOps last = f.to(instr.reg(0));
        Base base = instr.is(G_FEXP) ? E : TEN;
        Reg value = instr.reg(1);
        if (!instr.hasFlag(Flags.AFN) && f.type() == S16) {
            FloatOps wide = f.to(S32);
            last.op(G_FPTRUNC, byOneProduct(wide, wide, base, wide.op(G_FPEXT, value)));
        } else if (!instr.hasFlag(Flags.AFN)) {
            accurate(b, instr, base);
        } else if (f.type() == S32 && FloatMode.of(instr).mayBeDenormal(value)) {
            approximateDownToDenormals(f, instr);
        } else if (instr.is(G_FEXP)) {
            byOneProduct(f, last, base, value);
        } else {
            byTwoProducts(f, last, value);
        }
        instr.erase();
    }

    private static Reg exp2(FloatOps f, Reg value) {
        return f.type() == S16 ? f.op(G_FEXP2, value) : f.call(amdgcn("exp2"), value);
    }

    private static Reg byOneProduct(FloatOps f, FloatOps last, Base base, Reg value) {
        return exp2(last, f.mul(value, f.constant(base.log2.head())));
    }

    private static Reg byTwoProducts(FloatOps f, FloatOps last, Reg value) {
        Reg head = f.constant(TEN.log2.shortHead());
        Reg ofTail = exp2(f, f.mul(value, f.constant(TEN.log2.shortTail())));
        return last.mul(exp2(f, f.mul(value, head)), ofTail);
    }

    /** Raises an argument whose power would be denormal, and multiplies by the power of minus as much. */
    private static void approximateDownToDenormals(FloatOps f, Instr instr) {
        boolean natural = instr.is(G_FEXP);
        FloatOps choosing = natural ? f : f.plain();
        Reg value = instr.reg(1);
        Reg isTiny = choosing.compare(F_OLT, value, f.constant(natural ? -0x1.5d58ap6 : -0x1.2f703p5));
        Reg raised = choosing.select(isTiny, f.add(value, f.constant(natural ? 64 : 32)), value);
        Reg power = natural ? byOneProduct(f, f, E, raised) : byTwoProducts(f, f, raised);
        Reg lowered = f.mul(power, f.constant(natural ? 0x1.969d48p-93 : 0x1.9f623ep-107));
        choosing.to(instr.reg(0)).select(isTiny, lowered, power);
    }

    /** Takes the exponent for base 2 in two floats. Its whole part scales the power of what is left. */
    private static void accurate(Rewriter b, Instr instr, Base base) {
        boolean fuses = Gpu.of(instr).has("fast-fmaf");
        // The short head of a NaN may be an infinity.
        FloatOps f = fuses ? FloatOps.like(b, instr) : FloatOps.like(b, instr).meetingInfinityBeforeNaN();
        Reg value = instr.reg(1);
        Reg high;
        Reg low;
        if (fuses) {
            Reg head = f.constant(base.log2.head());
            high = f.mul(value, head);
            Reg lost = f.fma(value, head, f.neg(high));
            low = f.fma(value, f.constant(base.log2.tail()), lost);
        } else {
            Reg valueHead = SplitFactor.shortHeadOf(b, value);
            Reg valueTail = f.sub(value, valueHead);
            Reg head = f.constant(base.log2.shortHead());
            high = f.mul(valueHead, head);
            Reg tail = f.constant(base.log2.shortTail());
            low = f.mulAdd(valueHead, tail, f.mulAdd(valueTail, head, f.mul(valueTail, tail)));
        }
        Reg whole = f.op(G_INTRINSIC_ROUNDEVEN, high);
        Reg rest = f.add(f.without(Flags.CONTRACT).sub(high, whole), low);
        Reg exponent = b.emit(G_FPTOSI, S32, whole);
        Reg power = f.op(G_FLDEXP, exp2(f, rest), exponent);

        FloatOps plain = f.plain().withAnyConditions();
        Reg underflow = f.constant(base.underflow);
        Reg zero = f.constant(0);
        power = plain.select(plain.compare(F_OLT, value, underflow), zero, power);
        if (!instr.hasFlag(Flags.NINF)) {
            Reg overflows = plain.compare(F_OGT, value, f.constant(base.overflow));
            power = f.select(overflows, f.constant(Double.POSITIVE_INFINITY), power);
        }
        b.copy(instr.reg(0), power);
    }

    /** The legacy product is zero if either factor is, which makes any number to the power of 0 equal 1. */
    static void power(Rewriter b, Instr instr) {
        // The logarithm of zero is infinite.
        FloatOps f = FloatOps.like(b, instr).meeting(Flags.NINF);
        boolean signed = Powers.needsSign(b, instr.reg(1));
        FloatOps wide = f.to(S32);
        Intrinsic multiply = amdgcn("fmul.legacy");
        Reg log = f.op(G_FLOG2, signed ? f.abs(instr.reg(1)) : instr.reg(1));
        Reg product = f.type() == S32
                ? f.call(multiply, log, instr.reg(2))
                : f.plain().op(G_FPTRUNC, wide.call(multiply, wide.op(G_FPEXT, log), wide.op(G_FPEXT, instr.reg(2))));
        if (signed) {
            Powers.applySign(b, instr, f.op(G_FEXP2, product));
        } else {
            f.to(instr.reg(0)).op(G_FEXP2, product);
        }
        instr.erase();
    }
}
