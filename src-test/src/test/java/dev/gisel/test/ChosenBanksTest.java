package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.checks.MirTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' rules in the stage {@code banks}, for both ways of assigning banks. */
class ChosenBanksTest {
    private static final String IN_ORDER = "regbankselect";
    private static final String BY_UNIFORMITY = "amdgpu-regbankselect,amdgpu-regbanklegalize";
    private static final String START = """
            %s:_(s32) = COPY $sgpr0
            %t:_(s32) = COPY $sgpr1
            %v:_(s32) = COPY $vgpr0
            """;
    private static final String PRODUCT = START + "%r:_(s32) = G_MUL %s, %t\n$vgpr0 = COPY %r";

    private static String choosing(String opcodes, String bank) {
        return "rule mine in banks\n  for " + opcodes + "\n  do bank " + bank + "\n";
    }

    private static Gisel with(String passes, String rules) {
        return Gisel.forGpu("gfx900")
                .withPasses(("legalizer," + passes).split(",", 0))
                .withRules("my.rules", rules)
                .verifying();
    }

    @ParameterizedTest
    @ValueSource(strings = {IN_ORDER, BY_UNIFORMITY})
    void aScalarProductGoesToTheVectorUnit(String passes) {
        Gisel gisel = with(passes + ",instruction-select", choosing("G_MUL", "vgpr"));
        assertThat(MirTests.assertRuleFires("mine", gisel, Bodies.function(PRODUCT)))
                .contains("V_MUL_LO_U32")
                .doesNotContain("S_MUL_I32", "READFIRSTLANE");
    }

    @ParameterizedTest
    @ValueSource(strings = {IN_ORDER, BY_UNIFORMITY})
    void valuesStayRightAndReachScalarReaders(String passes, @TempDir Path folder) throws IOException {
        String opcodes = "G_CONSTANT, G_ADD, G_UADDO, G_ICMP, G_SELECT, G_XOR, G_ZEXT, G_UNMERGE_VALUES";
        Path rules = Files.writeString(folder.resolve("my.rules"), choosing(opcodes, "vgpr"));
        String mir = Bodies.function(START + """
                %five:_(s32) = G_CONSTANT i32 5
                %sum:_(s32), %carry:_(s1) = G_UADDO %s, %t
                %less:_(s1) = G_ICMP intpred(slt), %sum, %five
                %either:_(s1) = G_XOR %less, %carry
                %wide:_(s64) = G_ZEXT %sum
                %low:_(s32), %high:_(s32) = G_UNMERGE_VALUES %wide
                %r:_(s32) = G_SELECT %either, %low, %t
                %fixed:sreg_32(s32) = G_ADD %r, %high
                $sgpr0 = COPY %r
                $sgpr1 = COPY %fixed
                """);
        String flags = " -mcpu=gfx900 --rules " + rules + " -run-pass=legalizer," + passes + ",instruction-select";
        assertThat(Cli.output("validate" + flags, mir)).contains("f: agrees on ");
        assertThat(Cli.output("llc -o -" + flags, mir)).contains("V_CNDMASK", "V_READFIRSTLANE");
        assertThat(Cli.output("explain" + flags, mir)).contains("mine (", "the rule chooses vgpr");
    }

    @ParameterizedTest
    @ValueSource(strings = {IN_ORDER, BY_UNIFORMITY})
    void aUniformValueComesBackToTheScalarUnit(String passes) {
        String body = START + "%f:_(s32) = G_FMUL %s, %t\n%r:_(s32) = G_ADD %f, %s\n$vgpr0 = COPY %r";
        assertThat(Bodies.output(with(passes, choosing("G_ADD", "sgpr")), body)).contains("%r:sgpr(s32) = G_ADD");
    }

    @ParameterizedTest
    @ValueSource(strings = {IN_ORDER, BY_UNIFORMITY})
    void aChoiceThatCannotHoldNamesTheRule(String passes) {
        assertThat(Bodies.error(with(passes, choosing("G_MUL", "sgpr")), PRODUCT.replace("%s, %t", "%s, %v"))
                        .render())
                .contains("mine (my.rules:1)", "may differ between lanes", "G_MUL %s, %v");
        assertThat(Bodies.error(with(passes, choosing("G_FMUL", "sgpr")), PRODUCT.replace("G_MUL", "G_FMUL"))
                        .render())
                .contains("mine (my.rules:1)", "cannot compute G_FMUL of s32 on sgpr");
        for (String bank : new String[] {"agpr", "vcc"}) {
            assertThat(Bodies.error(with(passes, choosing("G_MUL", bank)), PRODUCT)
                            .render())
                    .contains("mine (my.rules:1)", "on " + bank);
        }
        String read = START + "%r:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %v\n"
                + "$vgpr0 = COPY %r";
        assertThat(Bodies.error(with(passes, choosing("llvm.amdgcn.readfirstlane", "vgpr")), read)
                        .render())
                .contains("mine (my.rules:1)", "on vgpr");
    }

    @ParameterizedTest
    @ValueSource(strings = {IN_ORDER, BY_UNIFORMITY})
    void theVectorUnitTakesOverFromADisabledRow(String passes) {
        for (String rules : new String[] {"disable multiply/scalar", "disable all in banks"}) {
            assertThat(Bodies.output(with(passes, rules), PRODUCT)).contains("vgpr(s32) = G_MUL");
        }
    }

    @Test
    void whatNoPassCouldFollowIsRefusedInTheRuleFile() {
        for (String row : new String[] {"multiply/vector", "phi/scalar", "read-first-lane in banks"}) {
            assertThat(Bodies.error(with(IN_ORDER, "disable " + row), PRODUCT).render())
                    .contains("my.rules:1:9", "cannot be disabled");
        }
        assertThat(Bodies.error(with(IN_ORDER, choosing("G_STORE", "vgpr")), PRODUCT)
                        .render())
                .contains("my.rules:1", "no bank to choose");
    }
}
