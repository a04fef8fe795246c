package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import java.util.List;

/** The bits of a float, taken as they are: whether any is undefined or poison is the caller's concern. Tests give one bit. */
public record FloatBits(FloatFormat format, Value bits) {
    public static FloatBits of(FloatFormat format, Value value) {
        return new FloatBits(format, value.plain());
    }

    public static Value quietNaN(FloatFormat format) {
        return Value.of(format.size(), format.infinityBits() | 1L << (format.fractionBits() - 1));
    }

    /** Rounds a number to the nearest of a format. */
    public static Value nearest(FloatFormat format, double number) {
        return format == FloatFormat.FLOAT
                ? Value.of(Float.SIZE, Float.floatToRawIntBits((float) number))
                : format == FloatFormat.DOUBLE
                        ? Value.of(Double.SIZE, Double.doubleToRawLongBits(number))
                        : Value.of(FloatValue.of(format, number).bits());
    }

    static double number(FloatFormat format, long bits) {
        return format == FloatFormat.FLOAT ? Float.intBitsToFloat((int) bits) : new FloatValue(format, bits).value();
    }

    /** Whether some bits are neither a NaN nor a denormal. */
    static boolean isOrdinary(FloatFormat format, long bits) {
        long magnitude = bits & MachineWord.ones(format.size() - 1);
        return magnitude == 0 || (magnitude >>> format.fractionBits() != 0 && magnitude <= format.infinityBits());
    }

    public double number() {
        return number(format, bits.asLong());
    }

    public Value magnitude() {
        return bits.low(format.size() - 1);
    }

    private Value isBelow(long bound) {
        return bits.isConcrete()
                ? Value.of((bits.asLong() & ((1L << (format.size() - 1)) - 1)) < bound)
                : magnitude().less(false, Value.of(format.size() - 1, bound));
    }

    public Value isZero() {
        return isBelow(1);
    }

    public Value isDenormal() {
        return isBelow(1L << format.fractionBits()).and(isZero().not());
    }

    public Value isFinite() {
        return isBelow(format.infinityBits());
    }

    public Value isInfinite() {
        return isFinite().or(isNaN()).not();
    }

    public Value isNaN() {
        return isBelow(format.infinityBits() + 1).not();
    }

    public Value isSignaling() {
        return isNaN().and(bits.bit(format.fractionBits() - 1).not());
    }

    /** Returns the zero of the same sign. */
    public Value zero() {
        return Value.of(format.size() - 1, 0).below(bits.sign());
    }

    /** Orders what is no NaN, with -0 before +0. */
    public Value precedes(FloatBits other) {
        return rank().less(true, other.rank());
    }

    private Value rank() {
        return bits.sign().select(magnitude().not(), magnitude()).below(bits.sign());
    }

    /** Tests against the ten class bits of {@code llvm.is.fpclass}, which the hardware shares. */
    public Value isInClass(Value classes) {
        List<Value> outwards = List.of(
                isZero(), isDenormal(), isFinite().and(isZero().or(isDenormal()).not()), isInfinite());
        Value found = isNaN().and(isSignaling().select(classes.bit(0), classes.bit(1)));
        for (int rank = 0; rank < outwards.size(); rank++) {
            found = found.or(outwards.get(rank).and(bits.sign().select(classes.bit(5 - rank), classes.bit(6 + rank))));
        }
        return found;
    }

    /** Rounds towards zero, to a signed number of three bits more than a width. What lies beyond that width stays so. */
    Value truncated(int width) {
        int fraction = format.fractionBits();
        Value exponent = bits.extract(fraction, format.size() - 1 - fraction).zext(Integer.SIZE);
        Value limit = exponent.like(format.bias() + width + 1L);
        Value shift =
                isFinite().select(Integers.min(false, exponent, limit), limit).sub(exponent.like(format.bias()));
        Value whole = bits.low(fraction)
                .below(Value.TRUE)
                .zext(fraction + width + 3)
                .shl(shift.low(Short.SIZE + 2))
                .extract(fraction, width + 3);
        return shift.sign().or(isNaN()).select(whole.like(0), bits.sign().select(whole.negate(), whole));
    }
}
