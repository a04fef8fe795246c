package dev.gisel.checks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.api.Gisel;
import dev.gisel.api.Output;
import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.filecheck.BadChecks;
import dev.gisel.checks.internal.filecheck.FileCheck;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import dev.gisel.checks.internal.filecheck.Mismatch;
import dev.gisel.checks.internal.report.TextReport;
import dev.gisel.checks.internal.run.Problem;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestFinder;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestRunner;
import dev.gisel.gmir.Diagnostic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/** Runs MIR tests under JUnit 5. Nothing here needs LLVM. */
public final class MirTests {
    private MirTests() {}

    /**
     * Returns a test for each test file under a folder, which runs as in {@code gisel check}. A file that is unsupported,
     * or passes only in part, is skipped with the reason, and a folder without test files fails.
     *
     * <pre>{@code
     * @TestFactory
     * Stream<DynamicTest> mir() {
     *     return MirTests.in(Path.of("src/test/mir"));
     * }
     * }</pre>
     *
     * @param llcArguments go before the arguments of every {@code llc} in a RUN line, such as {@code --as-llvm}
     */
    public static Stream<DynamicTest> in(Path folder, String... llcArguments) {
        TestRunner runner = TestRunner.withLlcArguments(List.of(llcArguments));
        try {
            List<Path> files = TestFinder.under(folder);
            Assertions.assertFalse(files.isEmpty(), "there is no test file under " + folder);
            return files.stream()
                    .map(file -> DynamicTest.dynamicTest(
                            (file.equals(folder) ? file : folder.relativize(file)).toString(),
                            file.toUri(),
                            () -> judge(runner.run(new TestFile(file, Files.readAllBytes(file))))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Runs on MIR and returns the output. Fails if the run does, or if a rule of this name, from a file or a plug-in, never
     * fired: a test of a rule that the built-in ones pass just as well tests nothing.
     */
    public static String assertRuleFires(String ruleName, Gisel gisel, String mir) {
        Output output = gisel.run(mir)
                .getOrElseThrow(errors ->
                        new AssertionError(errors.collect(Diagnostic::render).makeString("")));
        Assertions.assertTrue(
                output.firedRules().contains(ruleName),
                "the rule '" + ruleName + "' never fired; those that did: " + output.firedRules());
        return output.mir();
    }

    private static void judge(TestResult result) {
        Assumptions.assumeFalse(result.status().isSkipped(), result.status() + ": " + TextReport.note(result));
        if (result.status().isFailure()) {
            Assertions.fail(result.name() + " " + result.note() + "\n" + new TextReport(Colors.OFF).failures(result));
        }
    }

    /**
     * Fails, with the line and a diff, unless {@code mir} satisfies the CHECK lines.
     *
     * <pre>{@code
     * assertChecks(output.mir(), """
     *         CHECK: [[SUM:%[0-9]+]]:_(s32) = G_ADD
     *         CHECK-NEXT: $vgpr0 = COPY [[SUM]]
     *         """);
     * }</pre>
     *
     * @param flags FileCheck's flags, such as {@code --check-prefix=GFX9}
     */
    public static void assertChecks(String mir, String checks, String... flags) {
        TestFile test = new TestFile(Path.of("checks"), checks.getBytes(UTF_8));
        StringBuilder complaints = new StringBuilder();
        try {
            FileCheckOptions options = FileCheckOptions.parse(List.of(flags));
            for (Mismatch mismatch :
                    new FileCheck(options, test.name(), test.bytes(), "mir", mir.getBytes(UTF_8)).mismatches()) {
                complaints.append(new TextReport(Colors.OFF).problem(Problem.of(test, mismatch)));
            }
        } catch (BadChecks e) {
            complaints.append(e.diagnostic().render());
        }
        if (!complaints.isEmpty()) {
            Assertions.fail(complaints.toString());
        }
    }
}
