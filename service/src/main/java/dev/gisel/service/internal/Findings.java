package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.semantics.internal.validate.Difference;
import dev.gisel.semantics.internal.validate.Validator;
import dev.gisel.semantics.internal.validate.Verdict;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Words the verdicts of a validation, with the commands that reproduce each difference.
 *
 * @param words llc's arguments as they were given
 * @param against the file that was checked in place of the passes, or empty
 */
public record Findings(List<Validator.Report> reports, LlcArguments arguments, List<String> words, String against) {
    static long count(List<Validator.Report> reports, Class<? extends Verdict> kind) {
        return reports.stream()
                .map(Validator.Report::verdict)
                .filter(kind::isInstance)
                .count();
    }

    static String totals(List<Validator.Report> reports) {
        return count(reports, Verdict.Agrees.class) + " agree, " + count(reports, Verdict.Differs.class) + " differ, "
                + count(reports, Verdict.Unknown.class) + " undecided\n";
    }

    String text() {
        return reports.stream().map(this::describe).collect(Collectors.joining()) + totals(reports);
    }

    public String describe(Validator.Report report) {
        if (report.verdict() instanceof Verdict.Agrees agrees) {
            return report.function() + ": agrees on " + agrees.inputs() + " inputs\n";
        }
        if (report.verdict() instanceof Verdict.Unknown unknown) {
            return report.function() + ": undecided: " + unknown.reason() + "\n";
        }
        Verdict.Differs found = (Verdict.Differs) report.verdict();
        Difference difference = found.difference();
        String inputs = RunFlags.spell(found.inputs());
        String run = "gisel run" + targetFlags() + " --function " + ShellWords.quote(report.function()) + inputs
                + (difference.printable() ? " --print " + ShellWords.quote(difference.what()) : "");
        return report.function() + ": differs " + (against.isEmpty() ? "after " + found.pass() : "in " + against) + "\n"
                + (found.rule().isEmpty() ? "" : "  rule:     " + found.rule() + "\n")
                + "  input:    "
                + (inputs.isEmpty()
                        ? "any"
                        : inputs.replace("--set ", "")
                                .replace("--", "")
                                .replace("=", " = ")
                                .strip())
                + "\n"
                + "  expected: " + difference.what() + " = " + difference.expected() + " in lane " + difference.lane()
                + "\n"
                + "  found:    " + difference.what() + " = " + difference.found() + "\n"
                + "  to see the expected value: " + run + " " + ShellWords.quote(arguments.input()) + "\n"
                + "  to see the value found:    "
                + (against.isEmpty() ? llc() + " | " + run + " -" : run + " " + ShellWords.quote(against)) + "\n";
    }

    private String llc() {
        return "gisel llc " + words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    }

    private String targetFlags() {
        Settings settings = arguments.settings();
        return Stream.of("-mtriple=" + settings.triple, "-mcpu=" + settings.processor, "-mattr=" + settings.features)
                .filter(flag -> !flag.endsWith("="))
                .map(flag -> " " + ShellWords.quote(flag))
                .collect(Collectors.joining());
    }
}
