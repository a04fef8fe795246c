package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Floating-point operations, rounded to nearest. The format follows from the width. Where LLVM IR leaves a choice, such as
 * a NaN's payload or whether a denormal is flushed, the bits concerned are undefined. Each setting is one bit.
 *
 * @param single what becomes of 32-bit denormals, and of bf16's
 * @param others the same for the other two formats
 * @param half the format of 16 bits
 * @param terms null where all values are concrete
 */
public record Floats(
        Flushing single,
        Flushing others,
        Value ieee,
        Value clampsNaNToZero,
        Certainty certainty,
        FloatFormat half,
        @Nullable FloatTerms terms) {
    private static final Formula FRACTION = x -> Math.scalb(x[0], -exponentOf(x[0]));
    private static final int LONGEST_SCALE = 10_000;

    public record Flushing(Value inputs, Value outputs) {}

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
        return FloatBits.nearest(formatOf(width), number);
    }

    public static boolean isSignaling(Value value) {
        return new FloatValue(formatOf(value.width()), value.asLong()).isSignalingNaN();
    }

    public static Value negate(Value value) {
        return value.xor(signBit(value.width()));
    }

    public static Value abs(Value value) {
        return value.and(signBit(value.width()).not());
    }

    private static Value signBit(int width) {
        return width <= Long.SIZE ? Value.of(width, 1L << (width - 1)) : Value.of(Bits.signedMin(width));
    }

    public Floats flushingAll() {
        Flushing all = new Flushing(Value.TRUE, Value.TRUE);
        return flushing(all, all);
    }

    public Floats keepingOperands() {
        return flushing(new Flushing(Value.FALSE, single.outputs), new Flushing(Value.FALSE, others.outputs));
    }

    public Floats flushing(Flushing newSingle, Flushing newOthers) {
        return new Floats(newSingle, newOthers, ieee, clampsNaNToZero, certainty, half, terms);
    }

    /** No GPU has a mode for bf16, so nothing is sure of its denormals. */
    public Floats sureOf(Certainty newCertainty) {
        return half == FloatFormat.BFLOAT || certainty == newCertainty
                ? this
                : new Floats(single, others, ieee, clampsNaNToZero, newCertainty, half, terms);
    }

    public Floats inBfloat() {
        return new Floats(single, others, ieee, clampsNaNToZero, Certainty.NONE, FloatFormat.BFLOAT, terms);
    }

    public Floats over(@Nullable FloatTerms newTerms) {
        return new Floats(single, others, ieee, clampsNaNToZero, certainty, half, newTerms);
    }

    public Flushing flushing(int width) {
        return width == 32 || (width == 16 && half == FloatFormat.BFLOAT) ? single : others;
    }

    FloatFormat format(int width) {
        return width == 16 ? half : formatOf(width);
    }

    public FloatBits bitsOf(Value value) {
        return FloatBits.of(format(value.width()), value);
    }

    public Value constant(int width, double number) {
        return FloatBits.nearest(format(width), Double.isNaN(number) ? Double.NaN : number);
    }

    /** Returns a value of which the bits in a mask may be anything. */
    public Value freeIn(Value value, Value mask) {
        if (terms == null) {
            return value.undefinedIn(mask.bits());
        }
        return mask.isFalse()
                ? value
                : value.and(mask.not())
                        .or(terms.choice(value.width()).and(mask))
                        .poisonIf(value.isPoison());
    }

    /** Returns a value whose sign may be either under a condition. */
    public Value eitherSignIf(Value condition, Value value) {
        return condition.isFalse() ? value : value.with(value.width() - 1, freeIn(value.sign(), condition));
    }

    private Value isFlushed(Value value) {
        Value flushes = flushing(value.width()).inputs;
        return flushes.isFalse() ? flushes : flushes.and(bitsOf(value).isDenormal());
    }

    FloatBits operand(Value value) {
        FloatBits bits = bitsOf(value);
        Value flushed = isFlushed(value);
        if (flushed.isFalse()) {
            return bits;
        }
        flushed = terms != null && certainty == Certainty.NONE ? flushed.and(terms.flushes()) : flushed;
        return bitsOf(flushed.select(bits.zero(), bits.bits()));
    }

    public Value compute(int width, Formula formula, Value... operands) {
        Value ordinary = terms == null ? ordinary(width, formula, operands) : null;
        if (ordinary != null) {
            return ordinary;
        }
        if (terms == null) {
            return computeFully(width, formula, operands);
        }
        Value[] plain = Stream.of(operands).map(Value::withoutPoison).toArray(Value[]::new);
        List<Value> values = new ArrayList<>(List.of(plain));
        values.addAll(List.of(single.inputs, single.outputs, others.inputs, others.outputs));
        return after(
                terms.step(List.of(width, formula, certainty, half), values, () -> computeFully(width, formula, plain)),
                operands);
    }

    private Value computeFully(int width, Formula formula, Value[] operands) {
        List<FloatBits> read = new ArrayList<>(operands.length);
        for (Value operand : operands) {
            read.add(operand(operand));
        }
        Value exact = exactly(width, formula, read);
        for (Value operand : operands) {
            if (formula instanceof Ieee && isSurelyNaN(operand)) {
                // It is a NaN whatever bits of the others are undefined.
                return Arrays.stream(operands).map(Value::isPoison).reduce(finished(exact, operand), Value::poisonIf);
            }
        }
        return finished(exact, operands);
    }

    private Value exactly(int width, Formula formula, List<FloatBits> operands) {
        if (formula == Ieee.CONVERT && operands.get(0).format() == format(width)) {
            return operands.get(0).bits();
        }
        if (terms != null
                && !(formula instanceof Ieee
                        && operands.stream().allMatch(operand -> operand.bits().isConcrete()))) {
            return terms.compute(format(width), formula, operands);
        }
        double[] numbers = new double[operands.size()];
        Arrays.setAll(numbers, index -> operands.get(index).number());
        return rounded(width, formula, numbers);
    }

    private Value rounded(int width, Formula formula, double[] numbers) {
        return constant(
                width,
                formula == Ieee.FUSE && width < Long.SIZE
                        ? sumRoundedToOdd(numbers[0] * numbers[1], numbers[2])
                        : formula.of(numbers));
    }

    /** Returns a result in which no mode, NaN or unreliable bit has a part, or null. Nearly all are such. */
    private @Nullable Value ordinary(int width, Formula formula, Value[] operands) {
        double[] numbers = new double[operands.length];
        for (int index = 0; index < operands.length; index++) {
            Value operand = operands[index];
            FloatFormat format = format(operand.width());
            if (!operand.isReliable() || !FloatBits.isOrdinary(format, operand.asLong())) {
                return null;
            }
            numbers[index] = FloatBits.number(format, operand.asLong());
        }
        Value result = rounded(width, formula, numbers);
        return FloatBits.isOrdinary(format(width), result.asLong()) && !mayVanishAsFloat(result) ? result : null;
    }

    /** The least normal bf16 may be rounded up from a float that is a denormal, and is flushed before that. */
    private boolean mayVanishAsFloat(Value result) {
        return terms == null
                && format(result.width()) == FloatFormat.BFLOAT
                && abs(result).asLong() == 1L << FloatFormat.BFLOAT.fractionBits();
    }

    /** Adds to an exact result what is left open, and what the mode and unreliable operands do to it. */
    Value finished(Value exact, Value... operands) {
        return finishedQuietIf(Value.of(certainty == Certainty.BOTH), exact, operands);
    }

    Value finishedQuietIf(Value quiets, Value exact, Value... operands) {
        FloatBits bits = bitsOf(exact);
        Value result = exact;
        Value flushes = flushing(exact.width()).outputs;
        flushes = flushes.isFalse() ? flushes : flushes.and(bits.isDenormal().or(Value.of(mayVanishAsFloat(exact))));
        if (!flushes.isFalse()) {
            result = certainty == Certainty.BOTH
                    ? flushes.select(bits.zero(), exact)
                    : terms == null
                            ? bits.zero().undefinedIn(abs(exact).bits())
                            : flushes.and(terms.flushes()).select(bits.zero(), exact);
        }
        Value isNaN = bits.isNaN();
        return after(
                isNaN.isFalse() ? result : isNaN.select(anyNaN(bits.format(), quiets, operands), result), operands);
    }

    private Value anyNaN(FloatFormat format, Value quiets, Value... operands) {
        Value quiet = FloatBits.quietNaN(format);
        if (terms == null) {
            return quiet.undefinedIn(quiet.bits().not());
        }
        Value maySignal = terms.mayKeepSignaling() ? anySignaling(operands).and(quiets.not()) : Value.FALSE;
        FloatBits choice = new FloatBits(format, terms.choice(format.size()));
        return maySignal
                .and(choice.isSignaling())
                .select(choice.bits(), choice.bits().or(quiet));
    }

    Value anySignaling(Value... operands) {
        Value any = Value.FALSE;
        for (Value operand : operands) {
            any = any.or(bitsOf(operand).isSignaling());
        }
        return any;
    }

    /** Whether the operand counts as a zero of known sign, whatever its fraction is. */
    private boolean isSurelyZero(Value value) {
        if (certainty == Certainty.NONE || flushing(value.width()).inputs.isFalse()) {
            return false;
        }
        int fraction = format(value.width()).fractionBits();
        Value above = value.extract(fraction, value.width() - fraction);
        return !value.isPoison().isTrue() && above.isReliable() && !abs(above).isTrue();
    }

    /** Whether only a NaN's sign and payload are undefined, on which no result here depends. */
    public boolean isSurelyNaN(Value value) {
        return terms == null
                && !value.isReliable()
                && !value.isPoison().isTrue()
                && bitsOf(Value.of(value.bits().and(value.unreliableBits().not())))
                        .isNaN()
                        .isTrue();
    }

    Value after(Value exact, Value... operands) {
        Value result = exact;
        for (Value operand : operands) {
            if (terms != null) {
                result = result.dependingOn(operand);
            } else if (!isSurelyNaN(operand) && !isSurelyZero(operand)) {
                result = result.dependingOn(operand)
                        .undefinedIf(isFlushed(operand).isTrue());
            }
        }
        return result;
    }

    public Value add(Value a, Value b) {
        return compute(a.width(), Ieee.ADD, a, b);
    }

    public Value mul(Value a, Value b) {
        return compute(a.width(), Ieee.MULTIPLY, a, b);
    }

    public Value fma(Value a, Value b, Value c) {
        return compute(c.width(), Ieee.FUSE, a, b, c);
    }

    public Value convert(int width, Value a) {
        return compute(width, Ieee.CONVERT, a);
    }

    /** Converts to a narrower format, towards zero ({@code DOWN}) or an infinity. */
    public Value narrow(int width, RoundingMode direction, Value a) {
        FloatBits x = operand(a);
        FloatBits nearest = bitsOf(exactly(width, Ieee.CONVERT, List.of(x)));
        Value back = bitsOf(exactly(a.width(), Ieee.CONVERT, List.of(nearest))).magnitude();
        Value sign = x.bits().sign();
        Value outwards =
                direction == RoundingMode.DOWN ? Value.FALSE : direction == RoundingMode.FLOOR ? sign : sign.not();
        Value step = outwards.select(
                back.less(false, x.magnitude()).zext(width),
                x.magnitude().less(false, back).sext(width));
        return finished(x.isNaN().select(nearest.bits(), nearest.bits().add(step)), a);
    }

    /** Multiplies as DirectX 9 does: zero times anything is +0. */
    public Value legacyMul(Value a, Value b) {
        FloatBits x = operand(a);
        FloatBits y = operand(b);
        Value product = exactly(a.width(), Ieee.MULTIPLY, List.of(x, y));
        return finished(x.isZero().or(y.isZero()).select(a.like(0), product), a, b);
    }

    /** Multiplies, rounds, and adds. */
    public Value mad(Value a, Value b, Value c) {
        return add(mul(a, b), c);
    }

    // The product is exact. Rounding the sum to odd keeps the second rounding, to the narrow format, right.
    public static double sumRoundedToOdd(double a, double b) {
        double sum = a + b;
        double shareOfB = sum - a;
        double error = (a - (sum - shareOfB)) + (b - shareOfB);
        return Double.isFinite(sum) ? roundedToOdd(sum, error) : sum;
    }

    static double roundedToOdd(double nearest, double error) {
        boolean isEven = (Double.doubleToRawLongBits(nearest) & 1) == 0;
        return error != 0 && isEven ? Math.nextAfter(nearest, error * Double.POSITIVE_INFINITY) : nearest;
    }

    public Value ldexp(Value a, Value exponent) {
        Value wide = exponent.plain().sext(Math.max(exponent.width(), Short.SIZE));
        Value limited = Integers.median(true, wide, wide.like(-LONGEST_SCALE), wide.like(LONGEST_SCALE))
                .low(Short.SIZE);
        FloatBits x = operand(a);
        Value scaled = terms == null
                ? constant(
                        a.width(), Math.scalb(x.number(), (int) limited.bits().asSigned()))
                : terms.scale(x, limited);
        // No exponent changes a NaN, so not even poison does.
        return terms == null && ((a.isReliable() && x.isNaN().isTrue()) || isSurelyNaN(a))
                ? finished(scaled, a)
                : finished(scaled, a).dependingOn(exponent);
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
        return compute(a.width(), FRACTION, a);
    }

    public Value exponent(Value a, int width) {
        FloatBits x = operand(a);
        int fraction = x.format().fractionBits();
        Value field = x.magnitude().extract(fraction, a.width() - 1 - fraction).zext(Integer.SIZE);
        Value biased = field.isZero()
                .select(
                        Integers.countZeros(true, x.bits().low(fraction), Integer.SIZE)
                                .negate(),
                        field);
        Value exponent = biased.sub(biased.like(x.format().bias() - 1L));
        return after(
                x.isZero()
                        .or(x.isFinite().not())
                        .select(exponent.like(0), exponent)
                        .sext(width),
                a);
    }

    public Value isInClass(Value a, Value classes) {
        return bitsOf(a).isInClass(classes).dependingOn(a);
    }

    public FloatOrder order() {
        return new FloatOrder(this);
    }

    public FloatIntegers integers() {
        return new FloatIntegers(this);
    }
}
