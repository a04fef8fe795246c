package dev.gisel.checks.internal.update;

import dev.gisel.checks.internal.run.IrDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Replaces the CHECK lines in the text of a test. Every other line keeps its bytes. */
final class CheckLineEditor {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String UNUSED_NOTE = " No function needs these prefixes, and FileCheck wants a line for each:";

    private static final String ANYTHING = ": {{.*}}";

    /** Lines of a body that come before its first instruction. */
    private static final Pattern PREAMBLE = Pattern.compile("\\s*(bb\\.|liveins:|successors:|;|$)");

    private final Outputs outputs;
    private final boolean isIr;
    private final String comment;
    private final Set<String> unused;
    private final Pattern checkLine;

    private CheckLineEditor(Outputs outputs, boolean isIr) {
        this.isIr = isIr;
        this.comment = isIr ? ";" : "#";
        this.outputs = outputs;
        this.unused = new LinkedHashSet<>(outputs.prefixes());
        this.checkLine = Pattern.compile("\\s*[;#]+\\s*(" + String.join("|", unused)
                + ")(-(NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-[0-9]+))?(\\{LITERAL})?:");
    }

    static String rewrite(String text, boolean isIr, Outputs outputs) {
        if (outputs.prefixes().isEmpty()) {
            return text;
        }
        String mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        int firstEnd = text.indexOf('\n');
        String lineEnd = firstEnd > 0 && text.charAt(firstEnd - 1) == '\r' ? "\r\n" : "\n";
        boolean open = !text.endsWith("\n");
        String closed = text.substring(mark.length()) + (open ? lineEnd : "");
        String rewritten = new CheckLineEditor(outputs, isIr).rewrite(List.of(closed.split("(?<=\n)")), lineEnd);
        return mark + (open ? rewritten.replaceFirst("\r?\n\\z", "") : rewritten);
    }

    private String rewrite(List<String> original, String lineEnd) {
        List<String> lines = withoutChecks(original);
        Map<Integer, List<String>> insertions = new HashMap<>();
        List<Body> bodies = isIr ? Body.findAllInIr(lines) : Body.findAll(lines);
        if (isIr) {
            outputs.compareOrder(bodies.stream().map(Body::function).toList());
        }
        for (Body body : bodies) {
            Map<String, Listing> printed = outputs.bodiesByPrefix(body.function());
            unused.removeAll(printed.keySet());
            int place = isIr
                    ? body.start()
                    : place(lines, body, printed.values().stream().allMatch(Listing::hasOneBlock));
            insertions.put(place, checks(body.function(), printed, isIr ? "  " : Body.indentOf(lines.get(place))));
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i <= lines.size(); i++) {
            insertions
                    .getOrDefault(i, List.of())
                    .forEach(check -> out.append(check).append(lineEnd));
            out.append(i < lines.size() ? lines.get(i) : "");
        }
        out.append(unused.isEmpty() ? "" : comment + UNUSED_NOTE + lineEnd);
        unused.forEach(prefix ->
                out.append(comment + " ").append(prefix).append(ANYTHING).append(lineEnd));
        return out.toString();
    }

    /** In IR, checks that trail a function with its label inside are about what follows its code, and are the user's. */
    private List<String> withoutChecks(List<String> lines) {
        List<String> kept = new ArrayList<>();
        boolean inFunction = false;
        boolean labelWasInside = false;
        for (int i = 0; i < lines.size(); i++) {
            String text = lines.get(i).strip();
            inFunction =
                    isIr && (IrDefinition.nameIn(text).isPresent() || inFunction) && !text.matches("}.*|define.*}");
            labelWasInside = (isCheck(lines, i) && text.contains("-LABEL:")) ? inFunction : labelWasInside;
            boolean trails = labelWasInside && !inFunction && !text.endsWith(ANYTHING);
            boolean separates = text.equals(";") && isCheck(lines, i - 1) && isCheck(lines, i + 1);
            if ((trails || !(isCheck(lines, i) || separates)) && !text.equals(comment + UNUSED_NOTE)) {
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

    private List<String> checks(String function, Map<String, Listing> printed, String indentOfMir) {
        List<String> checks = new ArrayList<>();
        printed.forEach((prefix, listing) -> {
            String mark = (listing.isMir() ? indentOfMir : "") + ";";
            if (!checks.isEmpty()) {
                checks.add(mark);
            }
            listing.checks(prefix, function, !isIr).forEach(check -> checks.add(mark + " " + check));
        });
        return checks;
    }
}
