package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Builtins;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.math.BigInteger;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Gives a rule's expressions their values where some variables are unknown. A number is a signed {@link Value} that is
 * wide enough to be exact, and a condition is one bit.
 */
final class Formula {
    /** An unknown amount is followed only so far to the left. */
    static final int LONGEST_SHIFT = 256;

    private static final int WIDEST_PRODUCT = 2048;
    private static final Set<String> ABOUT_THE_INSTRUCTION =
            Set.of("intrinsic", "llvm", "atomic", "volatile", "memory_size", "memory_align", "memory_addrspace");

    /** A type, as three numbers. The address space of what is no pointer is -1. */
    record Type(Value count, Value bits, Value space) {
        static Type of(LLT type) {
            return new Type(number(type.count()), number(type.elementSize()), number(type.addressSpace()));
        }

        Value size() {
            return product(count, bits);
        }
    }

    private final Bindings known;
    private final Map<String, ?> unknown;
    private final Predicate<Expr> isOpaque;
    private final Supplier<Value> guess;
    private Value lacksValue = Value.FALSE;
    private Value shiftsTooFar = Value.FALSE;

    private Formula(Bindings known, Map<String, ?> unknown, Predicate<Expr> isOpaque, Supplier<Value> guess) {
        this.known = known;
        this.unknown = unknown;
        this.isOpaque = isOpaque;
        this.guess = guess;
    }

    /** Each variable is bound, or else has a {@link Value} or a {@link Type} in the map. */
    static Formula exact(Bindings known, Map<String, ?> unknown) {
        return new Formula(known, unknown, part -> false, () -> Value.FALSE);
    }

    /** Guesses the truth of each comparison that needs more than the variables of a shape. */
    static Formula ofShape(Domain domain, Bindings known, Map<String, ?> unknown, Supplier<Value> guess) {
        return new Formula(
                known,
                unknown,
                part -> ABOUT_THE_INSTRUCTION.contains(part.operator())
                        || part.isFact()
                        || (!part.variable().isEmpty() && !domain.variables().containsKey(part.variable())),
                guess);
    }

    /** Tells whether something that was evaluated so far has no value. */
    Value lacksValue() {
        return lacksValue;
    }

    /** Tells whether what was evaluated so far is not exact, because of {@link #LONGEST_SHIFT}. */
    Value shiftsTooFar() {
        return shiftsTooFar;
    }

    /** Returns a number or a condition. Its faults count only where it is reached. */
    Value value(Expr expr, Value reached) {
        return (Value) evaluate(expr, reached);
    }

    private Object evaluate(Expr expr, Value reached) {
        String operator = expr.operator();
        if (operator.equals("and") || operator.equals("or")) {
            Value left = value(expr.operand(0), reached);
            if (left.isReliable() && left.isTrue() == operator.equals("or")) {
                return left;
            }
            return operator.equals("and")
                    ? left.and(value(expr.operand(1), reached.and(left)))
                    : left.or(value(expr.operand(1), reached.and(left.not())));
        }
        if (operator.equals("not")) {
            return value(expr.operand(0), reached).not();
        }
        if (expr.parts().anyMatch(isOpaque)) {
            return guess.get();
        }
        if (expr.parts().noneMatch(part -> unknown.containsKey(part.variable()))) {
            return concrete(expr, reached);
        }
        if (expr.operands().isEmpty()) {
            return Objects.requireNonNull(unknown.get(expr.variable()));
        }
        Object first = evaluate(expr.operand(0), reached);
        if (operator.equals("in")) {
            Value found = Value.FALSE;
            for (Expr member : expr.operands().subList(1, expr.operands().size())) {
                found = found.or(equal(first, evaluate(member, reached.and(found.not()))));
            }
            return found;
        }
        if (expr.operands().size() == 2) {
            return apply(operator, first, evaluate(expr.operand(1), reached), reached);
        }
        return first instanceof Type type ? measure(operator, type) : apply(operator, (Value) first, reached);
    }

    private Object concrete(Expr expr, Value reached) {
        try {
            Object value = expr.value(known);
            return value instanceof LLT type
                    ? Type.of(type)
                    : value instanceof Boolean truth ? Value.of(truth) : number((BigInteger) value);
        } catch (Refusal noValue) {
            need(Value.FALSE, reached);
            return expr.kind() == Expr.Kind.TYPE ? Type.of(LLT.S1) : Value.FALSE;
        }
    }

    private void need(Value condition, Value reached) {
        lacksValue = lacksValue.or(reached.and(condition.not()));
    }

    /** Returns the number, narrowed to the range that it must lie in. */
    private Value between(Value number, int least, int most, Value reached) {
        need(isBetween(number, least, most), reached);
        return number.low(Math.min(number.width(), number(most).width()));
    }

