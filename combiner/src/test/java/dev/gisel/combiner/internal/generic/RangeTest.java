package dev.gisel.combiner.internal.generic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class RangeTest {
    private static final int WIDTH = 3;

    /** Returns a mask with a bit for each value that passes. */
    private static int members(Predicate<Bits> test) {
        int members = 0;
        for (int value = 0; value < 1 << WIDTH; value++) {
            members |= test.test(Bits.of(WIDTH, value)) ? 1 << value : 0;
        }
        return members;
    }

    private static boolean has(Range range, Bits value) {
        Range.Test test = range.asTest();
        return test.comparison().holds(value.add(test.addend()), test.bound());
    }

    private static int members(Range range) {
        return members(value -> has(range, value));
    }

    private static List<Range> all() {
        List<Range> ranges = new ArrayList<>();
        for (int start = 0; start < 1 << WIDTH; start++) {
            for (int length = 0; length <= 1 << WIDTH; length++) {
                ranges.add(new Range(Bits.of(WIDTH, start), BigInteger.valueOf(length)));
            }
        }
        return ranges;
    }

    @Test
    void aComparisonPassesTheValuesOfItsRange() {
        for (Comparison comparison : Comparison.values()) {
            for (int bound = 0; !comparison.isFloat() && bound < 1 << WIDTH; bound++) {
                Bits bits = Bits.of(WIDTH, bound);

                assertThat(members(Range.passing(comparison, bits)))
                        .isEqualTo(members(value -> comparison.holds(value, bits)));
            }
        }
    }

    @Test
    void twoRangesAreJoinedExactlyOrNotAtAll() {
        int masked = 0;
        for (Range first : all()) {
            for (Range second : all()) {
                int both = members(first) | members(second);
                Range union = first.union(second);
                Bits bit = union == null ? first.bitApartFrom(second) : null;
                if (union != null) {
                    assertThat(members(union)).isEqualTo(both);
                } else if (bit != null) {
                    Range lower = first.start().and(bit).isZero() ? first : second;
                    assertThat(members(value -> has(lower, value.and(bit.not()))))
                            .isEqualTo(both);
                    masked++;
                }
            }
        }
        assertThat(masked).isPositive();
    }
}
