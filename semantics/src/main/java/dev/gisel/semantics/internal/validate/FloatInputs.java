package dev.gisel.semantics.internal.validate;

import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Draws the floats on which rounding, conversions and special cases go wrong. */
final class FloatInputs {
    private static final double[] EDGES = {0, 0.5, 1, 1.5, 2, 2.5, 3, 255, 65504, 0x1p31, 0x1p32, 0x1p63, 0x1p64};

    private static final double[] SPECIAL = {0, 0.5, 1, 2, Double.POSITIVE_INFINITY, Double.NaN};

    private FloatInputs() {}

    static boolean isFormat(int width) {
        return width == 16 || width == 32 || width == 64;
    }

    /** Draws one of the few numbers whose pairs are the special cases of float functions. */
    static Value special(SplittableRandom random, int width) {
        return signed(random, Floats.round(width, SPECIAL[random.nextInt(SPECIAL.length)]));
    }

    static Value signed(SplittableRandom random, Value magnitude) {
        return random.nextBoolean() ? magnitude : Floats.negate(magnitude);
    }

    static Value any(SplittableRandom random, int width) {
        int bias = Floats.formatOf(width).bias();
        double fraction = random.nextDouble(1, 2);
        double number =
                switch (random.nextInt(11)) {
                    case 0 -> SPECIAL[random.nextInt(SPECIAL.length)];
                    case 1 -> EDGES[random.nextInt(EDGES.length)];
                    // Halfway between two numbers of a narrower format.
                    case 2, 7 ->
                        withBits(
                                random,
                                precision(width == 64 && random.nextBoolean() ? 32 : 16) + 1,
                                random.nextInt(24) - 12);
                    // Products and sums of these cross into the denormals, or overflow.
                    case 3 -> Math.scalb(fraction, -bias / (1 + random.nextInt(2)) - random.nextInt(3));
                    case 4 ->
                        Math.scalb(
                                fraction,
                                random.nextBoolean()
                                        ? bias - random.nextInt(2)
                                        : random.nextInt(-bias - precision(width), bias));
                    case 5, 6 -> Math.scalb(fraction, random.nextInt(-width / 2, width));
                    default -> Math.scalb(fraction, random.nextInt(-4, 5));
                };
        return signed(random, Floats.round(width, number));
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

    /** Draws a dividend and a divisor whose quotient is nearly as close to a tie as one can be. Only every step of a division rounds it right. */
    static List<Value> nearTieQuotient(SplittableRandom random, int width) {
        int precision = precision(width);
        BigInteger divisor =
                BigInteger.valueOf(random.nextLong() >>> (Long.SIZE - precision) | 1L << (precision - 1) | 1);
        BigInteger modulus = BigInteger.ONE.shiftLeft(precision + 1);
        // The tie has one bit more than a float. Times the divisor, it misses a float by one in the last of all their
        // bits.
        BigInteger inverse = divisor.modInverse(modulus);
        BigInteger tie = inverse.max(modulus.subtract(inverse));
        BigInteger dividend = tie.multiply(divisor).add(BigInteger.ONE).shiftRight(precision + 1);
        int bias = Floats.formatOf(width).bias();
        int shared = random.nextBoolean() ? 0 : random.nextInt(-bias, bias);
        return Stream.of(dividend, divisor)
                .map(whole -> Floats.round(
                        width, Math.scalb(whole.doubleValue(), shared + random.nextInt(-3, 4) - precision)))
                .toList();
    }

    /** Draws a number whose root is next to a tie: a double's within about 2^-41 units in the last place. */
    static Value nearTieRadicand(SplittableRandom random, int width) {
        int precision = precision(width);
        long miss = 8 * (random.nextBoolean() ? 1L : -1L) * random.nextInt(1 << 12, 1 << 13) + 1;
        long root = 1;
        for (int bit = 3; bit < precision + 2; bit++) {
            root += ((root * root - miss) >>> bit & 1) << (bit - 1);
        }
        BigInteger tie = BigInteger.valueOf(Math.max(root, (2L << precision) - root));
        BigInteger radicand = tie.pow(2).subtract(BigInteger.valueOf(miss)).shiftRight(precision + 2);
        return Floats.round(width, Math.scalb(radicand.doubleValue(), 2 * random.nextInt(-3, 4) - precision));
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
