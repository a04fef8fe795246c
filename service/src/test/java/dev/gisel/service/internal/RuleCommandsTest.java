package dev.gisel.service.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleCommandsTest {
    private static final String SAMPLE = example("sample.mir");

    private static String example(String name) {
        return "../examples/rules/" + name;
    }

    @Test
    void explainNamesTheRuleAndWarnsOfIdleOnes() {
        Invocation run = Invocation.of(
                "",
                "explain",
                "-mcpu=gfx900",
                "--rules",
                example("cttz-by-popcount.rules"),
                "--rules",
                example("shifts.rules"),
                SAMPLE);
        assertThat(run.out()).contains("cttz-by-popcount.rules:2");
        assertThat(run.err())
                .contains("shifts.rules:2:1: warning: the rule 'multiply-by-shifting' never fired")
                .doesNotContain("popcount");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | G_ADD s16                                 | step:    legal
            0 | G_ADD s16 -mcpu=tahiti                    | step:    widen type0 to s32
            0 | G_LOAD '<2 x s32>' p3                     | step:    legal
            0 | G_LOAD '<2 x s32>' p3 --align 1           | (load (s8) from unknown-address + 7
            0 | G_ZEXTLOAD s32,p1 --memory 16             | G_ZEXTLOAD %v1(p1) :: (load (s16)
            0 | G_ATOMICRMW_ADD s32 p4                    | failure:
            1 | G_ADD s16 s16                             | G_ADD has 1 type, not 2
            1 | G_ADD s0                                  | expected a type in 's0'
            1 | G_ADD s32 --align 4                       | has no memory access
            1 | G_LOAD s32 p1 --align 3                   | a power of two
            1 | G_LOAD s32 p1 --memory 64                 | no smaller than the access
            1 | G_TRUNC s32 s16                           | no G_TRUNC can be made
            1 | llvm.amdgcn.wqm s32                       | types go with a generic opcode
            2 | G_ADD s32 --audit                         | leave out the types
            """)
    void rulesAnswersOneQuestion(int status, String question, String answer) {
        Invocation run = Invocation.of(
                "", ShellWords.split("rules -mcpu=gfx900 " + question).toArray(String[]::new));
        assertThat(run.out() + run.err()).contains(answer);
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void correctionsListsWhatAsLlvmTakes() {
        for (String line : Invocation.of("", "corrections").out().split("\n", 0)) {
            String flag = "--as-llvm=" + line.substring(0, line.indexOf(' '));
            assertThat(Invocation.of("", "rules", "-mcpu=gfx900", flag, "G_ADD", "s32")
                            .status())
                    .isZero();
        }
    }

    @Test
    void checkTakesRulesAndWarnsOfIdleOnes(@TempDir Path folder) throws IOException {
        Files.copy(Path.of(example("no-16-bit-arithmetic.rules")), folder.resolve("own.rules"));
        Files.writeString(
                folder.resolve("test.mir"),
                "# RUN: llc -mcpu=gfx900 -run-pass=legalizer --rules %S/own.rules %s -o - | FileCheck %s\n# CHECK: G_CTPOP\n# CHECK: (s32) = G_ADD %both\n"
                        + Files.readString(Path.of(SAMPLE)));
        Invocation run = Invocation.of(
                "",
                "check",
                "--rules",
                example("cttz-by-popcount.rules"),
                "--rules",
                example("shifts.rules"),
                folder.toString());
        assertThat(run.status()).as(run.out()).isZero();
        assertThat(run.err()).contains("'no-packed-sums' never fired").doesNotContain("popcount", "widen-16-bit");
    }

    @Test
    void aCycleFailsInLlcAndInTheAudit() {
        Invocation llc = Invocation.of("", "llc", "-mcpu=gfx900", "--rules", example("cycle.rules"), SAMPLE);
        Invocation audit =
                Invocation.of("", "rules", "-mcpu=gfx900", "--rules", example("cycle.rules"), "--audit", "G_AND");
        assertThat(List.of(llc.status(), audit.status())).containsOnly(1);
        assertThat(List.of(llc.err(), audit.out()))
                .allSatisfy(text -> assertThat(text).contains("cycle", "'and-goes-up'", "'and-goes-down'"));
    }

    @Test
    void theAuditFindsAHiddenRule(@TempDir Path folder) throws IOException {
        Path rules = Files.writeString(
                folder.resolve("two.rules"),
                "rule any for G_ADD when type0 is scalar do legal\nrule odd for G_ADD when type0 = s7 do unsupported");
        Invocation audit = Invocation.of("", "rules", "-mcpu=gfx900", "--rules", rules.toString(), "--audit", "G_ADD");
        assertThat(audit.status()).isZero();
        assertThat(audit.out()).containsPattern("hidden: G_ADD 'odd' .*two.rules:2] by 'any'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
%r:_(T) = G_ADD %x, %c    | C > 0 and one_use(%c) | %r:_(s32) = G_ADD %c, %y | C = 5 and one_use(%c) | 1 hidden, 0 overlapping
%r:_(s32) = G_ADD %x, %c  | C > 0                 | %r:_(T) = G_ADD %c, %y   | C = 5                 | 0 hidden, 1 overlapping
%r:_(T) = G_ADD %x, %c    | T in {s16, s32}       | %r:_(s64) = G_ADD %x, %c | C = 5                 | 0 hidden, 0 overlapping
%r = G_ADD %x, %c         | one_use(%x)           | %r = G_ADD %y, %c        | C = 5                 | 0 hidden, 1 overlapping
%r = G_SUB %x, %c         | C = 5                 | %r = G_SUB %c, %x        | C = 5                 | 0 hidden, 1 overlapping
%r = G_SUB %x, %c         | C = 5                 | %r = G_SUB %x, %c        | C > 5                 | 0 hidden, 0 overlapping
""")
    void theAuditComparesTrees(
            String first, String whenFirst, String second, String whenSecond, String counts, @TempDir Path folder)
            throws IOException {
        String rule = "rule %s in gisel-combine match\n%%c = G_CONSTANT C\n%s\nwhen %s into %%r = COPY %%c\n";
        Path rules = Files.writeString(
                folder.resolve("two.rules"),
                String.format(rule + rule, "first", first, whenFirst, "second", second, whenSecond));
        Invocation audit =
                Invocation.of("", "rules", "--rules", rules.toString(), "--audit", "--stage", "gisel-combine");
        assertThat(audit.out()).as(audit.err()).contains(counts);
    }

    @Test
    void rulesListsEveryStageAndShowsARuleThatCanBeCopied(@TempDir Path folder) throws IOException {
        assertThat(Invocation.of("", "rules", "-mcpu=gfx900", "G_AND").out())
                .contains("G_AND\n", "G_AND in gisel-combine\n   1. mask-of-known-zeros");
        String copy = Invocation.of("", "rules", "--show", "mask-of-known-zeros")
                .out()
                .replace("rule mask", "rule my-mask");
        Path rules = Files.writeString(folder.resolve("copy.rules"), copy);
        assertThat(Invocation.of("", "rules", "--rules", rules.toString(), "--audit", "--stage", "gisel-combine")
                        .out())
                .containsPattern(
                        "hidden: G_AND in gisel-combine: 'mask-of-known-zeros' .* by 'my-mask-of-known-zeros'");
    }

    @Test
    void rulesListsTheRowsInJavaAfterTheUsersOwn(@TempDir Path folder) throws IOException {
        Path rules = Files.writeString(
                folder.resolve("my.rules"), "disable multiply/scalar\nrule mine in banks\n for G_MUL\n do bank vgpr\n");
        assertThat(Invocation.of("", "rules", "-mcpu=gfx900", "--rules", rules.toString(), "G_MUL")
                        .out())
                .containsSubsequence("G_MUL in banks\n   1. mine", "multiply/vector: in Java", "G_MUL in selector")
                .doesNotContain("multiply/scalar:");
    }

    @Test
    void rulesShowsTheOrderThePlacesAndTheTable() {
        assertThat(Invocation.of("", "rules", "-mcpu=gfx900", "G_ADD").out())
                .containsPattern("1\\. native-widths: legal when .*\\[IntegerRules.java:[0-9]+]")
                .containsPattern("s8 +widen type0 to s16");
    }

    @Test
    void rulesComparesTwoGpus() {
        assertThat(Invocation.of("", "rules", "-mcpu=tahiti", "--compare", "gfx900", "G_ADD")
                        .out())
                .contains("G_ADD s16\n  tahiti: widen type0 to s32")
                .doesNotContain("G_ADD s32\n");
    }

    @Test
    void aMissingFileAndAJarWithoutPluginsAreNamed() {
        assertThat(Invocation.of("", "llc", "--rules", "absent.rules", SAMPLE).err())
                .startsWith("absent.rules: error: ");
        assertThat(Invocation.of("", "llc", "--plugin", SAMPLE, SAMPLE).err()).contains("holds no plug-in");
    }
}
