package dev.gisel.checks.internal.update;

import static dev.gisel.checks.Samples.LLC;
import static dev.gisel.checks.Samples.TWO_FUNCTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.checks.Samples;
import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.report.TextReport;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestResult.Status;
import dev.gisel.checks.internal.run.TestRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UpdaterTest {
    private static final String PLAIN = "# RUN: " + LLC + " | FileCheck %s\n";
    private static final String BARE = TWO_FUNCTIONS.replaceAll("(?m)^ *; CHECK.*\n", "");

    /** Banks are assigned in one of these runs, which changes the first function but not the second. */
    private static final String TWO_RUNS = "# RUN: " + LLC + " | FileCheck %s --check-prefixes=BOTH,READ\n# RUN: " + LLC
            + " -run-pass=regbankselect | FileCheck %s --check-prefixes=BOTH,BANKS\n";

    @TempDir
    Path folder;

    private TestResult result;

    /** Also holds that a second update changes nothing. */
    private String update(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("test.mir"), text);
        result = Updater.update(new TestFile(file, Files.readAllBytes(file)), Samples.RUNNER);
        String updated = Files.readString(file);
        Updater.update(new TestFile(file, Files.readAllBytes(file)), Samples.RUNNER);
        assertThat(Files.readString(file)).isEqualTo(updated);
        return updated;
    }

    @ParameterizedTest
    @MethodSource("dev.gisel.checks.Samples#waysToSave")
    void writesChecksInTheFilesOwnStyle(UnaryOperator<String> save) throws IOException {
        assertThat(update(save.apply(PLAIN + BARE))).isEqualTo(save.apply(PLAIN + TWO_FUNCTIONS));
        assertThat(result.status()).isEqualTo(Status.PASS);
    }

    @Test
    void replacesStaleChecksAndKeepsOtherComments() throws IOException {
        String right = PLAIN + TWO_FUNCTIONS.replace("  bb.0:\n", "  bb.0:\n    ; é OTHER: stays\n    ;\n");
        assertThat(update(right.replace("; CHECK: S_ENDPGM 0", "; CHECK-NOT: S_ENDPGM")))
                .isEqualTo(right);
    }

    @Test
    void sharesAPrefixWhereTheOutputsAgree() throws IOException {
        assertThat(update(TWO_RUNS + BARE.replace("body:", "legalized: true\nbody:")))
                .contains(
                        "READ-LABEL: name: first", "    ;\n    ; BANKS-LABEL: name: first", "BOTH-LABEL: name: second")
                .doesNotContain("BOTH-LABEL: name: first", "READ-LABEL: name: second");
        assertThat(result.status()).isEqualTo(Status.PASS);
    }

    @Test
    void saysWhenRunLinesDisagreeUnderOnePrefix() throws IOException {
        update(TWO_RUNS.replaceAll(",READ|,BANKS", "") + BARE.replace("body:", "legalized: true\nbody:"));
        assertThat(result.note()).contains("line 1 needs a prefix of its own to check first");
    }

    @Test
    void givesAnUnusedPrefixTheLineThatFileCheckDemands() throws IOException {
        assertThat(update(PLAIN.replace("%s\n", "%s --check-prefixes=CHECK,SPARE\n") + BARE))
                .endsWith("# SPARE: {{.*}}\n");
        assertThat(result.status()).isEqualTo(Status.PASS);
    }

    @Test
    void keepsTheChecksOfOutputThatIsNotMir() throws IOException {
        String header = PLAIN + "# RUN: " + LLC
                + " 2>&1 >%t | FileCheck %s --allow-empty --check-prefix=ERR\n# ERR-NOT: remark\n";
        assertThat(update(header + BARE)).isEqualTo(header + TWO_FUNCTIONS);
    }

    @Test
    void putsTheChecksOfSeveralBlocksBeforeThem() throws IOException {
        assertThat(update(PLAIN + """
                ---
                name: 'two blocks'
                body: |
                  bb.0:
                    %0:_(s32) = G_CONSTANT i32 1
                  bb.1:
                    %1:_(s32) = G_PHI %0, %bb.0, %2, %bb.1
                    %2:_(s32) = G_CONSTANT i32 2
                    G_BR %bb.1
                """))
                .contains(
                        "body: |\n  ; CHECK-LABEL:",
                        "  ; CHECK: bb.0:\n  ; CHECK-NEXT:   successors:",
                        "G_PHI [[C]](s32), %bb.0, %2(s32), %bb.1\n  ; CHECK-NEXT:   [[C1:%[0-9]+]]");
        assertThat(result.status()).isEqualTo(Status.PASS);
    }

    @Test
    void keepsHardLinks() throws IOException {
        Path link = Files.createLink(folder.resolve("link"), Files.createFile(folder.resolve("test.mir")));
        update(PLAIN + BARE);
        assertThat(link).hasContent(PLAIN + TWO_FUNCTIONS);
        update(PLAIN + TWO_FUNCTIONS.replace("CHECK: S_ENDPGM 0", "CHECK: a longer line than the right one"));
        assertThat(link).hasContent(PLAIN + TWO_FUNCTIONS);
    }

    @Test
    void leavesAReadOnlyFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("test.mir"), PLAIN + BARE);
        assertThat(file.toFile().setReadOnly()).isTrue();
        result = Updater.update(new TestFile(file, Files.readAllBytes(file)), Samples.RUNNER);
        assertThat(new TextReport(Colors.OFF).failures(result)).contains("read-only");
        assertThat(file).hasContent(PLAIN + BARE);
    }

    @Test
    void keepsAnEditThatWasMadeMeanwhile() throws IOException {
        Path file = Files.writeString(folder.resolve("test.mir"), PLAIN + "# RUN: edit\n" + BARE);
        TestRunner runner = Samples.RUNNER.with("edit", (words, test) -> call -> {
            Files.writeString(file, "edited");
            return 0;
        });
        result = Updater.update(new TestFile(file, Files.readAllBytes(file)), runner);
        assertThat(new TextReport(Colors.OFF).failures(result)).contains("was changed while");
        assertThat(file).hasContent("edited");
    }

    @Test
    void writesOnlyPrefixesThatNoSkippedLineUses() throws IOException {
        String apart = PLAIN + "# RUN: opt %s | FileCheck %s --check-prefix=OPT\n# OPT: kept\n";
        assertThat(update(apart + BARE)).isEqualTo(apart + TWO_FUNCTIONS);
        assertThat(result.status()).isEqualTo(Status.PARTIAL);

        String shared = PLAIN + "# RUN: opt %s | FileCheck %s\n# CHECK: name\n" + BARE;
        assertThat(update(shared)).isEqualTo(shared);
        assertThat(result.note()).contains("not updated", "also uses CHECK");
    }

    @Test
    void leavesAFileAloneWhenLlcFails() throws IOException {
        String broken = PLAIN + TWO_FUNCTIONS.replace("    S_ENDPGM", "    S_ENDGAME");
        assertThat(update(broken)).isEqualTo(broken);
        assertThat(result.status()).isEqualTo(Status.FAIL);
    }
}
