package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Floating-point operations on concrete values, rounded to nearest. The format follows from the width. Where LLVM IR
 * leaves a choice, such as a NaN's payload or whether a denormal is flushed, the bits concerned are undefined.
 *
 * @param single what becomes of 32-bit denormals
 * @param others the same for the other two formats
 */
public record Floats(Flushing single, Flushing others, boolean ieee, boolean clampsNaNToZero, Certainty certainty) {
    public record Flushing(boolean inputs, boolean outputs) {}

    /** How much of the flushing that the mode asks for an operation is sure to do. */
    public enum Certainty {
        /** It may pass a denormal through, as one that only picks or moves a value does. */
        NONE,
        /** LangRef: a denormal operand counts as zero, and a denormal result may stay. */
        INPUTS,
        /** The hardware's arithmetic. */
        BOTH
    }

    /** A function of the operands, computed in doubles. That is exact enough for +, -, *, / and square roots. */
    public interface Formula {
        double of(double[] operands);
    }

    public static FloatFormat formatOf(int width) {
        if (width != 16 && width != 32 && width != 64) {
            throw Undecided.notModelled("a float of " + width + " bits");
        }
        return FloatFormat.ofSize(width);
    }

    public static double read(Value value) {
        return new FloatValue(formatOf(value.width()), value.asLong()).value();
    }

    public static Value round(int width, double number) {
        return Value.of(FloatValue.of(formatOf(width), number).bits());
    }

    public static boolean isSignaling(Value value) {
        return new FloatValue(formatOf(value.width()), value.asLong()).isSignalingNaN();
    }

    public static boolean isDenormal(Value value) {
        double magnitude = Math.abs(read(value));
        return magnitude != 0
                && magnitude < Math.scalb(1.0, 1 - formatOf(value.width()).bias());
    }

    public static Value negate(Value value) {
        return value.xor(Value.of(Bits.signedMin(value.width())));
    }

    public static Value abs(Value value) {
        return value.and(Value.of(Bits.signedMax(value.width())));
    }

    public Floats flushingAll() {
        return new Floats(new Flushing(true, true), new Flushing(true, true), ieee, clampsNaNToZero, certainty);
    }

    public Floats sureOf(Certainty newCertainty) {
        return new Floats(single, others, ieee, clampsNaNToZero, newCertainty);
    }

    public Flushing flushing(int width) {
        return width == 32 ? single : others;
    }

    private boolean isFlushed(Value value) {
        return flushing(value.width()).inputs && isDenormal(value);
    }

    private double operand(Value value) {
        return isFlushed(value) ? Math.copySign(0, read(value)) : read(value);
    }

    public Value compute(int width, Formula formula, Value... operands) {
        double[] numbers = new double[operands.length];
        for (int index = 0; index < operands.length; index++) {
            numbers[index] = operand(operands[index]);
        }
        double number = formula.of(numbers);
        Value result = round(width, Double.isNaN(number) ? Double.NaN : number);
        if (Double.isNaN(number)) {
            result = result.undefinedIn(result.bits().not());
        } else if (flushing(width).outputs && isDenormal(result)) {
            Value zero = round(width, Math.copySign(0, number));
            result = certainty == Certainty.BOTH
                    ? zero
                    : zero.undefinedIn(abs(result).bits());
        }
        return after(result, operands);
    }

    /** Whether the operand counts as a zero of known sign, whatever its fraction is. */
    private boolean isSurelyZero(Value value) {
        int fraction = formatOf(value.width()).fractionBits();
        Value above = value.extract(fraction, value.width() - fraction);
        return certainty != Certainty.NONE
                && flushing(value.width()).inputs
                && !value.isPoison().isTrue()
                && above.isReliable()
                && !abs(above).isTrue();
    }

    /** Whether only a NaN's sign and payload are undefined, on which no result here depends. */
    public static boolean isSurelyNaN(Value value) {
        return !value.isReliable()
                && !value.isPoison().isTrue()
                && Double.isNaN(
                        read(Value.of(value.bits().and(value.unreliableBits().not()))));
    }

    private Value after(Value exact, Value... operands) {
        Value result = exact;
        for (Value operand : operands) {
            result = isSurelyNaN(operand) || isSurelyZero(operand)
                    ? result
                    : result.dependingOn(operand).undefinedIf(isFlushed(operand));
        }
        return result;
    }

    public Value add(Value a, Value b) {
        return compute(a.width(), x -> x[0] + x[1], a, b);
    }

    public Value mul(Value a, Value b) {
        return compute(a.width(), x -> x[0] * x[1], a, b);
    }

    public Value fma(Value a, Value b, Value c) {
        return compute(
                c.width(),
                x -> c.width() == 64 ? Math.fma(x[0], x[1], x[2]) : sumRoundedToOdd(x[0] * x[1], x[2]),
                a,
                b,
                c);
    }

    /** Multiplies, rounds, and adds. */
    public Value mad(Value a, Value b, Value c) {
        return add(mul(a, b), c);
    }

