package dev.gisel.fuzz;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.checks.internal.filecheck.BadChecks;
import dev.gisel.checks.internal.filecheck.FileCheck;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestRunner;
import dev.gisel.checks.internal.run.Tool;
import dev.gisel.test.Cli;
import dev.gisel.test.Outcome;
import dev.gisel.test.Project;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** Jazzer's way into the readers. Any outcome but a result or a located error throws. {@code src-test/fuzz} starts it. */
public final class Readers {
    private static final String READER = System.getProperty("gisel.reader", "mir");
    private static final byte[] CHECKED = Cli.text("examples/shader.mir").getBytes(StandardCharsets.UTF_8);

    private static final Pattern LOCATED =
            Pattern.compile("[^:\n]*:[0-9]+:[0-9]+: error: (?!internal error|\\S+ made invalid MIR)");

    private Readers() {}

    public static void fuzzerTestOneInput(byte[] input) {
        read(READER, input);
    }

    /** Gives input to the reader of this name. */
    public static void read(String reader, byte[] input) {
        String text = new String(input, StandardCharsets.UTF_8);
        switch (reader) {
            case "mir" ->
                requireLocated(Cli.run("llc --threads=1 -mcpu=gfx1030 -verify-machineinstrs -filetype=null", text));
            case "rules" ->
                requireLocated(Cli.run(
                        "llc --threads=1 -mcpu=gfx900 -verify-machineinstrs -filetype=null --rules - "
                                + ShellWords.quote(Project.root()
                                        .resolve("examples/shader.mir")
                                        .toString()),
                        text));
            case "patterns" -> fileCheck(input);
            case "run-lines" -> runLines(input);
            default ->
                throw new IllegalArgumentException("the readers are mir, rules, patterns and run-lines, not " + reader);
        }
    }

    private static void requireLocated(Outcome outcome) {
        if (outcome.status() != 0 && !LOCATED.matcher(outcome.stderr()).lookingAt()) {
            throw new AssertionError(outcome.stderr());
        }
    }

    private static void fileCheck(byte[] checks) {
        try {
            new FileCheck(
                            FileCheckOptions.parse(List.of("--dump-input=always", "checks")),
                            "checks",
                            checks,
                            "input",
                            CHECKED)
                    .report(false);
        } catch (BadChecks e) {
            // This is the located error.
        }
    }

    // The tools do nothing: it is the reading of the lines that is tried here.
    private static void runLines(byte[] input) {
        Tool idle = (arguments, test) -> call -> 0;
        TestRunner.withLlcArguments(List.of())
                .with("llc", idle)
                .with("FileCheck", idle)
                .run(new TestFile(Project.scratch("fuzz").resolve("test.mir"), input));
    }
}
