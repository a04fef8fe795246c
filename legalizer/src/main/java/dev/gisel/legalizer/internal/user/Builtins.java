package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.LLT;
import dev.gisel.legalizer.internal.rule.Refusal;
import dev.gisel.legalizer.internal.rule.TypeMath;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The operators, functions and named values of rule files' expressions. */
public final class Builtins {
    public static final int MAX_BITS = 65_535;

    /** From the loosest to the tightest. */
    static final List<List<String>> OPERATORS =
            List.of(List.of("|"), List.of("&"), List.of("<<", ">>"), List.of("+", "-"), List.of("*", "/", "%"));

    /** A function of one argument. */
    record Call(Expr.Kind argument, Expr.Kind result) {}

    private static final Call MEASURE = new Call(Expr.Kind.TYPE, Expr.Kind.NUMBER);

    static final Map<String, Call> FUNCTIONS = Map.of(
            "size", MEASURE,
            "count", MEASURE,
            "addrspace", MEASURE,
            "element", new Call(Expr.Kind.TYPE, Expr.Kind.TYPE),
            "s", new Call(Expr.Kind.NUMBER, Expr.Kind.TYPE),
            "log2", new Call(Expr.Kind.NUMBER, Expr.Kind.NUMBER),
            "next_pow2", new Call(Expr.Kind.NUMBER, Expr.Kind.NUMBER),
            "is_pow2", new Call(Expr.Kind.NUMBER, Expr.Kind.TRUTH));

    static final Map<String, Expr> VALUES = Map.of(
            "memory_size", Expr.of(Expr.Kind.NUMBER, "memory_size"),
            "memory_align", Expr.of(Expr.Kind.NUMBER, "memory_align"),
            "memory_addrspace", Expr.of(Expr.Kind.NUMBER, "memory_addrspace"),
            "atomic", Expr.of(Expr.Kind.TRUTH, "atomic"));

    static final List<String> SHAPES = List.of("scalar", "vector", "pointer");

    private Builtins() {}

    static Object evaluate(Expr expr, Bindings in) {
        return switch (expr.operator()) {
            case Expr.LITERAL -> expr.atom();
            case Expr.VARIABLE -> Objects.requireNonNull(in.variables.get(expr.variable()));
            case Expr.TYPE_INDEX -> in.query.type((int) expr.atom());
            case Expr.FEATURE -> in.subtarget.has((String) expr.atom());
            case "intrinsic" -> in.query.intrinsic().equals(expr.atom());
            case "memory_size" -> BigInteger.valueOf(in.query.memory().type().size());
            case "memory_align" -> BigInteger.valueOf(in.query.memory().align());
            case "memory_addrspace" -> BigInteger.valueOf(in.query.memory().addressSpace());
            case "atomic" -> in.query.hasMemory() && in.query.memory().isAtomic();
            case "in" -> {
                Object value = expr.operand(0).value(in);
                yield expr.operands().stream()
                        .skip(1)
                        .anyMatch(member -> member.value(in).equals(value));
            }
            default ->
                expr.operands().size() == 1
                        ? apply(expr.operator(), expr.operand(0), in)
                        : apply(expr.operator(), expr.operand(0), expr.operand(1), in);
        };
    }

    private static Object apply(String operator, Expr argument, Bindings in) {
        return switch (operator) {
            case "not" -> !argument.truth(in);
            case "scalar" -> argument.type(in).isScalar();
            case "vector" -> argument.type(in).isVector();
            case "pointer" -> argument.type(in).isPointer();
            case "size" -> BigInteger.valueOf(argument.type(in).size());
            case "count" -> BigInteger.valueOf(argument.type(in).count());
            case "addrspace" -> BigInteger.valueOf(argument.type(in).addressSpace());
            case "element" -> argument.type(in).element();
            case "s" -> LLT.scalar(argument.between(in, 1, MAX_BITS));
            case "log2" -> BigInteger.valueOf(argument.number(in).bitLength() - 1L);
            case "next_pow2" -> BigInteger.valueOf(TypeMath.ceilPow2(argument.between(in, 0, MAX_BITS)));
            case "is_pow2" -> {
                BigInteger number = argument.number(in);
                yield number.signum() > 0 && number.bitCount() == 1;
            }
            case Expr.NEGATE -> argument.number(in).negate();
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static Object apply(String operator, Expr left, Expr right, Bindings in) {
        return switch (operator) {
            case "and" -> left.truth(in) && right.truth(in);
            case "or" -> left.truth(in) || right.truth(in);
            case "=", "!=", "<", "<=", ">", ">=" -> compare(operator, left.value(in), right.value(in));
            case Expr.VECTOR_OF -> {
                LLT element = right.type(in).element();
                yield element.withCount(left.between(in, 1, MAX_BITS / Math.max(1, element.size())));
            }
            default -> calculate(operator, left, right, in);
        };
    }

    private static BigInteger calculate(String operator, Expr left, Expr right, Bindings in) {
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

    private static boolean compare(String operator, Object left, Object right) {
        if (isEquality(operator)) {
            return left.equals(right) == operator.startsWith("=");
        }
        int order = ((BigInteger) left).compareTo((BigInteger) right);
        return order == 0 ? operator.endsWith("=") : (order < 0) == operator.startsWith("<");
    }
}
