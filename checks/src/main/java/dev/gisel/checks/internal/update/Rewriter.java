package dev.gisel.checks.internal.update;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Replaces the CHECK lines in the text of a test. Every other line keeps its bytes. */
final class Rewriter {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String UNUSED_NOTE =
            "# No function needs these prefixes, and FileCheck wants a line for each:";

    /** Lines of a body that come before its first instruction. */
    private static final Pattern PREAMBLE = Pattern.compile("\\s*(bb\\.|liveins:|successors:|;|$)");

    private final Outputs outputs;
    private final Set<String> unused;
    private final Pattern checkLine;

    private Rewriter(Outputs outputs) {
        this.outputs = outputs;
        this.unused = new LinkedHashSet<>(outputs.prefixes());
        this.checkLine = Pattern.compile("\\s*[;#]+\\s*(" + String.join("|", unused)
                + ")(-(NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-[0-9]+))?(\\{LITERAL})?:");
    }

    static String rewrite(String text, Outputs outputs) {
        if (outputs.prefixes().isEmpty()) {
            return text;
        }
        String mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        int firstEnd = text.indexOf('\n');
        String lineEnd = firstEnd > 0 && text.charAt(firstEnd - 1) == '\r' ? "\r\n" : "\n";
        boolean open = !text.endsWith("\n");
        String closed = text.substring(mark.length()) + (open ? lineEnd : "");
        String rewritten = new Rewriter(outputs).rewrite(List.of(closed.split("(?<=\n)")), lineEnd);
        return mark + (open ? rewritten.replaceFirst("\r?\n\\z", "") : rewritten);
    }

    private String rewrite(List<String> original, String lineEnd) {
        List<String> lines = withoutChecks(original);
        Map<Integer, List<String>> insertions = new HashMap<>();
        for (Body body : Body.findAll(lines)) {
            Map<String, List<String>> printed = outputs.bodiesByPrefix(body.function());
            unused.removeAll(printed.keySet());
            int place = place(lines, body, printed.values().stream().allMatch(CheckPatterns::hasOneBlock));
            insertions.put(place, checks(body.function(), printed, Body.indentOf(lines.get(place))));
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            insertions
                    .getOrDefault(i, List.of())
                    .forEach(check -> out.append(check).append(lineEnd));
            out.append(lines.get(i));
        }
        out.append(unused.isEmpty() ? "" : UNUSED_NOTE + lineEnd);
        unused.forEach(
                prefix -> out.append("# ").append(prefix).append(": {{.*}}").append(lineEnd));
        return out.toString();
    }

    private List<String> withoutChecks(List<String> lines) {
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String text = lines.get(i).strip();
            boolean separates = text.equals(";") && isCheck(lines, i - 1) && isCheck(lines, i + 1);
            if (!isCheck(lines, i) && !separates && !text.equals(UNUSED_NOTE)) {
                kept.add(lines.get(i));
            }
        }
        return kept;
    }

    private boolean isCheck(List<String> lines, int index) {
        return index >= 0
                && index < lines.size()
                && checkLine.matcher(lines.get(index)).lookingAt();
    }

    /** The line before which the checks go: the first instruction of a single block, else the body's first line. */
    private static int place(List<String> lines, Body body, boolean oneBlock) {
        for (int i = body.start(); oneBlock && i < body.end(); i++) {
            if (!PREAMBLE.matcher(lines.get(i)).lookingAt()) {
                return i;
            }
        }
        int first = body.start();
        while (lines.get(first).isBlank()) {
            first++;
        }
        return first;
    }

    private static List<String> checks(String function, Map<String, List<String>> printed, String indent) {
        List<String> checks = new ArrayList<>();
        printed.forEach((prefix, body) -> {
            if (!checks.isEmpty()) {
                checks.add(indent + ";");
            }
            checks.add(indent + "; " + prefix + "-LABEL: name: " + label(function));
            String suffix = ": ";
            for (String pattern : CheckPatterns.of(body)) {
                checks.add(indent + "; " + prefix + suffix + pattern);
                suffix = "-NEXT: ";
            }
        });
        return checks;
    }

    /** The printer puts quotes around an unusual name. */
    private static String label(String function) {
        return (function.matches("[A-Za-z_][\\w.]*") ? "" : "{{['\"]?}}") + CheckPatterns.quoted(function);
    }
}
