package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import java.util.List;
import java.util.Map;

/** The way by which scalar values reach a vector instruction. */
public final class ConstantBus {
    private static final List<Double> INLINE_MAGNITUDES = List.of(0.5, 1.0, 2.0, 4.0);
    private static final Map<Integer, Long> ONE_OVER_TWO_PI =
            Map.of(16, 0x3118L, 32, 0x3E22F983L, 64, 0x3FC45F306DC9C882L);

    private ConstantBus() {}

    /** Whether bits of a width of 16, 32 or 64 have a code of their own, so that they take no literal and no bus. */
    public static boolean isInline(long bits, int width, Gpu gpu) {
        int unused = Long.SIZE - Math.min(width, Long.SIZE);
        long signed = bits << unused >> unused;
        if ((signed >= -16 && signed <= 64) || !ONE_OVER_TWO_PI.containsKey(width)) {
            return signed >= -16 && signed <= 64;
        }
        return INLINE_MAGNITUDES.contains(
                        Math.abs(new FloatValue(FloatFormat.ofSize(width), bits << unused >>> unused).value()))
                || (Long.valueOf(signed).equals(ONE_OVER_TWO_PI.get(width)) && gpu.has("inv-2pi-inline-imm"));
    }

    /** Returns how many scalar values a vector instruction other than a 64-bit shift can read. */
    public static int limit(Gpu gpu) {
        return gpu.generation() >= 10 ? 2 : 1;
    }
}
