package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.LLT;
import dev.gisel.legalizer.internal.rule.Refusal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.function.Function;

/**
 * An expression of a rule file. Evaluating one that has no value, such as a division by zero, is a {@link Refusal}.
 *
 * @param variable the name, if the expression is nothing but a variable, and else empty
 */
record Expr(Kind kind, String variable, Function<Bindings, Object> evaluator) {
    enum Kind {
        NUMBER("a number"),
        TYPE("a type"),
        TRUTH("a condition");

        final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    static Expr of(Kind kind, Function<Bindings, Object> evaluator) {
        return new Expr(kind, "", evaluator);
    }

    static Expr variable(Kind kind, String name) {
        return new Expr(kind, name, bindings -> Objects.requireNonNull(bindings.variables.get(name)));
    }

    Object value(Bindings bindings) {
        return evaluator.apply(bindings);
    }

    BigInteger number(Bindings bindings) {
        return (BigInteger) value(bindings);
    }

    /** Returns a number that must lie in a range. */
    int between(Bindings bindings, int least, int most) {
        BigInteger number = number(bindings);
        Refusal.unless(
                number.bitLength() < Integer.SIZE && number.intValue() >= least && number.intValue() <= most,
                "it needs a number from " + least + " to " + most + " and has " + number);
        return number.intValue();
    }

    LLT type(Bindings bindings) {
        return (LLT) value(bindings);
    }

    boolean truth(Bindings bindings) {
        return (Boolean) value(bindings);
    }

    /** A condition with a part that has no value does not hold. */
    boolean holds(Bindings bindings) {
        try {
            return truth(bindings);
        } catch (Refusal noValue) {
            return false;
        }
    }
}
