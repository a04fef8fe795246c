package dev.gisel.semantics.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MachineWordTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private long number(int width) {
        return switch (random.nextInt(5)) {
            case 0 -> 0;
            case 1 -> random.nextInt(-2, width + 2);
            case 2 -> 1L << (width - 1);
            default -> random.nextLong() >> random.nextInt(Long.SIZE);
        };
    }

    private MachineWord word(int width) {
        return MachineWord.of(width, number(width), random.nextBoolean() ? 0 : number(width));
    }

    private static WideWord wide(MachineWord word) {
        return new WideWord(word.bits(), word.undefined());
    }

    @Test
    void computesWhatAWideWordOfItsWidthDoes() {
        for (int round = 0; round < 5000; round++) {
            int width = round % 4 == 0 ? Long.SIZE : 1 + random.nextInt(Long.SIZE);
            MachineWord a = word(width);
            MachineWord b = word(width);
            for (Word.Op op : Word.Op.values()) {
                assertThat(a.apply(op, b)).as("%s %s %s", op, wide(a), wide(b)).isEqualTo(wide(a).apply(op, b));
            }
            int offset = random.nextInt(width);
            int count = 1 + random.nextInt(width - offset);
            assertThat(a.extract(offset, count)).isEqualTo(wide(a).extract(offset, count));
            assertThat(a.extend(true, width + count)).isEqualTo(wide(a).extend(true, width + count));
            assertThat(a.extend(false, width + count)).isEqualTo(wide(a).extend(false, width + count));
            assertThat(a.below(b)).isEqualTo(wide(a).below(b));
            MachineWord condition = word(1);
            assertThat(condition.choose(a, b)).isEqualTo(wide(condition).choose(a, b));
        }
    }
}
