package dev.gisel.checks.internal.report;

import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.run.Problem;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestResult.Failure;
import dev.gisel.checks.internal.run.TestResult.Functions;
import dev.gisel.checks.internal.run.TestResult.Lines;
import dev.gisel.checks.internal.run.TestResult.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Results in words, for people. */
public final class TextReport {
    private static final int FAILURES_SHOWN = 5;

    private final Colors colors;

    public TextReport(Colors colors) {
        this.colors = colors;
    }

    /** The line for one test, which tells how far the run has come, and its failures. */
    public String entry(TestResult result, int number, int total) {
        String word = result.status().name();
        String status = result.status().isFailure()
                ? colors.red(word)
                : result.status().isSkipped() ? colors.yellow(word) : colors.green(word);
        return "[" + number + "/" + total + "] " + status + " " + result.name()
                + (note(result).isEmpty() ? "" : ": " + note(result)) + "\n"
                + (result.failures().isEmpty() ? "" : "\n" + failures(result));
    }

    /** What there is to say of a test, with the count of its RUN lines unless gisel ran all or none ran. */
    public static String note(TestResult result) {
        Lines lines = result.lines();
        if (lines.handedOn() + lines.skipped() == 0 || result.status() == Status.UNSUPPORTED) {
            return result.note();
        }
        return result.note() + (result.note().isEmpty() ? "" : "; ") + describe(lines);
    }

    private static String describe(Lines lines) {
        return "RUN lines: " + lines.ran() + " run by gisel, " + lines.handedOn() + " handed on, " + lines.skipped()
                + " skipped";
    }

    /** The first few failures of a test. A line that fails under several RUN lines is shown once. */
    public String failures(TestResult result) {
        StringBuilder out = new StringBuilder();
        Set<String> places = new HashSet<>();
        for (Failure failure : result.failures()) {
            Problem problem = failure.problem();
            if (places.add(problem.diagnostic().file() + ":"
                            + problem.diagnostic().line())
                    && places.size() <= FAILURES_SHOWN) {
                out.append(heading(failure)).append(problem(problem));
                failure.remarks().forEach(remark -> out.append(problem(remark)));
                out.append('\n');
            }
        }
        if (places.size() > FAILURES_SHOWN) {
            out.append("... and ").append(places.size() - FAILURES_SHOWN).append(" more in this file\n\n");
        }
        return out.toString();
    }

    private static String heading(Failure failure) {
        String function = failure.problem().function();
        String run = failure.runLine() == 0 ? "" : "under the RUN line on line " + failure.runLine();
        if (function.isEmpty() && !failure.handedOn()) {
            return "";
        }
        return "In " + (function.isEmpty() ? "the file" : "function " + function) + (run.isEmpty() ? "" : ", " + run)
                + (failure.handedOn() ? ", which was handed on" : "") + ":\n";
    }

    public String problem(Problem problem) {
        StringBuilder out = new StringBuilder(problem.diagnostic().render());
        List<String> diff = problem.diff().get();
        if (!diff.isEmpty()) {
            out.append("  ").append(colors.red("--- expected")).append("\n  ");
            out.append(colors.green("+++ actual")).append('\n');
        }
        for (String line : diff) {
            String painted = line.startsWith("-") ? colors.red(line) : line.startsWith("+") ? colors.green(line) : line;
            out.append(("  " + painted).stripTrailing()).append('\n');
        }
        return out.toString();
    }

    public static String summary(List<TestResult> results) {
        int[] files = new int[Status.values().length];
        Functions functions = new Functions(0, 0, 0);
        Lines lines = Lines.NONE;
        for (TestResult result : results) {
            files[result.status().ordinal()]++;
            functions = functions.plus(result.functions());
            lines = lines.plus(result.lines());
        }
        return "Files: "
                + counts(
                        files,
                        "passed",
                        "failed",
                        "failed as expected",
                        "passed unexpectedly",
                        "partial",
                        "unsupported")
                + "\n" + describe(lines)
                + "\nFunctions: "
                + counts(
                        new int[] {functions.passed(), functions.failed(), functions.unchecked()},
                        "passed",
                        "failed",
                        "not checked")
                + "\n";
    }

    /** The first two counts are given even when they are 0. */
    private static String counts(int[] numbers, String... words) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < numbers.length; i++) {
            if (i < 2 || numbers[i] > 0) {
                parts.add(numbers[i] + " " + words[i]);
            }
        }
        return String.join(", ", parts);
    }
}
