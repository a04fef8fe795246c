package dev.gisel.combiner.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;

/** What rules ask about a float that may be a constant. Of any other value, no answer is yes. */
final class FloatConstants {
    /** Makes the least denormal double a normal one. */
    private static final int NORMALIZING = 52;

    private FloatConstants() {}

    private static double valueOf(Reg reg) {
        FloatValue constant = Values.floatConstant(reg);
        return constant == null ? Double.NaN : constant.value();
    }

    /** Tells the zeros apart, and takes a vector whose defined elements are all that number. */
    static boolean is(Reg reg, double number) {
        FloatValue constant = Values.floatInEachElement(reg);
        return constant != null && Double.compare(constant.value(), number) == 0;
    }

    /** Whether it is a denormal that operations take for zero. */
    static boolean isFlushed(Reg reg) {
        FloatValue constant = Values.floatConstant(reg);
        Instr def = reg.def();
        return constant != null
                && def != null
                && constant.isDenormal()
                && FunctionInfo.of(def.function()).flushesDenormals(reg.type());
    }

    static boolean isInline(Reg reg) {
        FloatValue constant = Values.floatConstant(reg);
        Instr def = reg.def();
        return constant != null && def != null && InlineConstants.fits(Gpu.of(def), constant.bits());
    }

    /** Whether a half holds the value exactly, as it does one that was extended from a half. */
    static boolean isHalf(Reg reg) {
        Instr extension = reg.def(G_FPEXT);
        double value = valueOf(reg);
        return extension != null
                ? extension.type(1) == S16
                : FloatValue.of(FloatFormat.HALF, value).value() == value;
    }

    /** Whether the magnitude is a power of two. */
    static boolean isPowerOfTwo(Reg reg) {
        double magnitude = Math.abs(valueOf(reg));
        return magnitude > 0 && Double.isFinite(magnitude) && Math.scalb(1.0, exponent(reg)) == magnitude;
    }

    static int exponent(Reg reg) {
        double magnitude = Math.abs(valueOf(reg));
        return magnitude < Double.MIN_NORMAL
                ? Math.getExponent(Math.scalb(magnitude, NORMALIZING)) - NORMALIZING
                : Math.getExponent(magnitude);
    }
}
