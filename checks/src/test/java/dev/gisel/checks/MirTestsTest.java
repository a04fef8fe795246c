package dev.gisel.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class MirTestsTest {
    @Test
    void eachFileIsATestThatPassesFailsOrIsSkipped(@TempDir Path folder) throws Throwable {
        String good = "# RUN: " + Samples.LLC + " | FileCheck %s\n" + Samples.TWO_FUNCTIONS;
        Files.writeString(folder.resolve("a.mir"), good);
        Files.writeString(folder.resolve("b.mir"), good.replace("CHECK: S_ENDPGM", "CHECK: S_NOP"));
        Files.writeString(folder.resolve("c.mir"), "# RUN: opt %s\n");
        Files.writeString(Files.createDirectory(folder.resolve("Inputs")).resolve("d.mir"), good);

        List<DynamicTest> tests = MirTests.in(folder).toList();

        assertThat(tests).extracting(DynamicTest::getDisplayName).containsExactly("a.mir", "b.mir", "c.mir");
        tests.get(0).getExecutable().execute();
        assertThatThrownBy(tests.get(1).getExecutable()::execute)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("In function second", "- S_NOP 0");
        assertThatThrownBy(tests.get(2).getExecutable()::execute)
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("'opt'");
    }

    @Test
    void aFileThatRanInPartIsSkippedAndSaysSo(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("a.mir"), "# RUN: opt %s\n# RUN: " + Samples.LLC + "\n" + Samples.TWO_FUNCTIONS);
        assertThatThrownBy(MirTests.in(folder).toList().get(0).getExecutable()::execute)
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContainingAll("PARTIAL", "'opt'", "1 run by gisel");
    }

    @Test
    void correctionsAreNamedAndCanBeSwitchedOff(@TempDir Path folder) throws Throwable {
        String example = Files.readString(Path.of("../examples/corrections/global-offset.mir"));
        Files.writeString(folder.resolve("a.mir"), example.replace("prefix=RIGHT", "prefix=LLVM"));
        assertThatThrownBy(MirTests.in(folder).toList().get(0).getExecutable()::execute)
                .hasMessageContaining("would pass with --as-llvm=global-offset ");
        MirTests.in(folder, "--as-llvm").toList().get(0).getExecutable().execute();
    }

    @Test
    void aFolderWithoutTestsFails(@TempDir Path folder) {
        assertThatThrownBy(() -> MirTests.in(folder)).hasMessageContaining("no test file");
    }

    @Test
    void checksInATextBlockHoldOrShowTheLine() {
        MirTests.assertChecks("%0 = G_ADD\n", "X: G_ADD", "--check-prefix=X");
        assertThatThrownBy(() -> MirTests.assertChecks("%0 = G_ADD\n", "CHECK: G_SUB"))
                .hasMessageContainingAll("checks:1:8: error", "- G_SUB", "+ %0 = G_ADD");
        assertThatThrownBy(() -> MirTests.assertChecks("%0 = G_ADD\n", "CHEKC: G_ADD"))
                .hasMessageContaining("no check strings");
    }
}
