package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
    private static final String RIGHT = rules("ctlz-by-select");
    private static final String TWO_COUNTS = function("leading", "G_CTLZ") + function("trailing", "G_CTTZ");

    @TempDir
    Path folder;

    private static String rules(String name) {
        return " --rules " + quoted(Project.root().resolve("examples/rules/" + name + ".rules")) + " ";
    }

    private static String quoted(Path file) {
        return ShellWords.quote(file.toString());
    }

    private static String function(String name, String opcode) {
        return """
                ---
                name: %s
                body: |
                  bb.0:
                    %%0:_(s32) = COPY $vgpr0
                    %%1:_(s32) = %s %%0
                    %%2:_(s32) = G_XOR %%1, %%0
                    $vgpr0 = COPY %%2
                ...
                """.formatted(name, opcode);
    }

    private String save(String name, String text) throws IOException {
        return quoted(Files.writeString(folder.resolve(name), text));
    }

    @Test
    void listsWhatChangesWithItsCountsAndTheRulesThatFired() {
        assertThat(Cli.output("diff -mcpu gfx900 -" + RIGHT + "--validate", TWO_COUNTS))
                .containsPattern("1 -> 2 +3 -> 4 +0 +3 -> 4 +leading\n +agrees")
                .contains("1 of 2 functions change", "1  ctlz-by-select")
                .doesNotContain("trailing");
    }

    @Test
    void aPatchKeepsTheNumbersOfWhatStays() {
        assertThat(Cli.output("diff -run-pass=legalizer --patch -" + RIGHT, TWO_COUNTS)
                        .lines()
                        .map(String::strip))
                .contains("%2:_(s32) = G_CONSTANT i32 32", "$vgpr0 = COPY %4(s32)")
                .anyMatch(line -> line.matches("-.*G_UMIN.*"))
                .anyMatch(line -> line.matches("\\+.*G_SELECT.*"));
    }

    @Test
    void aRuleThatFiresButGivesTheSameCodeChangesNothing() throws IOException {
        String same = save("same.rules", """
                rule same-again
                  match %r:_(s32) = G_CTLZ %x(s32)
                  into
                    %unused:_(s32) = G_CTLZ_ZERO_UNDEF %x
                    %all:_(s32) = G_CONSTANT i32 32
                    %r:_(s32) = G_UMIN %unused, %all
                """);
        assertThat(Cli.output("diff -mcpu=gfx900 - --rules " + same, TWO_COUNTS))
                .contains("0 of 2 functions change", "1  same-again");
    }

    @Test
    void aWrongValueAndANewFailureExitWith1() throws IOException {
        Outcome wrong = Cli.run("diff -mcpu=gfx900 --validate -" + rules("cttz-wrong-at-zero"), TWO_COUNTS);
        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.stdout()).contains("differs: after legalizer", "0 agree, 1 differ");

        String none = save("none.rules", "rule none\n  for G_CTTZ\n  do unsupported\n");
        Outcome failing = Cli.run("diff -mcpu=gfx900 - --rules " + none, TWO_COUNTS);
        assertThat(failing.status()).isEqualTo(1);
        assertThat(failing.stdout()).contains("trailing now fails: legalizer: ", "1 now fail");
    }

    @Test
    void eachRunLineCountsAndWhatIsLeftOutIsTold() throws IOException {
        save("test.mir", """
                # RUN: llc -mcpu=gfx900 -run-pass=legalizer %s -o - | FileCheck %s
                # RUN: llc -mcpu=gfx1100 -run-pass=none -o - < %s
                # RUN: llc -run-pass=si-fold-operands %s -o -
                """.replace("\n", "\r\n") + TWO_COUNTS);
        save("broken.mir", TWO_COUNTS.replace("G_XOR", "G_XORR"));
        Outcome outcome = Cli.run("diff --json " + quoted(folder) + RIGHT, "");
        JsonNode report = new ObjectMapper().readTree(outcome.stdout());
        assertThat(report.get("functions").asInt()).isEqualTo(4);
        assertThat(report.get("changes").findValuesAsText("input"))
                .singleElement()
                .asString()
                .endsWith("test.mir:1");
        assertThat(report.get("omissions").findValuesAsText("reason"))
                .anyMatch(reason -> reason.contains("si-fold-operands"));
        assertThat(outcome.stderr()).contains("broken.mir:7:");
        assertThat(outcome.status()).isEqualTo(1);
    }

    @Test
    void comparingNothingIsNoSuccess() {
        assertThat(Cli.run("diff " + quoted(folder) + RIGHT, "").status()).isEqualTo(1);
        assertThat(Cli.run("diff -", TWO_COUNTS).status()).isEqualTo(2);
    }
}
