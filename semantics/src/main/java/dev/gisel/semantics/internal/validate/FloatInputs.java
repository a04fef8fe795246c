package dev.gisel.semantics.internal.validate;

import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import java.util.SplittableRandom;

/** Draws the floats on which rounding, conversions and special cases go wrong. */
final class FloatInputs {
    private static final double[] EDGES = {
        1,
        -1,
        0.5,
        -0.5,
        1.5,
        2.5,
        -2,
        255,
        65504,
        0x1p31,
        -0x1p31,
        0x1p32,
        0x1p63,
        0x1p64,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };

    private FloatInputs() {}

    static boolean isFormat(int width) {
        return width == 16 || width == 32 || width == 64;
    }

    static Value any(SplittableRandom random, int width) {
        double number =
                switch (random.nextInt(6)) {
                    case 0, 1 -> EDGES[random.nextInt(EDGES.length)];
                    // Halfway between two numbers of a narrower format.
                    case 2 ->
                        withBits(
                                random,
                                precision(width == 64 && random.nextBoolean() ? 32 : 16) + 1,
                                random.nextInt(24) - 12);
                    // Products and sums of these cross into the denormals.
                    case 3 ->
                        Math.scalb(
                                random.nextDouble(-2, 2),
                                -Floats.formatOf(width).bias() / (1 + random.nextInt(2)));
                    default -> Math.scalb(random.nextDouble(-2, 2), random.nextInt(width) - 4);
                };
        return Floats.round(width, number);
    }

    /**
     * Draws one of three parts: two factors whose product often lies halfway between two floats, and a term too small to
     * show in twice the precision. Only a sum that is rounded once lets that term break the tie.
     */
    static Value partOfNearTie(SplittableRandom random, int width, int part) {
        int precision = precision(width);
        double number =
                switch (part) {
                    case 0 -> withBits(random, 2, 5);
                    case 1 -> withBits(random, precision, 6);
                    default -> withBits(random, 1, 6 - 2 * precision - random.nextInt(8));
                };
        return Floats.round(width, number);
    }

    private static int precision(int width) {
        return Floats.formatOf(width).fractionBits() + 1;
    }

    /** Returns a number of either sign that needs exactly this many significant bits. */
    private static double withBits(SplittableRandom random, int bits, int exponent) {
        double significand = (double) (random.nextLong() >>> (Long.SIZE - bits) | 1L << (bits - 1) | 1);
        return Math.scalb(random.nextBoolean() ? significand : -significand, exponent + 1 - bits);
    }
}
