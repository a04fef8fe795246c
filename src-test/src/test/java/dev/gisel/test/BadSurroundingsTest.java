package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A full disk, a closed pipe, an unwritable folder and Ctrl-C each end cleanly and leave existing files whole. */
class BadSurroundingsTest {
    private static final String SHADER =
            Project.root().resolve("examples/shader.mir").toString();

    @TempDir
    Path folder;

    private Outcome shell(String script) {
        return Outcome.of(List.of("bash", "-c", script, Project.launcher().toString(), SHADER), folder, "");
    }

    private void assertOnlyTheEarlierFileRemains() {
        assertThat(folder.resolve("out.mir")).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("out.mir");
    }

    @Test
    void aFullDisk() {
        // The first run lets the launcher write what it needs. A limit on file sizes then fails writes as a full disk
        // does.
        Outcome run = shell(
                "\"$0\" --version >/dev/null; echo earlier >out.mir; trap '' XFSZ; ulimit -f 1; \"$0\" llc -mcpu=gfx1030 \"$1\" -o out.mir");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.stderr()).startsWith("gisel: error: out.mir: ").hasLineCount(1);
        assertOnlyTheEarlierFileRemains();
    }

    @Test
    void aClosedPipe() {
        Outcome run = shell("(sleep 0.2; cat \"$1\") | \"$0\" llc -mcpu=gfx1030 | true; exit ${PIPESTATUS[1]}");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.stderr()).startsWith("gisel: error: ").hasLineCount(1);
    }

    @Test
    void aFolderThatCannotBeWritten() {
        Outcome run = shell("echo earlier >out.mir; \"$0\" llc -mcpu=gfx1030 \"$1\" -o out.mir/below.mir");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.stderr()).startsWith("gisel: error: out.mir/below.mir: ").hasLineCount(1);
        assertOnlyTheEarlierFileRemains();
    }

    @Test
    void anInterrupt() {
        // A build that runs in the background hands down an ignored SIGINT.
        Outcome run = shell("""
                echo earlier >out.mir
                env --default-signal=INT "$0" llc -mcpu=gfx1030 -o out.mir \
                  < <(cat "$1"; for _ in {1..600}; do sleep 0.1; echo || exit; done 2>/dev/null) &
                until [ "$(ls -A | wc -l)" = 2 ] || ! kill -0 $!; do sleep 0.05; done
                kill -INT $!; wait $!
                """);
        assertThat(run.status()).isEqualTo(130);
        assertThat(run.stderr()).doesNotContain("Exception");
        assertOnlyTheEarlierFileRemains();
    }
}
