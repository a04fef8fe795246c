package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule in the manual fires at its stage, and the function means the same afterwards. */
class DocumentedRulesTest {
    private static final String PASSES =
            "amdgpu-prelegalizer-combiner,legalizer,gisel-combine,amdgpu-postlegalizer-combiner,regbankselect,amdgpu-regbank-combiner,instruction-select";
    private static final String SOME_OF_EACH = Bodies.function("""
            %x:_(s32) = COPY $vgpr0
            %y:_(s32) = COPY $vgpr1
            %s:_(s32) = COPY $sgpr0
            %zero:_(s32) = G_CONSTANT i32 0
            %one:_(s32) = G_CONSTANT i32 1
            %three:_(s32) = G_CONSTANT i32 3
            %ten:_(s32) = G_CONSTANT i32 10
            %sum:_(s32) = G_ADD %x, %y
            %a:_(s32) = G_SUB %sum, %y
            %half:_(s16) = G_TRUNC %x
            %b:_(s16) = G_ADD %half, %half
            %wide:_(s32) = G_ZEXT %b
            %small:_(s32) = G_LSHR %s, %ten
            %c:_(s32) = G_MUL %small, %small
            %d:_(s32) = G_MUL %x, %three
            %both:_(s32) = G_AND %x, %y
            %either:_(s32) = G_OR %x, %y
            %e:_(s32) = G_SUB %either, %both
            %f:_(s32) = G_SHL %x, %one
            %g:_(s32) = G_ADD %y, %zero
            %four:_(s32) = G_CONSTANT i32 4
            %i:_(s32) = G_MUL %y, %four
            S_ENDPGM 0, implicit %a, implicit %wide, implicit %c, implicit %d, implicit %e, implicit %f, implicit %g, implicit %i
            """);

    static Stream<String> rules() {
        return Pattern.compile("(?s)```rules\n(.*?)```")
                .matcher(Cli.text("docs/rules.md") + Cli.text("docs/rule-language.md"))
                .results()
                .map(block -> block.group(1));
    }

    @ParameterizedTest
    @MethodSource("rules")
    void itFiresAndKeepsTheMeaning(String rule, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("one.rules"), rule);
        // Each stage's built-in combines would take some of the instructions first.
        String passes = rule.contains(" in pre-combiner") ? PASSES : PASSES.substring(PASSES.indexOf("legalizer,"));
        Outcome run = Cli.run(
                "validate -mcpu=gfx900 --inputs 8 -verify-machineinstrs -run-pass=" + passes + " --rules '" + file
                        + "' -",
                SOME_OF_EACH);
        assertThat(run.stdout() + run.stderr()).contains("agrees").doesNotContain("never fired");
    }
}
