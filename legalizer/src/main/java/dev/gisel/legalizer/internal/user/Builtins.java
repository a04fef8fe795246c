package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.legalizer.internal.rule.Refusal;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** The operators, functions and named values of rule files' expressions. */
final class Builtins {
    static final int MAX_BITS = 65_535;

    /** From the loosest to the tightest. */
    static final List<List<String>> OPERATORS =
            List.of(List.of("|"), List.of("&"), List.of("<<", ">>"), List.of("+", "-"), List.of("*", "/", "%"));

    /** A function of one argument. */
    record Call(Expr.Kind argument, Expr.Kind result, BiFunction<Expr, Bindings, Object> body) {}

    static final Map<String, Call> FUNCTIONS = Map.of(
            "size", measure(LLT::size),
            "count", measure(LLT::count),
            "addrspace", measure(LLT::addressSpace),
            "element",
                    new Call(
                            Expr.Kind.TYPE,
                            Expr.Kind.TYPE,
                            (type, in) -> type.type(in).element()),
            "s", new Call(Expr.Kind.NUMBER, Expr.Kind.TYPE, (bits, in) -> LLT.scalar(bits.between(in, 1, MAX_BITS))),
            "log2",
                    new Call(
                            Expr.Kind.NUMBER,
                            Expr.Kind.NUMBER,
                            (n, in) -> BigInteger.valueOf(n.number(in).bitLength() - 1L)),
            "next_pow2",
                    new Call(
                            Expr.Kind.NUMBER,
                            Expr.Kind.NUMBER,
                            (n, in) -> BigInteger.valueOf(TypeMath.ceilPow2(n.between(in, 0, MAX_BITS)))),
            "is_pow2",
                    new Call(
                            Expr.Kind.NUMBER,
                            Expr.Kind.TRUTH,
                            (n, in) -> n.number(in).signum() > 0 && n.number(in).bitCount() == 1));

    static final Map<String, Expr> VALUES = Map.of(
            "memory_size", ofMemory(access -> access.type().size()),
            "memory_align", ofMemory(MemOperand::align),
            "memory_addrspace", ofMemory(MemOperand::addressSpace),
            "atomic",
                    Expr.of(
                            Expr.Kind.TRUTH,
                            in -> in.query.hasMemory() && in.query.memory().isAtomic()));

    static final Map<String, Predicate<LLT>> SHAPES =
            Map.of("scalar", LLT::isScalar, "vector", LLT::isVector, "pointer", LLT::isPointer);

    private Builtins() {}

    private static Call measure(ToIntFunction<LLT> measure) {
        return new Call(
                Expr.Kind.TYPE, Expr.Kind.NUMBER, (type, in) -> BigInteger.valueOf(measure.applyAsInt(type.type(in))));
    }

    private static Expr ofMemory(ToLongFunction<MemOperand> measure) {
        return Expr.of(Expr.Kind.NUMBER, in -> BigInteger.valueOf(measure.applyAsLong(in.query.memory())));
    }

    static BigInteger calculate(String operator, Expr left, Expr right, Bindings in) {
        BigInteger first = left.number(in);
        BigInteger result =
                switch (operator) {
                    case "|" -> first.or(right.number(in));
                    case "&" -> first.and(right.number(in));
                    case "<<" -> first.shiftLeft(right.between(in, 0, MAX_BITS));
                    case ">>" -> first.shiftRight(right.between(in, 0, MAX_BITS));
                    case "+" -> first.add(right.number(in));
                    case "-" -> first.subtract(right.number(in));
                    case "*" -> first.multiply(right.number(in));
                    default -> {
                        BigInteger divisor = right.number(in);
                        Refusal.unless(divisor.signum() != 0, "it divides by zero");
                        yield operator.equals("/") ? first.divide(divisor) : first.remainder(divisor);
                    }
                };
        Refusal.unless(result.bitLength() <= MAX_BITS + 1, "a number grows past " + MAX_BITS + " bits");
        return result;
    }

    static boolean isEquality(String operator) {
        return operator.startsWith("=") || operator.equals("!=");
    }

    static boolean compare(String operator, Object left, Object right) {
        if (isEquality(operator)) {
            return left.equals(right) == operator.startsWith("=");
        }
        int order = ((BigInteger) left).compareTo((BigInteger) right);
        return order == 0 ? operator.endsWith("=") : (order < 0) == operator.startsWith("<");
    }
}
