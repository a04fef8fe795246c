package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Intrinsics.amdgcn;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Types.ANY1;
import static dev.gisel.gmir.internal.ir.Types.F32;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.module.DenormalMode;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Floating-point division: the hardware's reciprocal, refined as far as the flags demand. */
final class FloatDivision {
    /** Names two bits from bit 4 of register 1, the mode, for {@code S_SETREG}. */
    private static final int FLOAT_DENORMAL_FIELD = 1 | 4 << 6 | (2 - 1) << 11;

    private static final int SIGN_AND_EXPONENT = 0xff800000;

    private final Rewriter b;
    private final Instr instr;
    private final FloatOps f;
    private final FloatOps last;
    private final Reg dividend;
    private final Reg divisor;

    private FloatDivision(Rewriter b, Instr instr, FloatOps f) {
        this.b = b;
        this.instr = instr;
        this.f = f;
        last = f.to(instr.reg(0));
        dividend = instr.reg(instr.explicitCount() - 2);
        divisor = instr.reg(instr.explicitCount() - 1);
    }

    static void lower(Rewriter b, Instr instr) {
        new FloatDivision(b, instr, stepsOf(b, instr)).divide();
        instr.erase();
    }

    /** The steps of an exact quotient go astray on zeros and infinities, which only the last one puts right. */
    private static FloatOps stepsOf(Rewriter b, Instr instr) {
        FloatOps f = FloatOps.like(b, instr);
        boolean isHalf = f.type() == S16;
        if (instr.hasFlag(Flags.AFN) || (isHalf && (instr.hasFlag(Flags.ARCP) || unitSign(instr.reg(1)) != 0))) {
            return f;
        }
        // Only a divisor of zero or an infinity takes halves out of the range of floats.
        return isHalf ? f.meetingInfinityBeforeNaN().meetingNaNAtInfinity() : f.meeting(Flags.NNAN | Flags.NINF);
    }

    /** Returns the value of a constant 1 or -1, and else 0. */
    private static int unitSign(Reg value) {
        Instr constant = value.def(G_FCONSTANT);
        double known = constant == null ? 0 : Values.floatOf(constant).value();
        return Math.abs(known) == 1 ? (int) known : 0;
    }

    /** Lowers {@code fdiv.fast}. */
    static void fast(Rewriter b, Instr instr) {
        new FloatDivision(b, instr, FloatOps.like(b, instr).withAnyConditions()).byScaledReciprocal();
        instr.erase();
    }

    private void divide() {
        boolean approximate = instr.hasFlag(Flags.AFN);
        if (f.type() == S64) {
            if (approximate) {
                approximateDouble();
            } else {
                exactDouble();
            }
            return;
        }
        // The reciprocal of a half is accurate as it is.
        boolean isHalf = f.type() == S16;
        int known = unitSign(dividend);
        if (known != 0 && (approximate || isHalf)) {
            reciprocal(last, known > 0 ? divisor : f.neg(divisor));
        } else if (approximate || (isHalf && instr.hasFlag(Flags.ARCP))) {
            last.mul(dividend, reciprocal(f, divisor));
        } else if (isHalf) {
            exactHalf();
        } else {
            exactFloat();
        }
    }

    private static Reg reciprocal(FloatOps ops, Reg value) {
        return ops.call(amdgcn("rcp"), value);
    }

    /** The reciprocal of a huge divisor would be a denormal, and flushed. */
    private void byScaledReciprocal() {
        Reg magnitude = f.abs(divisor);
        Reg huge = f.constant(0x1p96);
        Reg down = f.constant(0x1p-32);
        Reg one = f.constant(1);
        Reg scale = f.select(f.compare(F_OGT, magnitude, huge), down, one);
        last.mul(scale, f.mul(dividend, reciprocal(f, f.mul(divisor, scale))));
    }

    private void exactHalf() {
        FloatOps wide = f.to(S32);
        Generic mulAdd = Gpu.of(instr).has("mad-mac-f32-insts") ? G_FMAD : G_FMA;
        Reg top = wide.op(G_FPEXT, dividend);
        Reg bottom = wide.op(G_FPEXT, divisor);
        Reg negated = wide.plain().neg(bottom);
        Reg inverse = reciprocal(wide, bottom);
        Reg rough = wide.mul(top, inverse);
        Reg quotient = wide.op(mulAdd, wide.op(mulAdd, negated, rough, top), inverse, rough);
        Reg error = wide.mul(wide.op(mulAdd, negated, quotient, top), inverse);
        Reg nudge = b.fromBits(F32, bits -> b.and(bits, b.asBits(error), b.constant(S32, SIGN_AND_EXPONENT)));
        fixUp(f.op(G_FPTRUNC, wide.add(nudge, quotient)));
    }

