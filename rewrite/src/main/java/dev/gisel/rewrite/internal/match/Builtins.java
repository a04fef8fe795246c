package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.rewrite.internal.tree.Expr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The operators, functions and named values of rule files' expressions. */
public final class Builtins {
    public static final int MAX_BITS = 65_535;

    /** The operators on numbers, with how tightly each binds. */
    public static final Map<String, Integer> LEVELS =
            Map.of("|", 0, "^", 1, "&", 2, "<<", 3, ">>", 3, "+", 4, "-", 4, "*", 5, "/", 5, "%", 5);

    /** A function of one argument. */
    public record Call(Expr.Kind argument, Expr.Kind result) {}

    private static final Call MEASURE = new Call(Expr.Kind.TYPE, Expr.Kind.NUMBER);

    private static final Call RETYPE = new Call(Expr.Kind.TYPE, Expr.Kind.TYPE);
    private static final Call COUNT = new Call(Expr.Kind.NUMBER, Expr.Kind.NUMBER);
    private static final Call TURN = new Call(Expr.Kind.PREDICATE, Expr.Kind.PREDICATE);

    public static final Map<String, Call> FUNCTIONS = Map.ofEntries(
            Map.entry("size", MEASURE),
            Map.entry("count", MEASURE),
            Map.entry("addrspace", MEASURE),
            Map.entry("element", RETYPE),
            Map.entry("any", RETYPE),
            Map.entry("s", new Call(Expr.Kind.NUMBER, Expr.Kind.TYPE)),
            Map.entry("log2", COUNT),
            Map.entry("next_pow2", COUNT),
            Map.entry("is_pow2", new Call(Expr.Kind.NUMBER, Expr.Kind.TRUTH)),
            Map.entry("inverse", TURN),
            Map.entry("swapped", TURN));
    public static final Map<String, Expr> VALUES = Map.of(
            "memory_size",
            Expr.of(Expr.Kind.NUMBER, "memory_size"),
            "memory_align",
            Expr.of(Expr.Kind.NUMBER, "memory_align"),
            "memory_addrspace",
            Expr.of(Expr.Kind.NUMBER, "memory_addrspace"),
            "atomic",
            Expr.of(Expr.Kind.TRUTH, "atomic"),
            "volatile",
            Expr.of(Expr.Kind.TRUTH, "volatile"),
            "llvm",
            Expr.of(Expr.Kind.NUMBER, "llvm"),
            "optimizing",
            Expr.of(Expr.Kind.TRUTH, "optimizing"),
            "legalized",
            Expr.of(Expr.Kind.TRUTH, "legalized"));
    public static final List<String> SHAPES = List.of("scalar", "vector", "pointer");

    private Builtins() {}

    public static Object evaluate(Expr expr, Bindings in) {
        return switch (expr.operator()) {
            case Expr.LITERAL -> expr.atom();
            case Expr.VARIABLE -> Objects.requireNonNull(in.variable((String) expr.atom()));
            case Expr.REGISTER -> Objects.requireNonNull(in.register((String) expr.atom()));
            case Expr.FACT ->
                in.vocabulary().fact((String) expr.atom()).answer().apply(valuesOf(expr, in), in);
            case Expr.LEGAL -> isLegal(expr, in);
            case Expr.AS_LLVM -> !in.root().function().corrects((Correction) expr.atom());
            case "llvm" -> BigInteger.valueOf(in.subtarget.target().release().number());
            case "optimizing" -> in.root().function().isOptimized();
            case "legalized" -> in.isLegalized();
            case "volatile" -> in.query().hasMemory() && in.query().memory().has(MemOperand.VOLATILE);
            case Expr.TYPE_INDEX -> in.query().kindedType((int) expr.atom());
            case Expr.MODE -> in.subtarget.target().hasMode(in.root().function(), (String) expr.atom());
            case Expr.FEATURE -> in.subtarget.has((String) expr.atom());
            case "intrinsic" -> in.query().intrinsic().equals(expr.atom());
            case "memory_size" -> BigInteger.valueOf(in.query().memory().type().size());
            case "memory_align" -> BigInteger.valueOf(in.query().memory().align());
            case "memory_addrspace" -> BigInteger.valueOf(in.query().memory().addressSpace());
            case "atomic" -> in.query().hasMemory() && in.query().memory().isAtomic();
            case "in" -> isMember(expr, in);
            case "and" -> expr.operand(0).truth(in) && expr.operand(1).truth(in);
            case "or" -> expr.operand(0).truth(in) || expr.operand(1).truth(in);
            case "not" -> !expr.operand(0).truth(in);
            case "=" -> isSame(expr.operand(0).value(in), expr.operand(1).value(in), in);
            case "!=" -> !isSame(expr.operand(0).value(in), expr.operand(1).value(in), in);
            default ->
                expr.operands().size() == 1
                        ? apply(expr.operator(), expr.operand(0), in)
                        : apply(expr.operator(), expr.operand(0), expr.operand(1), in);
        };
    }

