package dev.gisel.service.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class CheckCommandsTest {
    private static final String GOOD =
            "# RUN: llc -run-pass=none %s -o - | FileCheck %s\n" + Invocation.function("; CHECK: COPY $vgpr0");

    @TempDir
    Path folder;

    @BeforeEach
    void writeTests() throws IOException {
        Files.writeString(folder.resolve("good.mir"), GOOD);
        Files.writeString(folder.resolve("bad.mir"), GOOD.replace("CHECK: COPY", "CHECK: <&\1>"));
        Files.writeString(folder.resolve("other.mir"), "# RUN: opt %s\n");
    }

    private Invocation check(String... flags) {
        String[] words = new String[flags.length + 2];
        words[0] = "check";
        words[1] = folder.toString();
        System.arraycopy(flags, 0, words, 2, flags.length);
        return Invocation.of("", words);
    }

    @Test
    void theSummaryCountsFilesAndFunctions() {
        Invocation run = check();
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains("[1/3] FAIL", "[2/3] PASS", "other.mir: needs the tool 'opt'")
                .endsWith("""
                        Files: 1 passed, 1 failed, 1 unsupported
                        RUN lines: 2 run by gisel, 0 handed on, 1 skipped
                        Functions: 1 passed, 1 failed
                        """)
                .doesNotContain("\033");
        assertThat(check("--color").out()).contains("\033[31mFAIL");
    }

    @Test
    void aRunInWhichNothingRanFails() {
        assertThat(check("--filter", "(good|other).mir").status()).isZero();
        assertThat(check("--filter", "other.mir").status()).isEqualTo(1);
        assertThat(check("--filter", "absent").err()).contains("no test was run");
    }

    @Test
    void aFileThatRanInPartIsUndecided() throws IOException {
        Files.writeString(folder.resolve("part.mir"), "# RUN: opt %s\n" + GOOD);
        Invocation run = check("--filter", "(good|part).mir", "--junit", "-");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("skipped=\"1\"", "<skipped message=\"PARTIAL: skipped line 1");
        assertThat(check("--filter", "(bad|part).mir").status()).isEqualTo(1);
    }

    @Test
    void wrongUsageIsStatusTwo() {
        assertThat(check("--filter", "(").status()).isEqualTo(2);
        assertThat(check("--as-llvm=absent").status()).isEqualTo(2);
        assertThat(check("--llvm=1").err()).contains("cannot be '1'");
        assertThat(check("--updat").status()).isEqualTo(2);
        assertThat(Invocation.of("", "check").status()).isEqualTo(2);
    }

    @Test
    void updateMendsAStaleTest() {
        assertThat(check("--update").out()).contains("bad.mir: updated");
        assertThat(check().status()).isZero();
    }

    @Test
    void theJunitReportIsXmlWhateverTheTestsHold() throws Exception {
        Path report = folder.resolve("report.xml");
        check("--junit", report.toString());
        Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile());
        assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(3);
        assertThat(xml.getElementsByTagName("skipped").getLength()).isEqualTo(1);
        assertThat(xml.getElementsByTagName("failure").item(0).getTextContent()).contains("CHECK: <&");
    }

    @Test
    void aTestMayComeFromStandardInput() {
        assertThat(Invocation.of(GOOD, "check", "-").out()).contains("PASS <stdin>");
    }

    @Test
    void fileCheckHasThreeStatuses() {
        String checks = folder.resolve("good.mir").toString();
        assertThat(Invocation.of("COPY $vgpr0", "filecheck", checks)).isEqualTo(new Invocation(0, "", ""));
        Invocation failed = Invocation.of("COPY $sgpr0", "filecheck", checks);
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("good.mir:7:14: error: CHECK: expected string not found", "Input was:");
        assertThat(Invocation.of("x", "filecheck", checks + ".absent").status()).isEqualTo(2);
    }
}
