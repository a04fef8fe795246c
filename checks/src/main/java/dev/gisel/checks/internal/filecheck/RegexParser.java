package dev.gisel.checks.internal.filecheck;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Reads a POSIX extended regular expression into a tree. */
final class RegexParser {
    static final int UNBOUNDED = -1;
    private static final int MAX_COUNT = 255;
    private static final int MAX_DEPTH = 200;

    /** Each class as pairs of first and last characters. */
    private static final Map<String, String> CLASSES = Map.ofEntries(
            Map.entry("alnum", "09AZaz"),
            Map.entry("alpha", "AZaz"),
            Map.entry("blank", "  \t\t"),
            Map.entry("cntrl", "\0\37\177\177"),
            Map.entry("digit", "09"),
            Map.entry("graph", "!~"),
            Map.entry("lower", "az"),
            Map.entry("print", " ~"),
            Map.entry("punct", "!/:@[`{~"),
            Map.entry("space", "\t\r  "),
            Map.entry("upper", "AZ"),
            Map.entry("xdigit", "09AFaf"));

    sealed interface Node {}

    record OneOf(BitSet bytes) implements Node {}

    record Sequence(List<Node> parts) implements Node {}

    record Choice(Node first, Node second) implements Node {}

    record Repeat(Node body, int min, int max) implements Node {}

    enum Anchor implements Node {
        LINE_START,
        LINE_END,
        WORD_START,
        WORD_END
    }

    private final CheckCursor in;
    private final boolean ignoreCase;

    private RegexParser(String source, boolean ignoreCase) {
        this.in = new CheckCursor(source);
        this.ignoreCase = ignoreCase;
    }

    static Node parse(String source, boolean ignoreCase) {
        RegexParser parser = new RegexParser(source, ignoreCase);
        Node node = parser.choice(0);
        if (!parser.in.done()) {
            throw invalid("a ')' closes nothing");
        }
        return node;
    }

    static Malformed invalid(String why) {
        return new Malformed("invalid regular expression: " + why);
    }

    private Node choice(int depth) {
        if (depth > MAX_DEPTH) {
            throw invalid("groups are nested more than " + MAX_DEPTH + " deep");
        }
        Node node = sequence(depth);
        while (in.take("|")) {
            node = new Choice(node, sequence(depth));
        }
        return node;
    }

    private Node sequence(int depth) {
        List<Node> parts = new ArrayList<>();
        while (!in.done() && in.peek() != '|' && in.peek() != ')') {
            Node atom = atom(depth);
            parts.add(atom != Anchor.LINE_START && atRepetition() ? repetition(atom) : atom);
        }
        if (parts.isEmpty()) {
            throw invalid("it, or one of its alternatives, is empty");
        }
        return new Sequence(parts);
    }

    private boolean atRepetition() {
        int c = in.peek();
        return c == '*' || c == '+' || c == '?' || (c == '{' && Bytes.isDigit(in.peek(1)));
    }

    private Node atom(int depth) {
        if (atRepetition()) {
            throw invalid("'" + in.next() + "' has nothing to repeat");
        }
        char c = in.next();
        return switch (c) {
            case '(' -> group(depth);
            case '[' -> bracket();
            case '^' -> Anchor.LINE_START;
            case '$' -> Anchor.LINE_END;
            case '.' -> set(new BitSet(), true);
            case '\\' -> escaped();
            default -> literal(c);
        };
    }

    private Node group(int depth) {
        Node body = in.peek() == ')' ? new Sequence(List.of()) : choice(depth + 1);
        if (!in.take(")")) {
            throw invalid("a '(' is never closed");
        }
        return body;
    }

    private Node escaped() {
        if (in.done()) {
            throw invalid("it ends in a backslash");
        }
        if (in.peek() >= '1' && in.peek() <= '9') {
            throw invalid("back-references are not supported; capture with [[NAME:...]] and use [[NAME]]");
        }
        return literal(in.next());
    }

    private Node literal(char c) {
        BitSet bytes = new BitSet();
        bytes.set(c);
        return set(bytes, false);
    }

    private Node repetition(Node body) {
        char operator = in.next();
        if (operator != '{') {
            return new Repeat(body, operator == '+' ? 1 : 0, operator == '?' ? 1 : UNBOUNDED);
        }
        int min = count();
        int max = !in.take(",") ? min : Bytes.isDigit(in.peek()) ? count() : UNBOUNDED;
        if (!in.take("}")) {
            throw invalid("a count is not closed by '}'; before FileCheck's own '}}', put it in parentheses");
        }
        if (max != UNBOUNDED && max < min) {
            throw invalid("the counts " + min + " and " + max + " are in the wrong order");
        }
        return new Repeat(body, min, max);
    }

    private int count() {
        int count = 0;
        while (Bytes.isDigit(in.peek())) {
            count = count * 10 + in.next() - '0';
            if (count > MAX_COUNT) {
                throw invalid("a count is above " + MAX_COUNT);
            }
        }
        return count;
    }

    private Node bracket() {
        if (in.take("[:<:]]")) {
            return Anchor.WORD_START;
        }
        if (in.take("[:>:]]")) {
            return Anchor.WORD_END;
        }
        boolean negated = in.take("^");
        BitSet bytes = new BitSet();
        if (in.peek() == ']' || in.peek() == '-') {
            bytes.set(in.next());
        }
        while (!in.take("]")) {
            if (in.take("[:")) {
                addClass(bytes, until(":]"));
            } else {
                addRange(bytes);
            }
        }
        return set(bytes, negated);
    }

    private static void addClass(BitSet bytes, String name) {
        String ranges = CLASSES.get(name);
        if (ranges == null) {
            throw invalid("there is no class [:" + name + ":]");
        }
        for (int i = 0; i < ranges.length(); i += 2) {
            bytes.set(ranges.charAt(i), ranges.charAt(i + 1) + 1);
        }
    }

    private void addRange(BitSet bytes) {
        if (in.peek() == '-' && in.peek(1) != ']') {
            throw invalid("a range has no first character");
        }
        char first = member();
        char last = in.peek(1) != ']' && in.take("-") ? member() : first;
        if (last < first) {
            throw invalid("the range " + first + "-" + last + " runs backwards");
        }
        bytes.set(first, last + 1);
    }

    private char member() {
        if (in.done()) {
            throw invalid("a '[' is never closed");
        }
        String element = in.take("[.") ? until(".]") : in.take("[=") ? until("=]") : String.valueOf(in.next());
        if (element.length() != 1) {
            throw invalid("the named character '" + element + "' is not supported; write the character itself");
        }
        return element.charAt(0);
    }

    private String until(String closing) {
        int end = in.text.indexOf(closing, in.at);
        if (end < 0) {
            throw invalid("'" + closing + "' is missing");
        }
        String inside = in.text.substring(in.at, end);
        in.at = end + closing.length();
        return inside;
    }

    private Node set(BitSet bytes, boolean negated) {
        for (int c = 'A'; ignoreCase && c <= 'Z'; c++) {
            if (bytes.get(c) || bytes.get(Bytes.lower(c))) {
                bytes.set(c);
                bytes.set(Bytes.lower(c));
            }
        }
        if (negated) {
            bytes.flip(0, 256);
            bytes.clear('\n');
        }
        return new OneOf(bytes);
    }
}
