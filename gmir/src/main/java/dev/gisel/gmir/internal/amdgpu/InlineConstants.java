package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;

/** The constants that an operand can hold without a literal, and so without the constant bus. */
public final class InlineConstants {
    private static final long HALF_INVERSE_TWO_PI = 0x3118;
    private static final long SINGLE_INVERSE_TWO_PI = 0x3E22F983;
    private static final long DOUBLE_INVERSE_TWO_PI = 0x3FC45F306DC9C882L;

    private InlineConstants() {}

    public static boolean isSmallInteger(long value) {
        return value >= -16 && value <= 64;
    }

    /** Whether the bits are a small integer, or one of the few floats of their width. */
    public static boolean fits(Gpu gpu, Bits value) {
        return switch (value.width()) {
            case 16 -> fits(gpu, value, FloatFormat.HALF, HALF_INVERSE_TWO_PI);
            case 32 -> fits(gpu, value, FloatFormat.FLOAT, SINGLE_INVERSE_TWO_PI);
            case 64 -> fits(gpu, value, FloatFormat.DOUBLE, DOUBLE_INVERSE_TWO_PI);
            default -> value.width() < 64 && isSmallInteger(value.asSigned());
        };
    }

    private static boolean fits(Gpu gpu, Bits value, FloatFormat format, long inverseTwoPi) {
        if (isSmallInteger(value.asSigned())) {
            return true;
        }
        if (value.asUnsigned() == inverseTwoPi) {
            return gpu.has("inv-2pi-inline-imm");
        }
        double magnitude = Math.abs(new FloatValue(format, value.asUnsigned()).value());
        return magnitude == 0.5 || magnitude == 1 || magnitude == 2 || magnitude == 4;
    }
}
