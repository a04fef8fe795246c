package dev.gisel.api.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.Outgrown;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class GrowthWatchTest {
    private final Settings settings = new Settings();
    private String joined = "G_BITCAST %words";
    private int polls;
    private final List<MachineFunction> read = new ArrayList<>();

    /** A single step makes about two instructions for each pair of words. */
    private void square(int words) throws IOException {
        String mir = """
                name: f
                body: |
                  bb.0:
                    %a:_(s32) = COPY $vgpr0
                    %words:_(<COUNT x s32>) = G_BUILD_VECTOR %aMORE
                    %wide:_(WIDE) = JOINED
                    %square:_(WIDE) = G_MUL %wide, %wide
                    %low:_(s32) = G_TRUNC %square
                    $vgpr0 = COPY %low
                """.replace("JOINED", joined)
                .replace("COUNT", "" + words)
                .replace("WIDE", "s" + 32 * words)
                .replace("MORE", ", %a".repeat(words - 1));
        settings.processor = "gfx900";
        settings.passes = List.of("legalizer");
        settings.threads = 1;
        Pipeline.Observer observer = new Pipeline.Observer() {
            @Override
            public void afterReading(MachineFunction function) {
                read.add(function);
            }
        };
        new Pipeline(settings, observer)
                .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), failure -> {});
    }

    @Test
    void aFunctionThatOutgrowsItsMemoryEndsTheRunEvenWhereFailuresAreMarked() {
        settings.memory = new MemoryLimit(4 << 20, "allow more");
        settings.onFailure = Settings.OnFailure.MARK;
        assertThatThrownBy(() -> square(2048)).isInstanceOfSatisfying(Outgrown.class, refusal -> {
            assertThat(refusal).hasMessageContaining("the function 'f' grows past the 4 MiB");
            assertThat(refusal.line().text()).contains("G_MUL");
        });
        assertThat(read.get(0).instrIdLimit()).isLessThan(20_000);
    }

    @Test
    void aFunctionWithinItsMemoryIsLeftAlone() throws IOException {
        settings.memory = new MemoryLimit(4 << 20, "allow more");
        square(32);
        assertThat(read.get(0).is(MachineFunction.Property.LEGALIZED)).isTrue();
    }

    @Test
    void aLongStepIsCancelledInItsMiddle() {
        settings.cancelled = () -> !read.isEmpty() && read.get(0).instrIdLimit() > 10_000;
        assertThatThrownBy(() -> square(2048)).isInstanceOf(CancellationException.class);
        assertThat(read.get(0).instrIdLimit()).isLessThan(20_000);
    }

    @Test
    void soIsOneThatAsksForTheKnownBitsOfEachWordOfAWideMerge() {
        joined = "G_MERGE_VALUES %aMORE";
        settings.cancelled = () -> ++polls > 20;
        assertThatThrownBy(() -> square(2048)).isInstanceOf(CancellationException.class);
        assertThat(read.get(0).instrIdLimit()).isLessThan(100);
    }

    @Test
    void aStepThatMakesTooMuchIsNotWaitedFor() {
        assertThatThrownBy(() -> square(2048)).hasMessageContaining("makes more than 500000 instructions");
        assertThat(read.get(0).instrIdLimit()).isLessThan(510_000);
    }
}
