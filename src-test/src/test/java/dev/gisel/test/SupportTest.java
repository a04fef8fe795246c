package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** The helpers that other tests rest on: a fault here would let those pass or skip unseen. */
class SupportTest {
    @Test
    void aMissingToolSkipsATestButFailsItInCi() {
        assertThatThrownBy(() -> Llvm.require("no-such-tool", false)).isInstanceOf(TestAbortedException.class);
        assertThatThrownBy(() -> Llvm.require("no-such-tool", true)).isInstanceOf(AssertionFailedError.class);
    }

    @Test
    void aMissingSuiteSkipsATestButFailsItInCi() {
        Path missing = Suite.archive("no-such-suite");

        assertThatThrownBy(() -> Conformance.present(missing, false)).isInstanceOf(TestAbortedException.class);
        assertThatThrownBy(() -> Conformance.present(missing, true)).isInstanceOf(AssertionFailedError.class);
    }

    @Test
    void llcReadsStandardInput() {
        Outcome outcome =
                Llvm.llc(List.of("-mtriple=amdgcn", "-mcpu=gfx900"), "define amdgpu_kernel void @k() { ret void }");

        assertThat(outcome.orThrow().stdout()).contains("s_endpgm");
    }

    @Test
    void aFailedToolGivesItsStatusAndItsWords(@TempDir Path folder) throws IOException {
        Path checks = Files.writeString(folder.resolve("checks"), "CHECK: wanted\n");

        Outcome outcome = Llvm.fileCheck(List.of(checks.toString()), "other\n");

        assertThat(outcome.status()).isEqualTo(1);
        assertThatThrownBy(outcome::orThrow).hasMessageContaining("expected string not found");
    }

    @Test
    void aSuiteListsCasesWhoseFilesAreUnpacked() {
        Suite suite = Conformance.suite("core");

        assertThat(suite.cases())
                .isNotEmpty()
                .allSatisfy(each ->
                        assertThat(suite.folder().resolve(each.expected())).isRegularFile());
    }
}
