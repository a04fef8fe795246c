package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Comparison;

/** The operations that compare floats, or pick one by its size. */
public record FloatOrder(Floats floats) {
    private static Value extreme(boolean max, FloatBits x, FloatBits y) {
        return (max ? x.precedes(y) : y.precedes(x)).select(y.bits(), x.bits());
    }

    /** Returns the lesser or greater; of a number and a NaN, the number, unless a signaling NaN is to be quieted. */
    public Value minOrMax(boolean max, Value quietsSignaling, Value a, Value b) {
        FloatBits x = floats.operand(a);
        FloatBits y = floats.operand(b);
        Value picked = x.isNaN().select(y.bits(), y.isNaN().select(x.bits(), extreme(max, x, y)));
        return floats.finishedQuietIf(
                quietsSignaling,
                quietsSignaling.and(floats.anySignaling(a, b)).select(FloatBits.quietNaN(x.format()), picked),
                a,
                b);
    }

    /** The same where a signaling NaN may be quieted or passed over, unless a bit makes sure that it is quieted. */
    public Value minOrMax(boolean max, boolean usuallyQuiets, Value surelyQuiets, Value a, Value b) {
        FloatTerms terms = floats.terms();
        return terms == null
                ? minOrMax(max, Value.of(usuallyQuiets), a, b)
                        .undefinedIf(floats.anySignaling(a, b).isTrue() && !surelyQuiets.isTrue())
                : minOrMax(max, surelyQuiets.or(terms.choice(1)), a, b);
    }

    /** Returns the lesser or greater, or a NaN if either is one. */
    public Value minimumOrMaximum(boolean max, Value a, Value b) {
        FloatBits x = floats.operand(a);
        FloatBits y = floats.operand(b);
        return floats.finished(
                x.isNaN().or(y.isNaN()).select(FloatBits.quietNaN(x.format()), extreme(max, x, y)), a, b);
    }

    public Value median(Value a, Value b, Value c) {
        Value ieee = floats.ieee();
        Value least = minOrMax(false, ieee, a, b);
        return floats.bitsOf(a)
                .isNaN()
                .or(floats.bitsOf(b).isNaN())
                .or(floats.bitsOf(c).isNaN())
                .select(
                        minOrMax(false, ieee, least, c),
                        minOrMax(true, ieee, least, minOrMax(false, ieee, minOrMax(true, ieee, a, b), c)));
    }

    /** Clamps to the range from 0 to 1. */
    public Value clamp(Value a) {
        FloatBits x = floats.operand(a);
        Value zero = a.like(0);
        Value number = x.bits().sign().select(zero, extreme(false, x, floats.bitsOf(floats.constant(a.width(), 1))));
        return floats.finishedQuietIf(
                floats.ieee(), x.isNaN().select(floats.clampsNaNToZero().select(zero, x.bits()), number), a);
    }

    public Value compare(Comparison comparison, Value a, Value b) {
        FloatBits x = floats.operand(a);
        FloatBits y = floats.operand(b);
        Value outcomes = Value.of(4, comparison.code());
        Value isEqual = x.bits().eq(y.bits()).or(x.isZero().and(y.isZero()));
        Value ordered = isEqual.select(outcomes.bit(0), x.precedes(y).select(outcomes.bit(2), outcomes.bit(1)));
        return floats.after(x.isNaN().or(y.isNaN()).select(outcomes.bit(3), ordered), a, b);
    }
}
