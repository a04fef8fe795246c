package dev.gisel.checks.internal.filecheck;

import java.math.BigInteger;
import java.util.function.BinaryOperator;

/** The arithmetic in a numeric substitution. */
sealed interface Expression {
    /** Throws {@link NoValue} if there is none. */
    BigInteger value(CheckVariables bindings);

    record Constant(BigInteger number) implements Expression {
        @Override
        public BigInteger value(CheckVariables bindings) {
            return number;
        }
    }

    record Reference(Variable variable) implements Expression {
        @Override
        public BigInteger value(CheckVariables bindings) {
            return bindings.number(variable);
        }
    }

    record Operation(BinaryOperator<BigInteger> operator, Expression left, Expression right) implements Expression {
        @Override
        public BigInteger value(CheckVariables bindings) {
            try {
                return operator.apply(left.value(bindings), right.value(bindings));
            } catch (ArithmeticException e) {
                throw new NoValue("the expression divides by zero");
            }
        }
    }
}
