package dev.gisel.service.internal.diff;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Words a {@link Report}. */
public final class ReportText {
    private static final String ROW = "%-15s %-15s %-15s %-15s %s\n";
    private static final String HEADING =
            String.format(Locale.ROOT, ROW, "scalar", "vector", "memory", "other", "")
                            .stripTrailing() + "\n";

    private ReportText() {}

    /** Returns the changed functions of a part, under the names of their inputs. */
    public static String changes(Report part) {
        StringBuilder text = new StringBuilder();
        String input = "";
        for (Change change : part.changes) {
            if (!change.input().equals(input)) {
                input = change.input();
                text.append(input).append('\n').append(HEADING.indent(2));
            }
            text.append(describe(change).indent(2));
        }
        return text.toString();
    }

    private static String describe(Change change) {
        Counts before = change.before();
        Counts after = change.after();
        if (before == null || after == null) {
            return change.function() + (after == null ? " now fails: " : " no longer fails: ") + change.failure() + "\n"
                    + details(change);
        }
        return row(before, after, change.function()) + details(change);
    }

    private static String details(Change change) {
        Change.Validation validation = change.validation();
        List<String> diff = change.diff();
        return ((validation == null ? "" : validation.verdict() + ": " + validation.detail() + "\n")
                        + (diff == null ? "" : String.join("\n", diff)))
                .indent(2);
    }

    private static String row(Counts before, Counts after, String name) {
        return String.format(
                Locale.ROOT,
                ROW,
                cell(before.scalar(), after.scalar()),
                cell(before.vector(), after.vector()),
                cell(before.memory(), after.memory()),
                cell(before.other(), after.other()),
                name);
    }

    private static String cell(long before, long after) {
        return before == after ? Long.toString(before) : before + " -> " + after;
    }

    /** Returns the inputs of a part that could not be read. */
    public static String errors(Report part) {
        return part.omissions.stream()
                .filter(Report.Omission::isError)
                .map(Report.Omission::reason)
                .collect(Collectors.joining());
    }

    public static String totals(Report all) {
        StringBuilder text = new StringBuilder(all.changes.isEmpty() ? "" : "\n");
        text.append(all.changes.size()).append(" of ").append(all.functions).append(" functions change");
        appendCount(
                text,
                all.changes.stream().filter(change -> change.after() == null).count(),
                "now fail");
        appendCount(
                text,
                all.changes.stream().filter(change -> change.before() == null).count(),
                "no longer fail");
        appendCount(text, all.failingEitherWay, "fail with and without the rules");
        text.append('\n').append((HEADING + row(all.before, all.after, "in all")).indent(2));
        if (all.changes.stream().anyMatch(change -> change.validation() != null)) {
            text.append("Validation: ")
                    .append(all.verdicts("agrees"))
                    .append(" agree, ")
                    .append(all.verdicts(Change.Validation.DIFFERS))
                    .append(" differ, ")
                    .append(all.verdicts(Change.Validation.UNDECIDED))
                    .append(" undecided\n");
        }
        appendTally(text, "Times that each rule fired:", all.fired);
        appendTally(
                text,
                "RUN lines that were skipped:",
                all.omissions.stream()
                        .filter(omission -> !omission.isError())
                        .collect(Collectors.groupingBy(Report.Omission::reason, TreeMap::new, Collectors.counting())));
        return text.toString();
    }

    private static void appendCount(StringBuilder text, long count, String what) {
        text.append(count == 0 ? "" : "; " + count + " " + what);
    }

    private static void appendTally(StringBuilder text, String heading, Map<String, Long> counts) {
        text.append(counts.isEmpty() ? "" : heading + "\n");
        counts.forEach((name, count) -> text.append(String.format(Locale.ROOT, "%8d  %s\n", count, name)));
    }
}
