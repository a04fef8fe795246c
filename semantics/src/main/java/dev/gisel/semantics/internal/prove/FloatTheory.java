package dev.gisel.semantics.internal.prove;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecSort;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.FPExpr;
import com.microsoft.z3.FPRMExpr;
import com.microsoft.z3.FPSort;
import com.microsoft.z3.FuncDecl;
import com.microsoft.z3.Sort;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.semantics.internal.value.FloatBits;
import dev.gisel.semantics.internal.value.FloatTerms;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Ieee;
import dev.gisel.semantics.internal.value.Undecided;
import dev.gisel.semantics.internal.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Floating-point operations as Z3's terms. Each starts as the call of a function on bits. That is then read loosely, as
 * any function with the operation's symmetries, or exactly, by Z3's theory of floats.
 */
final class FloatTheory {
    /** Any float times any of these powers of two is exact with this many bits of exponent. */
    private static final int WIDE_EXPONENT = 16;

    private enum Special {
        FROM_SIGNED,
        FROM_UNSIGNED,
        SCALE
    }

    /** @param what a {@link Floats.Formula} or a {@link Special} */
    private record Operation(Object what, FloatFormat result, List<FloatFormat> formats, List<Integer> widths) {}

    private final Context z3;
    private final Map<Operation, FuncDecl<BitVecSort>> functions = new HashMap<>();
    private final Map<Integer, Operation> operations = new HashMap<>();

    FloatTheory(Context z3) {
        this.z3 = z3;
    }

    /**
     * Returns the terms of one run, whose choices come from a supplier.
     *
     * @param steps where the replacement notes its steps and the original finds them; null if the two go their own ways
     */
    FloatTerms terms(IntFunction<Value> choices, boolean isOriginal, @Nullable Map<Object, Value> steps) {
        return new FloatTerms() {
            private @Nullable Value flushes;

            @Override
            public Value flushes() {
                if (flushes == null) {
                    flushes = choice(1);
                }
                return flushes;
            }

            @Override
            public void advance() {
                flushes = null;
            }

            @Override
            public Value choice(int width) {
                return choices.apply(width);
            }

            @Override
            public boolean mayKeepSignaling() {
                return isOriginal;
            }

            @Override
            public Value takes(Value result) {
                return steps == null || !isOriginal
                        ? choice(1)
                        : Value.of(steps.values().stream()
                                .anyMatch(known -> expr(known).equals(expr(result))));
            }

            @Override
            public Value step(List<Object> kind, List<Value> values, Supplier<Value> result) {
                if (steps == null) {
                    return result.get();
                }
                Object key = List.of(
                        kind,
                        values.stream().map(value -> expr(value).simplify()).toList());
                Value known = isOriginal ? steps.get(key) : null;
                Value value = known == null ? result.get() : known;
                if (!isOriginal) {
                    steps.putIfAbsent(key, value);
                }
                return value;
            }

            @Override
            public Value compute(FloatFormat result, Floats.Formula formula, List<FloatBits> operands) {
                return call(
                        formula,
                        result,
                        operands.stream().map(FloatBits::format).toList(),
                        operands.stream().map(FloatBits::bits).toList());
            }

            @Override
            public Value fromInteger(FloatFormat result, boolean signed, Value integer) {
                return call(signed ? Special.FROM_SIGNED : Special.FROM_UNSIGNED, result, List.of(), List.of(integer));
            }

            @Override
            public Value scale(FloatBits number, Value exponent) {
                return call(Special.SCALE, number.format(), List.of(number.format()), List.of(number.bits(), exponent));
            }
        };
    }

    private Value call(Object what, FloatFormat result, List<FloatFormat> formats, List<Value> operands) {
        return call(
                new Operation(
                        what,
                        result,
                        formats,
                        operands.stream().map(Value::width).toList()),
                operands);
    }

