package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The lines of an IR module. People break a statement over several, and put comments anywhere. */
public final class IrLines {
    private static final List<String> KEYWORDS =
            List.of("define", "declare", "attributes", "target", "source_filename", "module", "uselistorder");

    /** What stands between two lines in a MIR file. */
    private static final String BREAK = "\n  ";

    /** One string, since the collector would otherwise move each line for as long as the functions take. */
    private final String text;

    private final int[] starts;
    private final int[] codeLengths;
    /** The code of those lines of which it is no prefix. */
    private final Map<Integer, String> rewritten = new HashMap<>();

    private final BitSet statements = new BitSet();
    private final int[] numbers;
    private final int indent;

    /** Takes the lines without their common indentation, their numbers in the file, and that indentation. */
    public IrLines(List<String> written, int[] numbers, int indent) {
        text = String.join(BREAK, written);
        starts = new int[written.size() + 1];
        codeLengths = new int[written.size()];
        this.numbers = numbers;
        this.indent = indent;

        boolean inComment = false;
        for (int index = 0; index < codeLengths.length; index++) {
            String line = written.get(index);
            String code = line;
            boolean isPlain = !inComment && line.indexOf('/') < 0 && line.indexOf('\t') < 0;
            int comment = line.indexOf(';');
            if (isPlain && comment >= 0 && line.lastIndexOf('"', comment) < 0) {
                code = line.substring(0, comment);
            } else if (!isPlain || comment >= 0) {
                StringBuilder bare = new StringBuilder();
                inComment = appendCode(line, inComment, bare);
                code = bare.toString();
                rewritten.put(index, code);
            }
            starts[index + 1] = starts[index] + line.length() + BREAK.length();
            codeLengths[index] = code.length();
            if (startsStatement(code, IrText.afterBlanks(code, 0))) {
                statements.set(index);
            }
        }
    }

    /** Returns whether the line ends inside a comment. */
    private static boolean appendCode(String line, boolean startsInComment, StringBuilder code) {
        boolean inComment = startsInComment;
        boolean quoted = false;
        for (int at = 0; at < line.length(); at++) {
            char c = line.charAt(at);
            if (!quoted && line.startsWith(inComment ? "*/" : "/*", at)) {
                inComment = !inComment;
                code.append(' ');
                at++;
            } else if (!inComment) {
                if (c == ';' && !quoted) {
                    break;
                }
                quoted ^= c == '"';
                code.append(c == '\t' && !quoted ? ' ' : c);
            }
        }
        return inComment;
    }

    IrLines plus(List<String> more) {
        List<String> all = new ArrayList<>(written());
        all.addAll(more);
        return new IrLines(all, numbers, indent);
    }

    int size() {
        return codeLengths.length;
    }

    List<String> written() {
        return IntStream.range(0, size()).mapToObj(this::written).toList();
    }

    private String written(int index) {
        return text.substring(starts[index], starts[index + 1] - BREAK.length());
    }

    /** Returns all lines, each but the first indented as in a MIR file. */
    String indented() {
        return text;
    }

    /** Returns the first line from this one on that starts a statement, or the number of lines. */
    int nextStatement(int from) {
        int next = statements.nextSetBit(from);
        return next < 0 ? size() : next;
    }

    /** Returns a line without comments and tabs. */
    String code(int index) {
        String code = rewritten.get(index);
        return code != null ? code : text.substring(starts[index], starts[index] + codeLengths[index]);
    }

    SourceLine source(int index) {
        return index < 0 || index >= numbers.length
                ? SourceLine.NONE
                : new SourceLine(numbers[index], " ".repeat(indent) + written(index));
    }

    /** Whether a line, whose indentation ends at an index, starts something that stands outside functions. */
    private static boolean startsStatement(String line, int start) {
        if (start == line.length()) {
            return false;
        }
        char first = line.charAt(start);
        if (first == '%' && !line.contains("type")) {
            return false;
        }
        if ("@!%$".indexOf(first) >= 0) {
            int equals = IrText.afterBlanks(line, IrText.nameEnd(line, start + 1));
            return line.startsWith("=", equals)
                    && (first != '%' || line.startsWith("type", IrText.afterBlanks(line, equals + 1)));
        }
        for (String keyword : KEYWORDS) {
            if (line.startsWith(keyword, start)) {
                int end = start + keyword.length();
                return end == line.length() || line.charAt(end) == ' ' || line.charAt(end) == '#';
            }
        }
        return false;
    }

    /** Returns the index after the last line of the statement that starts at one. A function's ends where its body opens. */
    int statementEnd(int first) {
        boolean isFunction = code(first).stripLeading().startsWith("define");
        boolean isNamed = false;
        int end = first;
        do {
            String line = code(end++);
            isNamed |= isFunction && line.indexOf('@') >= 0;
            if (isNamed && line.stripTrailing().endsWith("{")) {
                break;
            }
        } while (end < size() && !statements.get(end));
        return end;
    }

    /** Returns the code of the statement that starts at a line, on one line. */
    String statement(int first) {
        StringJoiner joined = new StringJoiner(" ");
        for (int index = first, end = statementEnd(first); index < end; index++) {
            joined.add(code(index));
        }
        return joined.toString().strip();
    }
}
