package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** In a long loop, lane masks find their phis by leaps. */
class LongLoopTest {
    private static final String DIAMOND = """
              bb.1@:
                %a@:_(s1) = G_ICMP intpred(ult), %i, %x
                %b@:_(s1) = G_ICMP intpred(ugt), %i, %x
                G_BRCOND %uniform, %bb.3@
              bb.2@:
                G_BR %bb.4@
              bb.3@:
              bb.4@:
                %p@:_(s1) = G_PHI %a@, %bb.2@, %b@, %bb.3@
            """;

    private static String repeat(String text, int count) {
        return IntStream.range(10, 10 + count)
                .mapToObj(n -> text.replace("@", "" + n))
                .collect(Collectors.joining());
    }

    private static String loop(int diamonds) {
        return """
                name: f
                body: |
                  bb.0:
                    %x:_(s32) = COPY $vgpr0
                    %s:_(s32) = COPY $sgpr0
                    %uniform:_(s1) = G_TRUNC %s
                  bb.1:
                    %i:_(s32) = G_PHI %s, %bb.0, %x, %bb.2
                """ + repeat(DIAMOND, diamonds) + "  bb.2:\n    G_BRCOND %a10, %bb.1\n  bb.3:\n"
                + repeat("    %r@:_(s32) = G_ZEXT %p@\n", diamonds);
    }

    private static long phisIn(String mir) {
        return Cli.output(
                        "llc -mcpu=gfx900 -verify-machineinstrs -run-pass=amdgpu-global-isel-divergence-lowering", mir)
                .lines()
                .filter(line -> line.contains(" = PHI "))
                .count();
    }

    @Test
    void innerLoopsThatLeaveAMaskAloneGetNoPhiOfIt() {
        String latches = loop(40).replace(
                        "  bb.2:\n",
                        "  bb.4:\n    G_BRCOND %uniform, %bb.111\n  bb.5:\n    G_BRCOND %uniform, %bb.112\n  bb.2:\n");
        String onlyFirstIsPhi =
                latches.replaceAll("G_PHI (%a(?!10)\\d+).*", "COPY $1").replaceAll(".*%r(?!10)\\d+.*", "");

        assertThat(phisIn(onlyFirstIsPhi)).isEqualTo(phisIn(loop(1)));
    }

    @Test
    void eachDiamondGetsThePhisThatItGetsInAShortOne() {
        assertThat(phisIn(loop(40))).isPositive().isEqualTo(20 * phisIn(loop(2)));
    }
}
