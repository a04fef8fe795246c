package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Comparison.F_OLT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import org.jspecify.annotations.Nullable;

/** Logarithms of floats and halves. The instruction is for base 2 and flushes denormals, so those are scaled up. */
final class Logarithms {
    private static final int SCALE_EXPONENT = 32;

    private final Rewriter b;
    private final Instr instr;
    private final FloatOps f;
    private final @Nullable Reg isDenormal;
    private final Reg scaled;

    private Logarithms(Rewriter b, Instr instr, Reg value) {
        this.b = b;
        this.instr = instr;
        f = FloatOps.like(b, instr).to(value.type()).withAnyConditions();
        if (value.type() == S32 && FloatMode.of(instr).mayBeDenormal(value)) {
            isDenormal = f.plain().compare(F_OLT, value, f.constant(Float.MIN_NORMAL));
            scaled = f.meetingInfinityBeforeNaN().mul(value, f.select(isDenormal, Math.scalb(1.0, SCALE_EXPONENT), 1));
        } else {
            isDenormal = null;
            scaled = value;
        }
    }

    static void binary(Rewriter b, Instr instr) {
        if (instr.type(0) == S16) {
            SquareRoots.asFloat(FloatOps.like(b, instr), instr, amdgcn("log"));
        } else {
            new Logarithms(b, instr, instr.reg(1)).toBaseTwo();
        }
        instr.erase();
    }

    static void otherBase(Rewriter b, Instr instr) {
        SplitFactor factor = instr.is(G_FLOG) ? SplitFactor.LN_2 : SplitFactor.LOG10_2;
        Reg result = instr.reg(0);
        boolean exact = b.follows(Revision.HALF_LOGARITHMS_BY_FLOAT) && !instr.hasFlag(Flags.AFN);
        if (result.type() == S16 && (exact || !Gpu.of(instr).has("16-bit-insts"))) {
            Logarithms wide = new Logarithms(b, instr, b.emit(G_FPEXT, S32, instr.reg(1)));
            b.emit(G_FPTRUNC, result, wide.approximate(S32, factor));
        } else if (result.type() == S16 || instr.hasFlag(Flags.AFN)) {
            new Logarithms(b, instr, instr.reg(1)).approximate(result, factor);
        } else {
            new Logarithms(b, instr, instr.reg(1)).accurate(factor);
        }
        instr.erase();
    }

    private Reg log2(Destination result, Reg argument) {
        return f.type() == S16
                ? f.to(result).op(G_FLOG2, argument)
                : (isDenormal == null ? f : f.meetingInfinityBeforeNaN())
                        .to(result)
                        .call(amdgcn("log"), argument);
    }

    private void toBaseTwo() {
        if (isDenormal == null) {
            log2(instr.reg(0), scaled);
        } else {
            f.to(instr.reg(0)).sub(log2(S32, scaled), f.select(isDenormal, SCALE_EXPONENT, 0));
        }
    }

    private Reg approximate(Destination result, SplitFactor factor) {
        Reg log = log2(f.type(), isDenormal == null || b.corrects(Correction.DENORMAL_LOG) ? scaled : instr.reg(1));
        FloatOps last = f.to(result);
        if (isDenormal == null) {
            return last.mul(log, f.constant(factor.value()));
        }
        Reg offset = f.select(isDenormal, -SCALE_EXPONENT * factor.value(), 0);
        Reg by = f.constant(factor.value());
        return Gpu.of(instr).has("fast-fmaf") ? last.fma(log, by, offset) : last.mulAdd(log, by, offset);
    }

    private void accurate(SplitFactor factor) {
        Reg log = log2(S32, scaled);
        Reg result = times(log, factor);
        if (!instr.hasFlag(Flags.NNAN) || !instr.hasFlag(Flags.NINF)) {
            Reg infinity = f.constant(Double.POSITIVE_INFINITY);
            result = f.select(f.meeting(Flags.NINF).compare(F_OLT, f.plain().abs(log), infinity), result, log);
        }
        if (isDenormal == null) {
            b.copy(instr.reg(0), result);
        } else {
            Reg zero = f.constant(0);
            f.to(instr.reg(0)).sub(result, f.select(isDenormal, f.constant(SCALE_EXPONENT * factor.value()), zero));
        }
    }

    /** Contracting these operations would lose the rounding errors that they recover. */
    private Reg times(Reg log, SplitFactor factor) {
        FloatOps exact = f.without(Flags.CONTRACT);
        boolean fuses = Gpu.of(instr).has("fast-fmaf");
        Reg head = f.constant(fuses ? factor.head() : factor.shortHead());
        Reg tail = f.constant(fuses ? factor.tail() : factor.shortTail());
        if (fuses) {
            Reg product = exact.mul(log, head);
            return exact.add(product, exact.fma(log, tail, exact.fma(log, head, exact.neg(product))));
        }
        Reg logHead = SplitFactor.shortHeadOf(b, log);
        Reg logTail = f.sub(log, logHead);
        Reg small = exact.mulAdd(logHead, tail, exact.mul(logTail, tail));
        return exact.mulAdd(logHead, head, exact.mulAdd(logTail, head, small));
    }
}
