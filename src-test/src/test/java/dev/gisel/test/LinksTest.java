package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, called through links with the names of LLVM's tools. */
class LinksTest {
    private static final List<String> NAMES = List.of("llc", "llc-22", "FileCheck");

    @TempDir
    Path folder;

    @BeforeEach
    void link() throws IOException {
        for (String name : NAMES) {
            Files.createSymbolicLink(folder.resolve(name), Project.launcher());
        }
    }

    /** JUnit warns of links that lead out of its folder. */
    @AfterEach
    void unlink() throws IOException {
        for (String name : NAMES) {
            Files.delete(folder.resolve(name));
        }
    }

    private Outcome withLinksFirst(String stdin, String... command) {
        String path = "PATH=" + folder + File.pathSeparator + System.getenv("PATH");
        return Outcome.of(
                Stream.concat(Stream.of("env", path, "GISEL_LLC_OPTS=--rules=my.rules"), Stream.of(command))
                        .toList(),
                folder,
                stdin);
    }

    @Test
    void litPassesTheExamples() {
        Outcome lit = withLinksFirst(
                "",
                "GISEL_LLC_OPTS=",
                Llvm.locate("lit-22").toString(),
                "-v",
                "-Doutput=" + folder.resolve("output"),
                Project.root().resolve("examples/tests").toString());

        assertThat(lit.orThrow().stdout()).contains("PASS: gisel-examples :: expected-failure.mir");
    }

    @Test
    void llcCompilesIrWithLlvmsLlcAndNotWithItself() throws IOException {
        Llvm.locate("llc-22");
        Files.writeString(
                folder.resolve("my.rules"), "rule r\n  match %r:_(s32) = G_ADD %x, %y\n  into %r = G_XOR %x, %y\n");
        String sum = "define i32 @f(i32 %x, i32 %y) {\n  %r = add i32 %x, %y\n  ret i32 %r\n}\n";

        withLinksFirst(sum, "llc", "-global-isel", "-mtriple=amdgcn", "-o", "own.s")
                .orThrow();
        withLinksFirst(sum, "llc", "-mtriple=amdgcn", "-o", "handed.s").orThrow();

        assertThat(folder.resolve("own.s")).content().contains("v_xor_b32");
        assertThat(folder.resolve("handed.s")).content().contains("v_add_i32");
    }
}