    private Value call(Operation operation, List<Value> operands) {
        List<Term> arguments =
                operands.stream().map(operand -> Term.of(z3, operand.word())).toList();
        Supplier<BitVecExpr> maker = () -> (BitVecExpr) functions
                .computeIfAbsent(operation, this::declare)
                .apply(arguments.stream().map(Term::expr).toArray(Expr<?>[]::new));
        return Value.of(new Term(z3, operation.result.size(), new Term.Call(operation, arguments, maker)));
    }

    private FuncDecl<BitVecSort> declare(Operation operation) {
        FuncDecl<BitVecSort> made = z3.mkFreshFuncDecl(
                "float",
                operation.widths.stream().map(z3::mkBitVecSort).toArray(Sort[]::new),
                z3.mkBitVecSort(operation.result.size()));
        operations.put(made.getId(), operation);
        return made;
    }

    private BitVecExpr expr(Value value) {
        return Term.of(z3, value.word()).expr();
    }

    /** Whether a call's two arguments may change places. */
    static boolean commutes(Object what) {
        return what instanceof Operation operation && (operation.what == Ieee.ADD || operation.what == Ieee.MULTIPLY);
    }

    boolean declares(FuncDecl<?> function) {
        return operations.containsKey(function.getId());
    }

    private Operation operationOf(FuncDecl<?> function) {
        return Objects.requireNonNull(operations.get(function.getId()));
    }

    private List<Value> values(Operation operation, Expr<?>[] arguments) {
        return IntStream.range(0, arguments.length)
                .mapToObj(index -> Value.of(new Term(z3, (BitVecExpr) arguments[index], operation.widths.get(index))))
                .toList();
    }

    /** Returns a call in a form that signs and the order of operands do not change. It is the same but for a NaN's bits. */
    BitVecExpr loosely(FuncDecl<?> function, Expr<?>[] arguments) {
        Operation operation = operationOf(function);
        List<Value> x = values(operation, arguments);
        Value a = x.get(0);
        if (!(operation.what instanceof Ieee ieee)) {
            return expr(call(operation, x));
        }
        return expr(
                switch (ieee) {
                    case ADD -> sum(operation, a, x.get(1));
                    case MULTIPLY ->
                        signed(eitherWay(operation, x), a.sign().xor(x.get(1).sign()));
                    case DIVIDE ->
                        signed(
                                call(operation, List.of(Floats.abs(a), Floats.abs(x.get(1)))),
                                a.sign().xor(x.get(1).sign()));
                    case FUSE -> fused(operation, a, x.get(1), x.get(2));
                    case CONVERT, TRUNCATE, ROUND_AWAY, ROUND_EVEN ->
                        signed(call(operation, List.of(Floats.abs(a))), a.sign());
                    case ROOT, FLOOR, CEILING -> call(operation, x);
                });
    }

    private static Value signed(Value number, Value sign) {
        return number.with(number.width() - 1, sign);
    }

    /** Calls with the magnitudes of the first two operands in both orders, which gives the same twice. */
    private Value eitherWay(Operation operation, List<Value> operands) {
        List<Value> one = new ArrayList<>(operands);
        one.set(0, Floats.abs(one.get(0)));
        one.set(1, Floats.abs(one.get(1)));
        List<Value> other = new ArrayList<>(one);
        Collections.swap(other, 0, 1);
        return call(operation, one).or(call(operation, other));
    }

    private Value sum(Operation operation, Value a, Value b) {
        Value isSwapped = Floats.abs(a).less(false, Floats.abs(b));
        FloatBits large = new FloatBits(operation.result, isSwapped.select(b, a));
        FloatBits small = new FloatBits(operation.result, isSwapped.select(a, b));
        Value subtracts = a.sign().xor(b.sign());
        Value sum = call(operation, List.of(Floats.abs(large.bits()), signed(small.bits(), subtracts)));
        return subtracts
                .and(large.magnitude().eq(small.magnitude()))
                .select(
                        large.isFinite().select(a.like(0), FloatBits.quietNaN(operation.result)),
                        small.isZero()
                                .or(large.isFinite().not())
                                .select(large.bits(), signed(sum, large.bits().sign())));
    }

