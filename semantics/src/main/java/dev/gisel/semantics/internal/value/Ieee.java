package dev.gisel.semantics.internal.value;

import java.util.function.ToDoubleFunction;

/** The operations that IEEE 754 rounds correctly, and that a solver therefore knows. */
public enum Ieee implements Floats.Formula {
    ADD(x -> x[0] + x[1]),
    MULTIPLY(x -> x[0] * x[1]),
    DIVIDE(x -> x[0] / x[1]),
    /** In doubles, this is right only for doubles. */
    FUSE(x -> Math.fma(x[0], x[1], x[2])),
    ROOT(x -> Math.sqrt(x[0])),
    CONVERT(x -> x[0]),
    FLOOR(x -> Math.floor(x[0])),
    CEILING(x -> Math.ceil(x[0])),
    TRUNCATE(x -> Floats.truncate(x[0])),
    ROUND_AWAY(x -> roundHalfAway(x[0])),
    ROUND_EVEN(x -> Math.rint(x[0]));

    @SuppressWarnings("ImmutableEnumChecker")
    private final ToDoubleFunction<double[]> inDoubles;

    Ieee(ToDoubleFunction<double[]> inDoubles) {
        this.inDoubles = inDoubles;
    }

    private static double roundHalfAway(double number) {
        double whole = Floats.truncate(number);
        return Math.abs(number - whole) >= 0.5 ? whole + Math.signum(number) : whole;
    }

    @Override
    public double of(double[] operands) {
        return inDoubles.applyAsDouble(operands);
    }
}
