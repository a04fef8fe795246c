package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Values;
import java.util.EnumSet;
import java.util.Set;

/** Tells whether a floating-point value can be a NaN. */
final class NaNs {
    /** Keeps a long chain of minimums and maximums from costing more than a constant. */
    private static final int MAX_STEPS = 256;

    private static final Set<Generic> QUIETING_FROM_23 = EnumSet.of(
            Generic.G_FMINNUM,
            Generic.G_FMAXNUM,
            Generic.G_FMINIMUM,
            Generic.G_FMAXIMUM,
            Generic.G_FMINIMUMNUM,
            Generic.G_FMAXIMUMNUM,
            Generic.G_FSQRT,
            Generic.G_FLOG,
            Generic.G_FLOG2,
            Generic.G_FLOG10,
            Generic.G_FEXP,
            Generic.G_FEXP2,
            Generic.G_FEXP10,
            Generic.G_FPOWI,
            Generic.G_FLDEXP,
            Generic.G_FFLOOR,
            Generic.G_FCEIL,
            Generic.G_FRINT,
            Generic.G_FNEARBYINT,
            Generic.G_INTRINSIC_TRUNC,
            Generic.G_INTRINSIC_ROUND,
            Generic.G_INTRINSIC_ROUNDEVEN,
            Generic.G_SITOFP,
            Generic.G_UITOFP,
            Generic.G_STRICT_FADD,
            Generic.G_STRICT_FSUB,
            Generic.G_STRICT_FMUL,
            Generic.G_STRICT_FMA,
            Generic.G_STRICT_FLDEXP);

    private int steps;

    private NaNs() {}

    static boolean never(Reg reg, boolean signalingOnly) {
        return new NaNs().excludes(reg, signalingOnly);
    }

    private boolean excludes(Reg reg, boolean signalingOnly) {
        Instr def = reg.def();
        if (def == null || ++steps > MAX_STEPS) {
            return false;
        }
        if (def.hasFlag(Flags.NNAN)) {
            return true;
        }
        if (signalingOnly
                && QUIETING_FROM_23.contains(def.generic())
                && def.function().release().isAtLeast(Release.LLVM_23)) {
            return true;
        }
        return byOwnOpcode(def, signalingOnly)
                || (def.function().release().isAtLeast(Release.LLVM_23) && byClasses(def, signalingOnly));
    }

    /** From LLVM 23 on, what is known of the operands passes through more opcodes. */
    private boolean byClasses(Instr def, boolean signalingOnly) {
        return switch (def.generic()) {
            case G_UITOFP, G_SITOFP -> true;
            case COPY -> def.type(1) == def.type(0) && excludes(def.reg(1), signalingOnly);
            case G_FNEG, G_FABS, G_FCOPYSIGN -> excludes(def.reg(1), false);
            case G_SELECT -> excludes(def.reg(2), false) && excludes(def.reg(3), false);
            case G_FFLOOR,
                    G_FCEIL,
                    G_FRINT,
                    G_FNEARBYINT,
                    G_INTRINSIC_TRUNC,
                    G_INTRINSIC_ROUND,
                    G_INTRINSIC_ROUNDEVEN,
                    G_FPEXT,
                    G_FPTRUNC,
                    G_FCANONICALIZE,
                    G_FEXP,
                    G_FEXP2,
                    G_FEXP10,
                    G_FLDEXP -> signalingOnly || excludes(def.reg(1), false);
            case G_FMINIMUM, G_FMAXIMUM ->
                signalingOnly || (excludes(def.reg(1), false) && excludes(def.reg(2), false));
            case G_FMINIMUMNUM, G_FMAXIMUMNUM ->
                signalingOnly || excludes(def.reg(1), false) || excludes(def.reg(2), false);
            case G_FSQRT, G_FLOG, G_FLOG2, G_FLOG10, G_FMINNUM, G_FMAXNUM -> signalingOnly;
            default -> false;
        };
    }

    private boolean byOwnOpcode(Instr def, boolean signalingOnly) {
        return switch (def.generic()) {
            case G_FCONSTANT -> {
                FloatValue constant = Values.floatOf(def);
                yield signalingOnly ? !constant.isSignalingNaN() : !Double.isNaN(constant.value());
            }
            case G_BUILD_VECTOR -> {
                for (Reg element : def.sources()) {
                    if (!excludes(element, signalingOnly)) {
                        yield false;
                    }
                }
                yield true;
            }
            case G_FMINNUM, G_FMAXNUM -> excludes(def.reg(1), signalingOnly) || excludes(def.reg(2), signalingOnly);
            // These pass over a quiet NaN, but answer a signalling one with a quiet one.
            case G_FMINNUM_IEEE, G_FMAXNUM_IEEE ->
                signalingOnly
                        || (excludes(def.reg(1), false) && excludes(def.reg(2), true))
                        || (excludes(def.reg(2), false) && excludes(def.reg(1), true));
            case G_FADD,
                    G_FSUB,
                    G_FMUL,
                    G_FDIV,
                    G_FREM,
                    G_FMA,
                    G_FMAD,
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
                    G_FPEXT,
                    G_FPTRUNC,
                    G_FCANONICALIZE -> signalingOnly;
            default -> false;
        };
    }
}
