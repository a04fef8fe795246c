package dev.gisel.semantics.internal.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.semantics.internal.value.FloatTerms;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Hex;
import dev.gisel.semantics.internal.value.Ieee;
import dev.gisel.semantics.internal.value.Value;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** Floats are the same in doubles and in Z3's theory, and the loose forms say nothing that is not so. */
class FloatTheoryTest {
    private static final Floats.Flushing KEEPS = new Floats.Flushing(Value.FALSE, Value.FALSE);
    private static final Floats FLOATS =
            new Floats(KEEPS, KEEPS, Value.TRUE, Value.TRUE, Floats.Certainty.NONE, FloatFormat.HALF, null);
    private static final double[] EDGES = {
        0, 1, 0.5, 2.5, 65504, 0x1p-24, 0x1p-140, Double.POSITIVE_INFINITY, Double.NaN
    };

    private final Random random = new Random(3);

    private Value draw(Floats floats, int width) {
        Value size = random.nextBoolean()
                ? floats.constant(width, EDGES[random.nextInt(EDGES.length)])
                : Value.of(width, random.nextLong());
        return random.nextBoolean() ? Floats.negate(size) : size;
    }

    private static List<BiFunction<Floats, List<Value>, Value>> operations(int width) {
        List<BiFunction<Floats, List<Value>, Value>> all = new ArrayList<>();
        for (Ieee formula : Ieee.values()) {
            int count = formula == Ieee.FUSE ? 3 : formula.compareTo(Ieee.FUSE) < 0 ? 2 : 1;
            all.add((floats, x) ->
                    floats.compute(width, formula, x.subList(0, count).toArray(Value[]::new)));
        }
        all.add((floats, x) -> floats.convert(width == 32 ? 16 : 32, x.get(0)));
        all.add((floats, x) -> floats.narrow(16, RoundingMode.FLOOR, x.get(0)));
        all.add((floats, x) -> floats.ldexp(x.get(0), x.get(1).low(9)));
        all.add((floats, x) -> floats.integers().fromInteger(true, x.get(0), 16));
        all.add((floats, x) -> floats.integers().fromInteger(false, x.get(0), 32));
        return all;
    }

    @Test
    void eachOperationIsTheSameInEveryReading() {
        try (Solving solving = new Solving(60_000)) {
            FloatTerms terms = solving.floats().terms(width -> Value.of(width, 0), false, null);
            for (int format = 0; format < 4; format++) {
                int width = format == 3 ? 16 : 16 << format;
                Floats floats = format == 3 ? FLOATS.inBfloat() : FLOATS;
                List<Value> unknowns = List.of(solving.unknown(width), solving.unknown(width), solving.unknown(width));
                for (BiFunction<Floats, List<Value>, Value> operation : operations(width)) {
                    Value term = operation.apply(floats.over(terms), unknowns);
                    Value loose = solving.reading(true).of(term);
                    List<Value> readings = List.of(
                            solving.reading(false).of(term),
                            solving.reading(false).of(loose));
                    for (int trial = 0; trial < 25; trial++) {
                        List<Value> x = List.of(draw(floats, width), draw(floats, width), draw(floats, width));
                        for (Value reading : readings) {
                            assertThat(solving.simplified(solving.substituted(reading, unknowns, x))
                                            .bits())
                                    .as(
                                            "%s in format %d",
                                            x.stream().map(Hex::of).toList(), format)
                                    .isEqualTo(operation.apply(floats, x).bits());
                        }
                    }
                }
            }
        }
    }

    @Test
    void whatIsDoneOnBitsIsWhatJavaDoes() {
        for (int trial = 0; trial < 4000; trial++) {
            Value a = trial % 2 == 0
                    ? draw(FLOATS, 32)
                    : FLOATS.constant(32, Math.scalb(random.nextGaussian(), trial % 40));
            Value b = draw(FLOATS, 32);
            double x = Floats.read(a);
            double y = Floats.read(b);
            assertThat(FLOATS.integers().toInteger(true, true, a, 32).bits().asSigned())
                    .isEqualTo((int) x);
            assertThat(FLOATS.order().compare(Comparison.F_OLT, a, b).isTrue()).isEqualTo(x < y);
            assertThat(FLOATS.order().compare(Comparison.F_UGE, a, b).isTrue()).isNotEqualTo(x < y);
            assertThat(FLOATS.order().minimumOrMaximum(true, a, b).bits())
                    .isEqualTo(FLOATS.constant(32, Math.max(x, y)).bits());
            assertThat(FLOATS.exponent(a, 32).bits().asSigned()).isEqualTo(Floats.exponentOf(x));
        }
    }
}
