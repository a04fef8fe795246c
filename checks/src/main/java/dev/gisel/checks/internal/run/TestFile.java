package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A test: its RUN lines, its conditions, and where its functions are. */
public final class TestFile {
    /** A word that speaks to the test runner when a colon follows it. */
    enum Keyword {
        RUN,
        REQUIRES,
        UNSUPPORTED,
        XFAIL,
        DEFINE,
        REDEFINE
    }

    /** What follows a keyword, with continued lines joined. */
    record Statement(Keyword keyword, String text, SourceLine line) {}

    private static final List<Keyword> KEYWORDS = List.of(Keyword.values());

    private final Path path;
    private final byte[] bytes;
    private final List<Statement> statements = new ArrayList<>();

    /** The function, or the empty string, from each line on. */
    private final TreeMap<Integer, String> functionFrom = new TreeMap<>(Map.of(0, ""));

    private int functions;
    private int documentStart = 1;
    private boolean ended;

    public TestFile(Path path, byte[] bytes) {
        this.path = path;
        this.bytes = bytes;
        int number = 1;
        for (int start = 0; start < bytes.length; number++) {
            int end = start;
            boolean mayHaveKeyword = false;
            for (; end < bytes.length && bytes[end] != '\n'; end++) {
                mayHaveKeyword |= (bytes[end] == ':' || bytes[end] == '.') && endsKeyword(start, end);
            }
            if (mayHaveKeyword && !ended) {
                readStatement(new SourceLine(number, text(start, end)));
            }
            if (bytes[start] == '-' || bytes[start] == '.' || bytes[start] == 'n') {
                readStructure(number, text(start, end));
            }
            start = end + 1;
        }
    }

    public Path path() {
        return path;
    }

    public String name() {
        return path.toString();
    }

    public byte[] bytes() {
        return bytes;
    }

    int functionCount() {
        return functions;
    }

    /** The function whose document holds a line, or the empty string. */
    String functionAt(int line) {
        return functionFrom.floorEntry(line).getValue();
    }

    /** Throws {@link InputError} if the last of them is continued by no line, or lines have run together. */
    List<Statement> statements(Keyword keyword) {
        List<Statement> found = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement.text.indexOf('\r') >= 0) {
                throw new InputError(
                        new SourceLine(statement.line.number(), ""),
                        "a line ends in a carriage return alone",
                        "save the file with LF or CRLF line ends");
            }
            if (statement.keyword != keyword) {
                continue;
            }
            if (isContinued(found)) {
                Statement start = found.remove(found.size() - 1);
                String joined = start.text.substring(0, start.text.length() - 1) + " " + statement.text;
                found.add(new Statement(keyword, joined, start.line));
            } else {
                found.add(statement);
            }
        }
        if (isContinued(found)) {
            throw new InputError(
                    found.get(found.size() - 1).line,
                    "the line ends in a backslash, but no " + keyword + " line follows");
        }
        return found;
    }

    private static boolean isContinued(List<Statement> statements) {
        return !statements.isEmpty()
                && statements.get(statements.size() - 1).text.endsWith("\\");
    }

    /** A quick test by the last two letters, which spares decoding nearly every line. */
    private boolean endsKeyword(int lineStart, int at) {
        if (at - lineStart < 3) {
            return false;
        }
        int first = bytes[at - 2];
        return switch (bytes[at - 1]) {
            case 'N' -> first == 'U';
            case 'S' -> first == 'E';
            case 'D' -> first == 'E' || first == 'N';
            case 'L' -> first == 'I';
            case 'E' -> first == 'N';
            default -> false;
        };
    }

    private void readStatement(SourceLine line) {
        String text = line.text();
        int first = text.length();
        Keyword found = null;
        for (Keyword keyword : KEYWORDS) {
            int at = text.indexOf(keyword.name() + ":");
            if (at >= 0 && at < first && startsWord(text, at)) {
                first = at;
                found = keyword;
            }
        }
        if (found != null) {
            statements.add(new Statement(
                    found, text.substring(first + found.name().length() + 1).strip(), line));
        } else {
            ended = text.endsWith("END.") && startsWord(text, text.length() - "END.".length());
        }
    }

    private static boolean startsWord(String text, int at) {
        return at == 0 || !(Character.isLetterOrDigit(text.charAt(at - 1)) || "_-".indexOf(text.charAt(at - 1)) >= 0);
    }

    private void readStructure(int number, String line) {
        if (line.startsWith("name:")) {
            functions++;
            functionFrom.put(documentStart, line.substring("name:".length()).strip());
        } else if (line.startsWith("---") || line.startsWith("...")) {
            documentStart = number;
            functionFrom.put(number, "");
        }
    }

    private String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8).replace("\uFEFF", "").stripTrailing();
    }
}
