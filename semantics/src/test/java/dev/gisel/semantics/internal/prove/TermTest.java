package dev.gisel.semantics.internal.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.semantics.internal.value.Value;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Terms mean what concrete bits do, both to the diagrams and to Z3. */
class TermTest {
    private static final int WIDTH = 4;
    private static final List<BinaryOperator<Value>> OPERATIONS = List.of(
            Value::add,
            Value::sub,
            Value::mul,
            Value::udiv,
            Value::sdiv,
            Value::urem,
            Value::srem,
            Value::and,
            Value::or,
            Value::xor,
            Value::shl,
            Value::lshr,
            Value::ashr,
            (a, b) -> a.eq(b).sext(WIDTH),
            (a, b) -> a.less(true, b).zext(WIDTH),
            (a, b) -> a.less(false, b).select(b, a.not()),
            (a, b) -> a.bit(0).select(a.like(-1), b.sign().sext(WIDTH)),
            (a, b) -> a.below(b).extract(3, WIDTH),
            (a, b) -> a.sext(9).mul(b.zext(9)).low(WIDTH),
            (a, b) -> a.low(2).sext(WIDTH).sdiv(b.low(2).zext(WIDTH)));

    private static Value expression(Random random, int depth, List<Value> leaves) {
        if (depth == 0) {
            return random.nextInt(3) == 0 ? Value.of(WIDTH, random.nextInt(16)) : leaves.get(random.nextInt(2));
        }
        return OPERATIONS
                .get(random.nextInt(OPERATIONS.size()))
                .apply(expression(random, depth - 1, leaves), expression(random, random.nextInt(depth), leaves));
    }

    private static boolean isOdd(int seed, int x, int y) {
        return isOdd(seed, List.of(Value.of(WIDTH, x), Value.of(WIDTH, y))).isTrue();
    }

    private static Value isOdd(int seed, List<Value> leaves) {
        return expression(new Random(seed * 7919L), 1 + seed % 3, leaves).bit(seed % WIDTH);
    }

    @Test
    void eachValueOfARandomExpressionIsTheConcreteOne() {
        Random random = new Random(17);
        try (Solving solving = new Solving(60_000)) {
            List<Value> unknowns = List.of(solving.unknown(WIDTH), solving.unknown(WIDTH));
            for (int seed = 0; seed < 600; seed++) {
                int x = random.nextInt(16);
                int y = random.nextInt(16);
                List<Value> values = List.of(Value.of(WIDTH, x), Value.of(WIDTH, y));
                Value bit = isOdd(seed, unknowns);
                assertThat(solving.simplified(solving.substituted(bit, unknowns, values))
                                .isTrue())
                        .as("Z3, seed %d", seed)
                        .isEqualTo(isOdd(seed, x, y));
                Value there =
                        unknowns.get(0).eq(values.get(0)).and(unknowns.get(1).eq(values.get(1)));
                Value agrees = there.and(bit.eq(Value.of(isOdd(seed, x, y))));
                assertThat(solving.isPlainlyClear(agrees, false, there, List.of(), unknowns))
                        .as("diagrams, seed %d", seed)
                        .isFalse();
            }
        }
    }

    @Test
    void diagramsClearOnlyWhatSomeChoiceAlwaysClears() {
        int cleared = 0;
        try (Solving solving = new Solving(60_000)) {
            List<Value> unknowns = List.of(solving.unknown(WIDTH), solving.unknown(WIDTH));
            for (int seed = 0; seed < 600; seed++) {
                int own = seed;
                if (solving.isPlainlyClear(
                        isOdd(seed, unknowns), false, Value.TRUE, unknowns.subList(1, 2), unknowns)) {
                    assertThat(IntStream.range(0, 16))
                            .as("seed %d", seed)
                            .noneMatch(x -> IntStream.range(0, 16).allMatch(y -> isOdd(own, x, y)));
                    cleared++;
                }
            }
        }
        assertThat(cleared).isBetween(100, 500);
    }
}
