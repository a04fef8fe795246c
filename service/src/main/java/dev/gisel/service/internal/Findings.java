package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.semantics.internal.validate.Difference;
import dev.gisel.semantics.internal.validate.Validator;
import dev.gisel.semantics.internal.validate.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Words the verdicts of a validation, with the commands that reproduce each difference.
 *
 * @param words llc's arguments as they were given
 * @param against the file that was checked in place of the passes, or empty
 * @param release the one that the passes spoke
 */
public record Findings(
        List<Validator.Report> reports, LlcArguments arguments, List<String> words, String against, Release release) {
    private static final List<String> PASS_FLAGS =
            List.of("o", "run-pass", "passes", "start-before", "start-after", "stop-before", "stop-after");
    private static final List<String> RULE_FLAGS = List.of("rules", "plugin");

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

    /** The launches are those of the file and of the other one, and each kernel's verdict is followed by what they show. */
    String text(TrialLaunches original, TrialLaunches other) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Validator.Report report : reports) {
            text.append(describe(report));
            TrialLaunches.Hazard own = original.hazardOf(report.function());
            TrialLaunches.Hazard hazard = own == null ? other.hazardOf(report.function()) : own;
            if (hazard != null) {
                text.append("  warning:  " + (own == null ? "in " + against + ", " : "") + hazard.what() + "\n")
                        .append("  to see it: " + runOf(report) + hazard.flags() + " "
                                + ShellWords.quote(own == null ? against : arguments.input()) + "\n");
            }
        }
        return text.toString();
    }

    private String runOf(Validator.Report report) {
        return "gisel run" + flagsWithout(PASS_FLAGS, RULE_FLAGS) + " --function "
                + ShellWords.quote(report.function());
    }

    /** Returns the totals, after a count of the reasons if several functions are undecided. */
    static String summary(List<Validator.Report> reports) {
        Map<String, Long> reasons = reports.stream()
                .map(Validator.Report::verdict)
                .filter(Verdict.Unknown.class::isInstance)
                .collect(Collectors.groupingBy(
                        verdict -> ((Verdict.Unknown) verdict).reason().replaceFirst("(?s)(?<= failed): .*", ""),
                        TreeMap::new,
                        Collectors.counting()));
        String counted = reasons.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(reason -> String.format(Locale.ROOT, "%6d  %s\n", reason.getValue(), reason.getKey()))
                .collect(Collectors.joining("", "Why functions are undecided:\n", ""));
        return (count(reports, Verdict.Unknown.class) > 1 ? counted : "") + totals(reports);
    }

    public String describe(Validator.Report report) {
        if (report.verdict() instanceof Verdict.Agrees agrees) {
            return report.function() + ": agrees on " + agrees.inputs() + " inputs"
                    + (agrees.blocks() > 1
                            ? ", which reached " + agrees.reached() + " of " + agrees.blocks() + " blocks\n"
                            : "\n");
        }
        if (report.verdict() instanceof Verdict.Unknown unknown) {
            return report.function() + ": undecided: " + unknown.reason() + "\n";
        }
        Verdict.Differs found = (Verdict.Differs) report.verdict();
        Difference difference = found.difference();
        String inputs = RunFlags.spell(found.inputs());
        String run = runOf(report) + inputs + " --print " + ShellWords.quote(difference.what());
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
                + (against.isEmpty() ? llc(found) + " | " + run + " -" : run + " " + ShellWords.quote(against)) + "\n";
    }

    /** A later pass may hide the difference, or fail, so this stops where it showed. */
    private String llc(Verdict.Differs found) {
        return "gisel llc" + flagsWithout(PASS_FLAGS, List.of()) + " -run-pass=" + String.join(",", found.passes())
                + " " + ShellWords.quote(arguments.input());
    }

    /** Keeps every flag that may say how the input is read. */
    private String flagsWithout(List<String> some, List<String> more) {
        OwnFlags flags = new OwnFlags(words);
        Stream.concat(some.stream(), more.stream()).forEach(flags::values);
        flags.takeMatching(Pattern.compile("--?pipeline(=.*)?"));
        List<String> left = new ArrayList<>();
        // What the passes print may no longer show the release.
        if (against.isEmpty() && release != Release.DEFAULT) {
            flags.values("llvm");
            left.add("--llvm=" + release.number());
        }
        left.addAll(flags.left());
        left.remove(arguments.input());
        return left.stream().map(word -> " " + ShellWords.quote(word)).collect(Collectors.joining());
    }
}