    private static boolean isMember(Expr expr, Bindings in) {
        Object value = expr.operand(0).value(in);
        for (int index = 1; index < expr.operands().size(); index++) {
            if (isSame(expr.operand(index).value(in), value, in)) {
                return true;
            }
        }
        return false;
    }

    private static List<Object> valuesOf(Expr expr, Bindings in) {
        if (expr.operands().size() == 1) {
            return List.of(expr.operand(0).value(in));
        }
        List<Object> values = new ArrayList<>(expr.operands().size());
        for (Expr operand : expr.operands()) {
            values.add(operand.value(in));
        }
        return values;
    }

    private static boolean isLegal(Expr expr, Bindings in) {
        LLT[] types = new LLT[expr.operands().size()];
        Arrays.setAll(types, index -> expr.operand(index).type(in).plain());
        return !(expr.atom() instanceof Generic opcode) || Legality.holds(Query.of(opcode, types), in);
    }

    /** Types are the same if their shapes are and their kinds agree. */
    static boolean isSame(Object left, Object right, Bindings in) {
        if (!(left instanceof LLT first && right instanceof LLT second)) {
            return left.equals(right);
        }
        if (first == second || first.plain() != second.plain()) {
            return first == second;
        }
        boolean bfloatDiffers = (first.kind() == LLT.Kind.BFLOAT) != (second.kind() == LLT.Kind.BFLOAT);
        return !(bfloatDiffers && in.tellsBfloatApart)
                && (Kinds.agree(first, second)
                        || !in.subtarget.target().release().hasKinds());
    }

    private static Object apply(String operator, Expr argument, Bindings in) {
        return switch (operator) {
            case "scalar" -> argument.type(in).isScalar();
            case "vector" -> argument.type(in).isVector();
            case "pointer" -> argument.type(in).isPointer();
            case "size" -> BigInteger.valueOf(argument.type(in).size());
            case "count" -> BigInteger.valueOf(argument.type(in).count());
            case "addrspace" -> BigInteger.valueOf(argument.type(in).addressSpace());
            case "any" -> Types.any(argument.type(in));
            case "element" -> argument.type(in).element();
            case "s" -> LLT.scalar(argument.between(in, 1, MAX_BITS));
            case "log2" -> BigInteger.valueOf(argument.number(in).bitLength() - 1L);
            case "next_pow2" ->
                BigInteger.valueOf(Math.max(1, Integer.highestOneBit(2 * argument.between(in, 0, MAX_BITS) - 1)));
            case "is_pow2" -> {
                BigInteger number = argument.number(in);
                yield number.signum() > 0 && number.bitCount() == 1;
            }
            case "inverse" -> ((Comparison) argument.value(in)).inverse();
            case "swapped" -> ((Comparison) argument.value(in)).swapped();
            case Expr.NEGATE -> argument.number(in).negate();
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static Object apply(String operator, Expr left, Expr right, Bindings in) {
        return switch (operator) {
            case "<" -> left.number(in).compareTo(right.number(in)) < 0;
            case "<=" -> left.number(in).compareTo(right.number(in)) <= 0;
            case ">" -> left.number(in).compareTo(right.number(in)) > 0;
            case ">=" -> left.number(in).compareTo(right.number(in)) >= 0;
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
                    case "^" -> first.xor(right.number(in));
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

    public static boolean isEquality(String operator) {
        return operator.startsWith("=") || operator.equals("!=");
    }
}
