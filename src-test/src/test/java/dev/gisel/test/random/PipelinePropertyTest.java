package dev.gisel.test.random;

import static org.assertj.core.api.Assertions.assertThat;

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
        for (RandomCase drawn : RandomCase.sample(CASES)) {
            if (drawn.run("legalizer", drawn.mir()).isRight()) {
                assertThat(after(passes, drawn))
                        .as("%s", drawn)
                        .containsPattern("regBankSelected: +true")
                        .doesNotContain(":_(");
            }
        }
    }

    private static String after(String passes, RandomCase drawn) {
        return drawn.run(passes, drawn.mir())
                .getOrElseThrow(errors -> new AssertionError(errors.getFirst().render() + drawn))
                .mir();
    }
}