    /** Negating both terms negates the sum, unless they cancel. */
    private Value fused(Operation operation, Value a, Value b, Value c) {
        Value sign = a.sign().xor(b.sign());
        Value sum = eitherWay(operation, List.of(a, b, signed(c, c.sign().xor(sign))));
        Value negative = call(operation, List.of(Floats.negate(Floats.abs(a)), Floats.abs(b), c))
                .or(call(operation, List.of(Floats.negate(Floats.abs(b)), Floats.abs(a), c)));
        return signed(
                sum,
                sign.select(
                        Floats.abs(sum)
                                .isZero()
                                .select(negative.sign(), sum.sign().not()),
                        sum.sign()));
    }

    /**
     * Returns what a call is.
     *
     * @throws Undecided for an operation that the theory lacks
     */
    BitVecExpr exactly(FuncDecl<?> function, Expr<?>[] arguments) {
        Operation operation = operationOf(function);
        FPSort sort = sortOf(operation.result);
        FPRMExpr nearest = z3.mkFPRoundNearestTiesToEven();
        List<FPExpr> x = IntStream.range(0, operation.formats.size())
                .mapToObj(index -> z3.mkFPToFP((BitVecExpr) arguments[index], sortOf(operation.formats.get(index))))
                .toList();
        FPExpr result;
        if (operation.what instanceof Ieee ieee) {
            result = switch (ieee) {
                case ADD -> z3.mkFPAdd(nearest, x.get(0), x.get(1));
                case MULTIPLY -> z3.mkFPMul(nearest, x.get(0), x.get(1));
                case DIVIDE -> z3.mkFPDiv(nearest, x.get(0), x.get(1));
                case FUSE -> z3.mkFPFMA(nearest, x.get(0), x.get(1), x.get(2));
                case ROOT -> z3.mkFPSqrt(nearest, x.get(0));
                case CONVERT -> z3.mkFPToFP(nearest, x.get(0), sort);
                case FLOOR -> z3.mkFPRoundToIntegral(z3.mkFPRoundTowardNegative(), x.get(0));
                case CEILING -> z3.mkFPRoundToIntegral(z3.mkFPRoundTowardPositive(), x.get(0));
                case TRUNCATE -> z3.mkFPRoundToIntegral(z3.mkFPRoundTowardZero(), x.get(0));
                case ROUND_AWAY -> z3.mkFPRoundToIntegral(z3.mkFPRoundNearestTiesToAway(), x.get(0));
                case ROUND_EVEN -> z3.mkFPRoundToIntegral(nearest, x.get(0));
            };
        } else if (operation.what == Special.SCALE) {
            result = z3.mkFPToFP(nearest, scaled(x.get(0), operation, arguments), sort);
        } else if (operation.what instanceof Special special) {
            // Z3 cannot convert an integer of one bit.
            boolean signed = special == Special.FROM_SIGNED;
            Value integer = values(operation, arguments).get(0);
            result = z3.mkFPToFP(nearest, expr(integer.resize(signed, integer.width() + 2)), sort, signed);
        } else {
            throw new Undecided("it depends on the value of a function that the solver does not know");
        }
        return (BitVecExpr)
                z3.mkITE(z3.mkFPIsNaN(result), expr(FloatBits.quietNaN(operation.result)), z3.mkFPToIEEEBV(result));
    }

    private FPExpr scaled(FPExpr number, Operation operation, Expr<?>[] arguments) {
        int fraction = operation.result.fractionBits();
        FPSort wide = z3.mkFPSort(WIDE_EXPONENT, fraction + 1);
        Value exponent = values(operation, arguments).get(1);
        Value power =
                Value.join(List.of(Value.of(fraction, 0), exponent.add(exponent.like(Short.MAX_VALUE)), Value.FALSE));
        FPRMExpr nearest = z3.mkFPRoundNearestTiesToEven();
        return z3.mkFPMul(nearest, z3.mkFPToFP(nearest, number, wide), z3.mkFPToFP(expr(power), wide));
    }

    private FPSort sortOf(FloatFormat format) {
        return z3.mkFPSort(format.size() - 1 - format.fractionBits(), format.fractionBits() + 1);
    }
}
