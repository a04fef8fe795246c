package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;

/**
 * A constant factor with more digits than a float has, as the sum of two floats. Without a fast fused multiply-add, the
 * leading part has only twelve digits, so that its product with twelve digits of another number is exact.
 */
record SplitFactor(double head, double tail, double shortHead, double shortTail) {
    static final SplitFactor LN_2 = new SplitFactor(0x1.62e42ep-1, 0x1.efa39ep-25, 0x1.62ep-1, 0x1.0bfbe8p-15);
    static final SplitFactor LOG10_2 = new SplitFactor(0x1.344134p-2, 0x1.09f79ep-26, 0x1.344p-2, 0x1.3509f6p-18);
    static final SplitFactor LOG2_E = new SplitFactor(0x1.715476p0, 0x1.4ae0bep-26, 0x1.714p0, 0x1.47652ap-12);
    static final SplitFactor LOG2_10 = new SplitFactor(0x1.a934fp1, 0x1.2f346ep-24, 0x1.a92p1, 0x1.4f0978p-11);

    double value() {
        return head + tail;
    }

    /** Returns a float's first twelve digits. */
    static Reg shortHeadOf(Builder b, Reg value) {
        return b.and(S32, value, b.constant(Kinds.of(value), -1 << 12));
    }
}