    private static Object measure(String operator, Type type) {
        Value isSingle = equal(type.count, number(1));
        return switch (operator) {
            case "size" -> type.size();
            case "count" -> type.count;
            case "addrspace" -> type.space;
            case "any" -> type;
            case "element" -> new Type(number(1), type.bits, type.space);
            case "scalar" -> isSingle.and(type.space.sign());
            case "pointer" -> isSingle.and(type.space.sign().not());
            case "vector" -> isSingle.not();
            default -> throw Undecided.notModelled("'" + operator + "' of a type");
        };
    }

    private Object apply(String operator, Value number, Value reached) {
        return switch (operator) {
            case Expr.NEGATE -> difference(number(0), number);
            case "s" -> new Type(number(1), between(number, 1, Builtins.MAX_BITS, reached), number(-1));
            case "log2" -> difference(bitLength(number), number(1));
            case "is_pow2" ->
                less(number(0), number)
                        .and(number.and(number.sub(number.like(1))).isZero());
            case "next_pow2" -> {
                Value small = between(number, 0, Builtins.MAX_BITS, reached);
                yield Value.of(Short.SIZE + 2, 1).shl(bitLength(difference(small, number(1))));
            }
            default -> throw Undecided.notModelled("'" + operator + "' of a number");
        };
    }

    private Object apply(String operator, Object left, Object right, Value reached) {
        if (operator.equals("=") || operator.equals("!=")) {
            return operator.equals("=")
                    ? equal(left, right)
                    : equal(left, right).not();
        }
        if (right instanceof Type element) {
            Value count = between((Value) left, 1, Builtins.MAX_BITS, reached);
            Type vector = new Type(count, element.bits, element.space);
            need(isBetween(vector.size(), 0, Builtins.MAX_BITS), reached);
            return vector;
        }
        return calculate(operator, (Value) left, (Value) right, reached);
    }

    private Value calculate(String operator, Value left, Value right, Value reached) {
        int width = Math.max(left.width(), right.width());
        return switch (operator) {
            case "<" -> less(left, right);
            case ">" -> less(right, left);
            case "<=" -> less(right, left).not();
            case ">=" -> less(left, right).not();
            case "|" -> left.sext(width).or(right.sext(width));
            case "^" -> left.sext(width).xor(right.sext(width));
            case "&" -> left.sext(width).and(right.sext(width));
            case "+" -> widened(left, width + 1).add(right.sext(width + 1));
            case "-" -> difference(left, right);
            case "*" -> product(left, right);
            case ">>" -> left.ashr(between(right, 0, Builtins.MAX_BITS, reached));
            case "<<" -> {
                Value amount = between(right, 0, Builtins.MAX_BITS, reached);
                int longest = amount.isConcrete() ? amount.bits().atMost(Builtins.MAX_BITS / 4) : LONGEST_SHIFT;
                shiftsTooFar = shiftsTooFar.or(reached.and(isBetween(right, longest + 1, Builtins.MAX_BITS)));
                yield widened(left, left.width() + longest).shl(amount);
            }
            case "/", "%" -> {
                need(right.isZero().not(), reached);
                Value dividend = widened(left, width + 1);
                yield operator.equals("/")
                        ? dividend.sdiv(right.sext(width + 1))
                        : dividend.srem(right.sext(width + 1));
            }
            default -> throw Undecided.notModelled("the operator '" + operator + "'");
        };
    }

    static Value number(long number) {
        return number(BigInteger.valueOf(number));
    }

    private static Value number(BigInteger number) {
        return Value.of(Bits.of(number.bitLength() + 1, number));
    }

    private static Value widened(Value number, int width) {
        if (width > Builtins.MAX_BITS) {
            throw Undecided.notModelled("an unknown number of " + width + " bits");
        }
        return number.sext(width);
    }

    private static Value difference(Value left, Value right) {
        int width = Math.max(left.width(), right.width()) + 1;
        return widened(left, width).sub(right.sext(width));
    }

    private static Value product(Value left, Value right) {
        int width = left.width() + right.width();
        if (width > WIDEST_PRODUCT) {
            throw Undecided.notModelled("an unknown product of " + width + " bits");
        }
        return left.sext(width).mul(right.sext(width));
    }

    /** Counts as {@link BigInteger#bitLength} does. */
    private static Value bitLength(Value number) {
        Value width = number(number.width());
        return width.sub(Integers.countZeros(true, number.sign().select(number.not(), number), width.width()));
    }

    static Value less(Value left, Value right) {
        int width = Math.max(left.width(), right.width());
        return left.sext(width).less(true, right.sext(width));
    }

    static Value isBetween(Value number, long least, long most) {
        return less(number, number(least)).or(less(number(most), number)).not();
    }

    static Value equal(Object left, Object right) {
        if (left instanceof Type one && right instanceof Type other) {
            return equal(one.count, other.count)
                    .and(equal(one.bits, other.bits))
                    .and(equal(one.space, other.space));
        }
        int width = Math.max(((Value) left).width(), ((Value) right).width());
        return ((Value) left).sext(width).eq(((Value) right).sext(width));
    }
}
