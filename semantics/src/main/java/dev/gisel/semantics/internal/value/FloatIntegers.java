package dev.gisel.semantics.internal.value;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The conversions between floats and integers. */
public record FloatIntegers(Floats floats) {
    public Value fromInteger(boolean signed, Value integer, int width) {
        FloatTerms terms = floats.terms();
        if (terms != null && !integer.isConcrete()) {
            return terms.fromInteger(floats.format(width), signed, integer.plain())
                    .dependingOn(integer);
        }
        if (integer.width() <= Integer.SIZE) {
            return floats.constant(
                            width, (double) integer.resize(signed, Long.SIZE).asLong())
                    .dependingOn(integer);
        }
        BigInteger number = signed ? integer.bits().signed() : integer.bits().unsigned();
        double near = number.doubleValue();
        // Rounding to odd keeps the second rounding right.
        int error = width == Long.SIZE || Double.isInfinite(near)
                ? 0
                : new BigDecimal(number).compareTo(new BigDecimal(near));
        return floats.constant(width, Floats.roundedToOdd(near, error)).dependingOn(integer);
    }

    /** Rounds towards zero. What does not fit is clamped, and is poison unless the conversion saturates. */
    public Value toInteger(boolean signed, boolean saturates, Value a, int width) {
        Value exact = floats.bitsOf(a).truncated(width);
        Value result = Integers.saturate(signed, exact, width).dependingOn(a);
        return saturates
                ? result
                : result.poisonIf(Integers.overflows(signed, exact, width)
                        .or(floats.bitsOf(a).isNaN()));
    }
}
