package dev.gisel.combiner.internal.generic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.Bits;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReciprocalTest {
    private static final int WIDTH = 8;

    @Test
    void itDividesEveryUnsignedByte() {
        for (int divisor = 2; divisor < 256; divisor++) {
            Bits bits = Bits.of(WIDTH, divisor);
            for (int zeros = 0; zeros <= bits.leadingZeros(); zeros++) {
                Reciprocal reciprocal = Reciprocal.unsigned(bits, zeros);
                int by = divisor;

                assertThat(IntStream.range(0, 256 >> zeros).filter(x -> unsigned(x, reciprocal) != x / by))
                        .as("by %d with %d leading zeros", divisor, zeros)
                        .isEmpty();
            }
        }
    }

    private static int unsigned(int x, Reciprocal reciprocal) {
        int high = ((x >> reciprocal.preShift()) * (int) reciprocal.multiplier().asUnsigned()) >> WIDTH;
        return (reciprocal.isLong() ? (x + high) >> 1 : high) >> reciprocal.postShift();
    }

    @Test
    void itDividesEverySignedByte() {
        IntStream.range(-128, 128).filter(by -> Math.abs(by) > 1).forEach(by -> {
            Reciprocal reciprocal = Reciprocal.signed(Bits.of(WIDTH, by));

            assertThat(IntStream.range(-128, 128).filter(x -> signed(x, by, reciprocal) != x / by))
                    .as("by %d", by)
                    .isEmpty();
        });
    }

    private static int signed(int x, int divisor, Reciprocal reciprocal) {
        int high = (x * (int) reciprocal.multiplier().asSigned()) >> WIDTH;
        int floor = (byte) (high + (reciprocal.isLong() ? Integer.signum(divisor) * x : 0)) >> reciprocal.postShift();
        return floor < 0 ? floor + 1 : floor;
    }
}
