package dev.gisel.combiner.internal.generic;

import dev.gisel.gmir.internal.ir.Bits;
import java.math.BigInteger;

/**
 * The multiplier whose high product with a number, shifted right, is its quotient by a constant (Granlund and Montgomery,
 * "Division by invariant integers using multiplication").
 *
 * @param preShift how far the dividend is shifted right first
 * @param isLong whether the multiplier has one more bit than fits, which an addition must make up for
 */
record Reciprocal(int preShift, Bits multiplier, boolean isLong, int postShift) {
    /** For a divisor above 1, and dividends with so many leading zeros. */
    static Reciprocal unsigned(Bits divisor, int leadingZeros) {
        int width = divisor.width();
        BigInteger d = divisor.unsigned();
        int precision = precision(width, d, BigInteger.ONE.shiftLeft(width - leadingZeros));
        BigInteger multiplier = ceiling(precision, d);
        boolean isLong = multiplier.bitLength() > width;
        int twos = divisor.trailingZeros();
        if (isLong && twos > 0) {
            Reciprocal ofOdd = unsigned(divisor.lshr(twos), leadingZeros + twos);
            return new Reciprocal(twos, ofOdd.multiplier, false, ofOdd.postShift);
        }
        return new Reciprocal(0, Bits.of(width, multiplier), isLong, precision - width - (isLong ? 1 : 0));
    }

    /** For a divisor other than 0, 1 and -1. */
    static Reciprocal signed(Bits divisor) {
        int width = divisor.width();
        BigInteger d = divisor.signed().abs();
        BigInteger limit =
                BigInteger.ONE.shiftLeft(width - 1).add(divisor.isNegative() ? BigInteger.ONE : BigInteger.ZERO);
        BigInteger worst = worst(d, limit);
        int precision = width;
        while (BigInteger.ONE
                        .shiftLeft(precision)
                        .compareTo(worst.multiply(
                                d.subtract(BigInteger.ONE.shiftLeft(precision).mod(d))))
                <= 0) {
            precision++;
        }
        Bits size = Bits.of(width, BigInteger.ONE.shiftLeft(precision).divide(d).add(BigInteger.ONE));
        Bits multiplier = divisor.isNegative() ? size.negate() : size;
        return new Reciprocal(0, multiplier, multiplier.isNegative() != divisor.isNegative(), precision - width);
    }

    /** Returns the fewest bits at which the error of the rounded-up reciprocal shows in no quotient below the limit. */
    private static int precision(int width, BigInteger d, BigInteger limit) {
        BigInteger worst = worst(d, limit);
        int precision = width;
        while (worst.multiply(ceiling(precision, d).multiply(d).subtract(BigInteger.ONE.shiftLeft(precision)))
                        .bitLength()
                > precision) {
            precision++;
        }
        return precision;
    }

    /** Returns the largest dividend below the limit that is just short of a multiple. */
    private static BigInteger worst(BigInteger d, BigInteger limit) {
        return limit.subtract(limit.mod(d)).subtract(BigInteger.ONE);
    }

    private static BigInteger ceiling(int precision, BigInteger d) {
        return BigInteger.ONE
                .shiftLeft(precision)
                .add(d)
                .subtract(BigInteger.ONE)
                .divide(d);
    }
}
