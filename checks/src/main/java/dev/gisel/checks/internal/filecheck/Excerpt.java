package dev.gisel.checks.internal.filecheck;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.gisel.checks.internal.filecheck.Directive.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The directives from a failed one on, and the input from where it was looked for, to be shown as a diff. */
final class Excerpt {
    /** How many lines of each side are lined up, and how many are shown. */
    private static final int COMPARED = 40;

    private static final int SHOWN = 10;

    private final List<Directive> expected = new ArrayList<>();
    private final Region actual;

    /** The variables that had their values before the failure. Any other matches any operand. */
    private final CheckVariables settled = new CheckVariables();

    private final CheckPattern.Wild anyOperand = new CheckPattern.Wild(new Regex("[^ ,]*", false), null);

    Excerpt(List<Directive> following, Region actual, CheckVariables bindings) {
        this.actual = actual;
        for (int i = 0; i < following.size() && expected.size() < COMPARED; i++) {
            Directive directive = following.get(i);
            if (!directive.kind().floats() && directive.kind() != Kind.LABEL) {
                expected.add(directive);
                for (Variable variable : directive.pattern().uses()) {
                    settled.copy(variable, bindings);
                }
            }
        }
        for (Directive directive : expected) {
            for (CheckPattern.Piece piece : directive.pattern().pieces()) {
                Variable defined = piece.defines();
                if (defined != null) {
                    settled.forget(defined);
                }
            }
        }
    }

    List<String> diff() {
        LocatedText input = actual.source();
        int previous = input.lineOf(actual.from());
        Kind kind = expected.isEmpty() ? Kind.NEXT : expected.get(0).kind();
        int first = kind == Kind.PLAIN ? likeliestLine(previous) : kind == Kind.SAME ? previous : previous + 1;
        int last = Math.min(input.lineOf(actual.to()), first + COMPARED);
        List<Object> lines = new ArrayList<>();
        for (int line = first; line <= last && !endsFunction(input.line(line)); line++) {
            lines.add(actual.between(input.start(line), input.end(line)));
        }
        List<String> diff = new ArrayList<>();
        if (first > previous) {
            diff.add("  " + input.line(first - 1).strip());
        }
        for (AbstractDelta<Object> delta : DiffUtils.diff(
                        new ArrayList<Object>(expected), lines, new MyersDiff<Object>(this::fits), null, true)
                .getDeltas()) {
            if (delta.getType() == DeltaType.EQUAL) {
                add(diff, "  ", delta.getTarget().getLines());
            } else if (delta.getSource().getPosition() < expected.size()) {
                add(diff, "- ", delta.getSource().getLines());
                add(diff, "+ ", delta.getTarget().getLines());
            }
        }
        int end = Math.min(diff.size(), SHOWN);
        while (end > 2 && diff.get(end - 1).startsWith(" ") && diff.get(end - 2).startsWith(" ")) {
            end--;
        }
        return diff.subList(0, end);
    }

    /** The line of this function that has the most words of the failed directive, which may match anywhere. */
    private int likeliestLine(int from) {
        LocatedText input = actual.source();
        List<String> wanted = wordsOf(expected.get(0).readableText());
        int likeliest = from;
        long most = 0;
        for (int line = from; line <= input.lineOf(actual.to()) && !endsFunction(input.line(line)); line++) {
            long shared =
                    wordsOf(input.line(line)).stream().filter(wanted::contains).count();
            if (shared > most) {
                most = shared;
                likeliest = line;
            }
        }
        return likeliest;
    }

    private static List<String> wordsOf(String text) {
        return Stream.of(text.split("\\W+"))
                .filter(word -> word.length() > 1)
                .distinct()
                .toList();
    }

    /** What follows the end of a YAML document is of no use in explaining a failure inside it. */
    private static boolean endsFunction(String line) {
        return line.equals("...");
    }

    private static void add(List<String> diff, String mark, List<Object> run) {
        for (Object each : run.subList(0, Math.min(run.size(), SHOWN / 2 - 1))) {
            String text = each instanceof Region line
                    ? line.source().text(line.from(), line.to()).strip()
                    : ((Directive) each).readableText();
            diff.add(mark + text);
        }
        if (run.size() >= SHOWN / 2) {
            diff.add(mark + "...");
        }
    }

    private boolean fits(Object wanted, Object got) {
        Directive directive = (Directive) wanted;
        Region line = (Region) got;
        if (directive.kind() == Kind.EMPTY) {
            return line.from() == line.to();
        }
        CheckVariables scratch = new CheckVariables();
        List<CheckPattern.Piece> pieces = new ArrayList<>();
        for (CheckPattern.Piece piece : directive.pattern().pieces()) {
            pieces.add(piece instanceof CheckPattern.Fixed fixed ? resolved(fixed) : piece);
        }
        return LongestMatch.find(
                        new CheckPattern(pieces, List.of(), directive.pattern().ignoreCase()), line, scratch)
                != null;
    }

    private CheckPattern.Piece resolved(CheckPattern.Fixed piece) {
        try {
            byte[] text = piece.text(settled);
            return new CheckPattern.Literal(Bytes.raw(text, 0, text.length));
        } catch (NoValue e) {
            return anyOperand;
        }
    }
}
