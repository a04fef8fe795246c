package dev.gisel.test.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.test.Llvm;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the legalizer accepts, the passes after it must take too. */
class PipelinePropertyTest {
    private static final int CASES = 1000;
    private static final String LOWERING = "legalizer,amdgpu-global-isel-divergence-lowering,";
    private static final String BY_MAPPINGS = LOWERING + "regbankselect";
    private static final String BY_UNIFORMITY = LOWERING + "amdgpu-regbankselect,amdgpu-regbanklegalize";

    @ParameterizedTest
    @ValueSource(strings = {BY_MAPPINGS, BY_UNIFORMITY})
    void everyRegisterGetsABank(String passes) {
        for (RandomCase drawn : accepted()) {
            assertThat(after(passes, drawn))
                    .as("%s", drawn)
                    .containsPattern("regBankSelected: +true")
                    .doesNotContain(":_(");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {BY_MAPPINGS, BY_UNIFORMITY})
    void everyInstructionIsSelectedAndLlvmLoadsTheResult(String passes) {
        Map<String, StringBuilder> byGpu = new TreeMap<>();
        for (RandomCase drawn : accepted()) {
            if (hasHardware(drawn)) {
                String selected = after(passes + ",instruction-select", drawn);
                assertThat(selected)
                        .as("%s", drawn)
                        .containsPattern("selected: +true")
                        .doesNotContain(" G_");
                byGpu.computeIfAbsent(drawn.gpu(), gpu -> new StringBuilder()).append(selected);
            }
        }
        byGpu.forEach((gpu, mir) -> {
            // On wave32 LLVM prints an implicit $vcc_lo, but reads only $vcc.
            String readable = mir.toString().replaceAll("(implicit(-def)?( dead)? \\$vcc)_lo", "$1");
            List<String> flags = List.of(
                    "-mtriple=" + RandomCase.TRIPLE,
                    "-mcpu=" + gpu,
                    "-run-pass=none",
                    "-verify-machineinstrs",
                    "-x=mir");
            assertThat(Llvm.llc(flags, readable).stderr()).as(gpu).isEmpty();
        });
    }

    private static List<RandomCase> accepted() {
        return RandomCase.sample(CASES).stream()
                .filter(drawn -> drawn.run("legalizer", drawn.mir()).isRight())
                .toList();
    }

    /** Like LLVM's, the legalizer lets through the sine of a double, and flat memory on gfx6. */
    private static boolean hasHardware(RandomCase drawn) {
        boolean isSineOfDouble = List.of("G_FSIN", "G_FCOS").contains(drawn.opcode())
                && drawn.mir().matches("(?s).*s64>?\\) = G_F(SIN|COS).*");
        return !isSineOfDouble && !(drawn.gpu().equals("gfx600") && drawn.mir().contains("addrspace 0"));
    }

    private static String after(String passes, RandomCase drawn) {
        return drawn.run(passes, drawn.mir())
                .getOrElseThrow(errors -> new AssertionError(errors.getFirst().render() + drawn))
                .mir();
    }
}
