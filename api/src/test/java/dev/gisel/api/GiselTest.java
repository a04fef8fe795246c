package dev.gisel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gisel.gmir.Diagnostic;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class GiselTest {
    private static final String COUNT = """
            name: count
            body: |
              bb.0:
                %x:_(s32) = COPY $vgpr0
                %n:_(s32) = G_CTTZ %x
                $vgpr0 = COPY %n
            """;

    private final Gisel gisel = Gisel.forGpu("gfx900").verifying();

    @Test
    void runsTheChosenPasses() {
        assertThat(gisel.withPasses("legalizer").run(COUNT).get().mir()).contains("G_AMDGPU_FFBL_B32");
        assertThat(gisel.run(COUNT).get().mir()).contains("V_FFBL_B32_e64");
    }

    @Test
    void badInputIsADiagnostic() {
        Diagnostic error = gisel.run("count.mir", COUNT.replace("G_CTTZ", "G_CTZ"))
                .getLeft()
                .getOnly();
        assertThat(error.render()).startsWith("count.mir:5:17: error: unknown opcode 'G_CTZ'");
        assertThat(Gisel.forGpu("gfx9000").run(COUNT).getLeft().getOnly().message())
                .contains("unknown GPU");
    }

    @Test
    void keepsGoingWithAWarning() {
        Output output =
                gisel.keepingGoing().run(COUNT.replace("G_CTTZ", "G_FTANH")).get();
        assertThat(output.mir()).contains("failedISel:      true");
        assertThat(output.warnings().getOnly().line()).isEqualTo(5);
    }

    @Test
    void passesPollTheToken() {
        assertThatThrownBy(() -> gisel.cancelledWhen(() -> true).run(COUNT)).isInstanceOf(CancellationException.class);
    }
}
