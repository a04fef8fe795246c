package dev.gisel.semantics.internal.amdgpu;

import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;
import java.math.BigInteger;

/** {@code V_TRIG_PREOP_F64}: the 53 bits of 2/pi that matter to an angle of some size, or one of the segments after them. */
record TwoOverPi() implements Floats.Formula {
    private static final int BITS = 1201;
    private static final int SEGMENT = 53;
    private static final BigInteger FRACTION = fraction();

    /** By Machin's formula. */
    private static BigInteger fraction() {
        int precision = BITS + Long.SIZE;
        BigInteger quarterPi =
                arctangentOfOneOver(5, precision).shiftLeft(2).subtract(arctangentOfOneOver(239, precision));
        return BigInteger.ONE.shiftLeft(precision + BITS - 1).divide(quarterPi);
    }

    private static BigInteger arctangentOfOneOver(long divisor, int precision) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = BigInteger.ONE.shiftLeft(precision).divide(BigInteger.valueOf(divisor));
        for (int odd = 1; power.signum() != 0; odd += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(odd)));
            power = power.divide(BigInteger.valueOf(-divisor * divisor));
        }
        return sum;
    }

    static Value lookUp(Sources x) {
        Floats floats = x.floats();
        return floats.compute(
                Double.SIZE,
                new TwoOverPi(),
                x.a(),
                floats.integers().fromInteger(false, x.integer(1, 32).low(5), Double.SIZE));
    }

    @Override
    public double of(double[] x) {
        int exponent = Math.getExponent(x[0]) + Double.MAX_EXPONENT;
        int shift = SEGMENT * (int) x[1] + Math.max(0, exponent - 1077);
        long bits = FRACTION.shiftRight(BITS - SEGMENT - shift).longValue() & ((1L << SEGMENT) - 1);
        int scale = -SEGMENT - shift + (exponent >= 1968 ? 128 : 0);
        // It rounds towards zero, so the bits that a denormal lacks are dropped.
        int lost = Math.min(SEGMENT, Math.max(0, -1074 - scale));
        return Math.scalb((double) (bits >> lost), scale + lost);
    }
}
