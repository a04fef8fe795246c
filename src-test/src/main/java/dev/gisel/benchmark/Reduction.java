package dev.gisel.benchmark;

import dev.gisel.test.Haystack;
import dev.gisel.test.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** How long {@code gisel reduce} takes over a planted fault, and what it leaves. */
final class Reduction {
    static final String NAME = "reduce";

    private static final int INSTRUCTIONS = 2_000;

    private Reduction() {}

    static String report() throws IOException {
        Path folder = Files.createDirectories(Project.scratch("benchmark"));
        Files.writeString(folder.resolve("haystack.mir"), Haystack.of(INSTRUCTIONS, 1));
        Path rules = Project.root().resolve("examples/rules/cttz-wrong-at-zero.rules");
        Sample run = Sample.take(
                List.of(
                        Project.launcher().toString(),
                        "reduce",
                        "-mcpu=gfx900",
                        "--rules=" + rules,
                        "haystack.mir",
                        "-o",
                        "needle.mir"),
                folder);
        long left = Files.readAllLines(folder.resolve("needle.mir")).stream()
                .filter(line -> line.matches(" {4}[%$A-Z].*"))
                .count();
        return String.format(
                Locale.ROOT, "%nreduce: from %,d instructions to %d in %.1f s", INSTRUCTIONS, left, run.seconds());
    }
}
