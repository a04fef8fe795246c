package dev.gisel.checks.internal.filecheck;

import dev.gisel.checks.internal.Colors;
import dev.gisel.checks.internal.filecheck.FileCheckOptions.Filter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The input with each finding marked under its line, for {@code --dump-input}. */
final class InputDump {
    private InputDump() {}

    static String render(LocatedText input, List<Finding> findings, FileCheckOptions options, Colors colors) {
        Map<Integer, List<Finding>> byLine = new HashMap<>();
        int width = String.valueOf(input.lineCount()).length() + 1;
        for (Finding finding : findings) {
            byLine.computeIfAbsent(input.lineOf(finding.where().from()), line -> new ArrayList<>())
                    .add(finding);
            width = Math.max(width, tag(finding).length());
        }
        BitSet shown = shownLines(input, findings, options);
        StringBuilder out = new StringBuilder("Input was:\n<<<<<<\n");
        for (int line = 1; line <= input.lineCount(); line++) {
            if (shown.get(line)) {
                out.append(padded(line + ":", width)).append(input.line(line)).append('\n');
                for (Finding finding : byLine.getOrDefault(line, List.of())) {
                    String mark = padded(tag(finding), width) + mark(input, line, finding);
                    out.append(finding.isError() ? colors.red(mark) : colors.green(mark))
                            .append('\n');
                }
            } else if (line == 1 || shown.get(line - 1)) {
                out.append(padded("...", width).stripTrailing()).append('\n');
            }
        }
        return out.append(">>>>>>\n").toString();
    }

    private static BitSet shownLines(LocatedText input, List<Finding> findings, FileCheckOptions options) {
        Filter filter = options.filter();
        BitSet shown = new BitSet();
        shown.set(0, input.lineCount() + 1, filter == Filter.ALL);
        for (Finding finding : findings) {
            if (finding.isError() || filter != Filter.ERROR) {
                int first = input.lineOf(finding.where().from());
                int last = filter == Filter.ANNOTATION_FULL
                        ? input.lineOf(finding.where().to())
                        : first;
                shown.set(
                        Math.max(1, first - options.context()),
                        Math.min(input.lineCount(), last + options.context()) + 1);
            }
        }
        return shown;
    }

    private static String tag(Finding finding) {
        Directive directive = finding.directive();
        return directive.name() + ":" + directive.source().lineOf(directive.offset());
    }

    private static String mark(LocatedText input, int line, Finding finding) {
        Region where = finding.where();
        int column = input.columnOf(where.from());
        int length = input.columnOf(Math.min(where.to(), input.end(line))) - column;
        return " ".repeat(column - 1)
                + (!finding.matched() ? "X" : finding.isError() ? "!" : "^")
                + "~".repeat(Math.max(0, length - 1))
                + " "
                + finding.message()
                + finding.values();
    }

    private static String padded(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length())) + text + " ";
    }
}