    private void exactFloat() {
        Reg one = f.constant(1);
        Reg bottom = scaled(false).reg(0);
        Instr scaledTop = scaled(true);
        Reg top = scaledTop.reg(0);
        Reg rough = reciprocal(f, bottom);
        Reg negated = f.neg(bottom);

        // The errors below can be denormals.
        int denormals = FloatMode.of(instr).floatDenormals();
        DenormalMode stated = DenormalMode.ofFloats(b.function().ir());
        boolean isStated = b.options().isOn(PassOptions.MODE_FROM_IR);
        boolean switches = denormals != FloatMode.KEEP_ALL || (isStated && !stated.isIeee());
        Reg callersMode = null;
        if (isStated && stated.isDynamic()) {
            callersMode = b.function().newReg(RegClasses.get("sreg_32"));
            b.instr(Opcodes.get("S_GETREG_B32")).addDef(callersMode).addImm(FLOAT_DENORMAL_FIELD);
        }
        if (switches) {
            setFloatDenormals(FloatMode.KEEP_ALL);
        }
        Reg inverse = f.fma(f.fma(negated, rough, one), rough, rough);
        Reg first = f.mul(top, inverse);
        Reg quotient = f.fma(f.fma(negated, first, top), inverse, first);
        Reg error = f.fma(negated, quotient, top);
        if (callersMode != null) {
            b.instr(Opcodes.get("S_SETREG_B32")).addUse(callersMode).addImm(FLOAT_DENORMAL_FIELD);
        } else if (switches) {
            setFloatDenormals(denormals);
        }
        fixUp(f.call(amdgcn("div.fmas"), error, inverse, quotient, scaledTop.reg(1)));
    }

    private void setFloatDenormals(int treatment) {
        if (Gpu.of(instr).generation() >= 10) {
            b.instr(Opcodes.get("S_DENORM_MODE"))
                    .addImm(treatment | FloatMode.of(instr).otherDenormals() << 2);
        } else {
            b.instr(Opcodes.get("S_SETREG_IMM32_B32")).addImm(treatment).addImm(FLOAT_DENORMAL_FIELD);
        }
    }

    private void approximateDouble() {
        FloatOps plain = f.plain();
        int unit = b.follows(Revision.DOUBLE_RECIPROCAL) ? unitSign(dividend) : 0;
        Reg negated = unit < 0 ? divisor : plain.neg(divisor);
        Reg one = f.constant(1);
        Reg inverse = unit < 0 ? plain.neg(reciprocal(f, divisor)) : reciprocal(f, divisor);
        for (int round = 0; round < 2; round++) {
            inverse = plain.fma(plain.fma(negated, inverse, one), inverse, inverse);
        }
        if (unit != 0) {
            b.copy(instr.reg(0), inverse);
            return;
        }
        Reg quotient = plain.mul(dividend, inverse);
        last.plain().fma(plain.fma(negated, quotient, dividend), inverse, quotient);
    }

    private void exactDouble() {
        Reg one = f.constant(1);
        Reg bottom = scaled(false).reg(0);
        Reg negated = f.neg(bottom);
        Reg rough = reciprocal(f, bottom);
        Reg better = f.fma(rough, f.fma(negated, rough, one), rough);
        Reg betterError = f.fma(negated, better, one);
        Instr scaledTop = scaled(true);
        Reg top = scaledTop.reg(0);
        Reg inverse = f.fma(better, betterError, better);
        Reg quotient = f.mul(top, inverse);
        Reg error = f.fma(negated, quotient, top);
        Reg rescale = Gpu.of(instr).generation() == 6 ? onlyOneWasScaled(top, bottom) : scaledTop.reg(1);
        fixUp(f.call(amdgcn("div.fmas"), error, inverse, quotient, rescale));
    }

    /** On gfx6 the instruction's own answer to this cannot be relied on. */
    private Reg onlyOneWasScaled(Reg top, Reg bottom) {
        Reg oldTop = highDword(dividend);
        Reg oldBottom = highDword(divisor);
        Reg newBottom = highDword(bottom);
        Reg newTop = highDword(top);
        return b.xor(ANY1, b.compare(EQ, ANY1, oldTop, newTop), b.compare(EQ, ANY1, oldBottom, newBottom));
    }

    private Reg highDword(Reg value) {
        return b.unmerge(S32, b.asBits(value)).get(1);
    }

    /** Moves an operand away from the ends of the range, and tells whether the quotient must be scaled back. */
    private Instr scaled(boolean ofDividend) {
        return b.intrinsic(amdgcn("div.scale"), f.type(), ANY1)
                .addUse(dividend)
                .addUse(divisor)
                .addImm(ofDividend ? 1 : 0)
                .setFlags(f.flags());
    }

    /** Puts right the results of zeros, infinities and NaNs. */
    private void fixUp(Reg quotient) {
        last.call(amdgcn("div.fixup"), quotient, divisor, dividend);
    }
}