    // The product is exact. Rounding the sum to odd keeps the second rounding, to the narrow format, right.
    private static double sumRoundedToOdd(double a, double b) {
        double sum = a + b;
        double shareOfB = sum - a;
        double error = (a - (sum - shareOfB)) + (b - shareOfB);
        boolean isEven = (Double.doubleToRawLongBits(sum) & 1) == 0;
        return Double.isFinite(sum) && error != 0 && isEven
                ? Math.nextAfter(sum, error * Double.POSITIVE_INFINITY)
                : sum;
    }

    public Value ldexp(Value a, Value exponent) {
        int limited = (int) Math.max(-10_000, Math.min(10_000, exponent.bits().asSigned()));
        return compute(a.width(), x -> Math.scalb(x[0], limited), a).dependingOn(exponent);
    }

    public static double truncate(double number) {
        return number < 0 ? Math.ceil(number) : Math.floor(number);
    }

    /** Returns the exponent that puts a number's fraction between a half and one; 0 where there is none. */
    public static int exponentOf(double number) {
        if (number == 0 || !Double.isFinite(number)) {
            return 0;
        }
        return Math.abs(number) < Double.MIN_NORMAL
                ? Math.getExponent(number * 0x1p64) - 63
                : Math.getExponent(number) + 1;
    }

    public Value fraction(Value a) {
        return compute(a.width(), x -> Math.scalb(x[0], -exponentOf(x[0])), a);
    }

    public Value exponent(Value a, int width) {
        return after(Value.of(width, exponentOf(operand(a))), a);
    }

    /** Returns the lesser or greater; of a number and a NaN, the number, unless a signaling NaN is to be quieted. */
    public Value minOrMax(boolean max, boolean quietsSignaling, Value a, Value b) {
        boolean givesNaN = quietsSignaling && (isSignaling(a) || isSignaling(b));
        return compute(
                a.width(),
                x -> givesNaN
                        ? Double.NaN
                        : Double.isNaN(x[0])
                                ? x[1]
                                : Double.isNaN(x[1]) ? x[0] : max ? Math.max(x[0], x[1]) : Math.min(x[0], x[1]),
                a,
                b);
    }

    /** Returns the lesser or greater, or a NaN if either is one. */
    public Value minimumOrMaximum(boolean max, Value a, Value b) {
        return compute(a.width(), x -> max ? Math.max(x[0], x[1]) : Math.min(x[0], x[1]), a, b);
    }

    public Value median(Value a, Value b, Value c) {
        Value least = minOrMax(false, ieee, a, b);
        if (Double.isNaN(read(a)) || Double.isNaN(read(b)) || Double.isNaN(read(c))) {
            return minOrMax(false, ieee, least, c);
        }
        return minOrMax(true, ieee, least, minOrMax(false, ieee, minOrMax(true, ieee, a, b), c));
    }

    /** Clamps to the range from 0 to 1. */
    public Value clamp(Value a) {
        return compute(a.width(), x -> Double.isNaN(x[0]) && clampsNaNToZero ? 0 : Math.max(0, Math.min(1, x[0])), a);
    }

    public Value compare(Comparison comparison, Value a, Value b) {
        double left = operand(a);
        double right = operand(b);
        int outcome = left == right ? 1 : left > right ? 2 : left < right ? 4 : 8;
        return after(Value.of((comparison.code() & outcome) != 0), a, b);
    }

    /** Tests a value against the ten class bits of {@code llvm.is.fpclass}, which the hardware shares. */
    public static Value isInClass(Value a, long classes) {
        double number = read(a);
        int magnitudeRank = number == 0 ? 0 : isDenormal(a) ? 1 : Double.isFinite(number) ? 2 : 3;
        int bit = Double.isNaN(number)
                ? (isSignaling(a) ? 0 : 1)
                : a.sign().isTrue() ? 5 - magnitudeRank : 6 + magnitudeRank;
        return Value.of((classes >> bit & 1) != 0).dependingOn(a);
    }

    public static Value fromInteger(boolean signed, Value integer, int width) {
        BigInteger number = signed ? integer.bits().signed() : integer.bits().unsigned();
        return round(width, width == 32 ? number.floatValue() : number.doubleValue())
                .dependingOn(integer);
    }

    /** Rounds towards zero. What does not fit is clamped, and is poison unless the conversion saturates. */
    public static Value toInteger(boolean signed, boolean saturates, Value a, int width) {
        double number = read(a);
        BigInteger whole = Double.isNaN(number)
                ? BigInteger.ZERO
                : Double.isInfinite(number)
                        ? BigInteger.valueOf(number < 0 ? -1 : 1).shiftLeft(width + 1)
                        : new BigDecimal(number).toBigInteger();
        Value exact = Value.of(Bits.of(Math.max(width, whole.bitLength()) + 2, whole));
        Value result = Integers.saturate(signed, exact, width).dependingOn(a);
        return saturates
                ? result
                : result.poisonIf(Integers.overflows(signed, exact, width).or(Value.of(Double.isNaN(number))));
    }
}
