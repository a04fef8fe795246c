package dev.gisel.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PairsTest {
    @Test
    void theSpeedUpIsTheMedianOfEachPairsOwnRatio() {
        Pairs pairs = new Pairs(
                List.of(new Sample(1, 100), new Sample(4, 120), new Sample(2, 90)),
                List.of(new Sample(3, 200), new Sample(4, 210), new Sample(10, 205)));

        assertThat(pairs.row("text")).isEqualToNormalizingWhitespace("text 3 2.000 4.000 3.00x 1.00-5.00 120 210");
    }
}
