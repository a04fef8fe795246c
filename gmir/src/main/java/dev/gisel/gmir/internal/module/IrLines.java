package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.List;

/** The lines of an IR module. People break a statement over several, and put comments anywhere. */
public final class IrLines {
    private static final List<String> KEYWORDS =
            List.of("define", "declare", "attributes", "target", "source_filename", "module", "uselistorder");

    private final List<String> written;
    private final List<String> code;
    private final int[] numbers;
    private final int indent;

    /** Takes the lines without their common indentation, their numbers in the file, and that indentation. */
    public IrLines(List<String> written, int[] numbers, int indent) {
        this.written = written;
        this.numbers = numbers;
        this.indent = indent;
        code = new ArrayList<>(written.size());
        boolean inComment = false;
        for (String line : written) {
            boolean isPlain = !inComment && line.indexOf('/') < 0 && line.indexOf('\t') < 0;
            int comment = line.indexOf(';');
            if (isPlain && comment >= 0 && line.lastIndexOf('"', comment) < 0) {
                code.add(line.substring(0, comment));
            } else if (!isPlain || comment >= 0) {
                StringBuilder bare = new StringBuilder();
                inComment = appendCode(line, inComment, bare);
                code.add(bare.toString());
            } else {
                code.add(line);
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
        List<String> all = new ArrayList<>(written);
        all.addAll(more);
        return new IrLines(all, numbers, indent);
    }

    int size() {
        return written.size();
    }

    List<String> written() {
        return written;
    }

    /** Returns a line without comments and tabs. */
    String code(int index) {
        return code.get(index);
    }

    SourceLine source(int index) {
        return index < 0 || index >= numbers.length
                ? SourceLine.NONE
                : new SourceLine(numbers[index], " ".repeat(indent) + written.get(index));
    }

    /** Whether a line, whose indentation ends at an index, starts something that stands outside functions. */
    static boolean startsStatement(String line, int start) {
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
        } while (end < size() && !startsStatement(code(end), IrText.afterBlanks(code(end), 0)));
        return end;
    }

    /** Returns the code of the statement that starts at a line, on one line. */
    String statement(int first) {
        return String.join(" ", code.subList(first, statementEnd(first))).strip();
    }
}
