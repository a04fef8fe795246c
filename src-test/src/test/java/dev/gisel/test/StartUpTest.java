package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpTest {
    /** A record's own equals or hashCode is linked at its first call, which a small file's run would notice. */
    @Test
    void aPlainRunLoadsNothingThatIsSlowToStart(@TempDir Path folder) throws IOException {
        Outcome.of(
                        List.of(
                                "env",
                                "GISEL_JAVA_OPTS=-Xlog:class+load:file=classes.log",
                                Project.launcher().toString(),
                                "llc",
                                "-mtriple=amdgcn-amd-amdpal",
                                "-mcpu=gfx1030",
                                Project.root().resolve("examples/shader.mir").toString()),
                        folder,
                        "")
                .orThrow();
        List<String> loaded = Files.readAllLines(folder.resolve("classes.log"));
        assertThat(loaded).anyMatch(line -> line.contains("InstructionSelect"));
        assertThat(loaded)
                .noneMatch(line ->
                        line.matches(".*(runtime\\.ObjectMethods|z3|jackson|javalin|gisel\\.mc\\.|\\.r600\\.).*"));
    }
}
