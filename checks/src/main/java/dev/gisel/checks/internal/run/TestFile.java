package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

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
    record Statement(Keyword keyword, String text, SourceLine line) {
        Statement withText(String other) {
            return new Statement(keyword, other, line);
        }
    }

    private static final List<Keyword> KEYWORDS = List.of(Keyword.values());
    private static final Pattern LINE_NUMBER = Pattern.compile("%%|%\\(line *(?:([-+]) *([0-9]{1,9}))?\\)");
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final Path path;
    private final String name;
    private final byte[] bytes;
    private final boolean isIr;
    private final List<Statement> statements = new ArrayList<>();

    /** The function, or the empty string, from each line on. */
    private final TreeMap<Integer, String> functionFrom = new TreeMap<>(Map.of(0, ""));

    private int functions;
    private int documentStart = 1;
    private boolean ended;

    public TestFile(Path path, byte[] bytes) {
        this(path, path.toString(), bytes);
    }

    /** Messages call it by the name. */
    public TestFile(Path path, String name, byte[] bytes) {
        this.path = path;
        this.name = name;
        this.bytes = bytes;
        this.isIr = name().endsWith(".ll") || LlvmIr.is(bytes);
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
            if (isIr && (bytes[start] <= ' ' || bytes[start] == 'd' || bytes[start] == '}' || start == 0)) {
                readIrStructure(number, text(start, end));
            } else if (bytes[start] == '-' || bytes[start] == '.' || bytes[start] == 'n') {
                readStructure(number, text(start, end));
            }
            start = end + 1;
        }
    }

    public Path path() {
        return path;
    }

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Returns the bytes without a byte-order mark, which LLVM's programs do not read. */
    byte[] content() {
        int mark = BYTE_ORDER_MARK.length;
        return Arrays.mismatch(bytes, BYTE_ORDER_MARK) == mark ? Arrays.copyOfRange(bytes, mark, bytes.length) : bytes;
    }

    public boolean isIr() {
        return isIr;
    }

    /** Throws {@link InputError} for a text in which every other byte is zero. */
    void requireUtf8() {
        if (bytes.length >= 4 && ((bytes[2] == 0) != (bytes[3] == 0))) {
            throw new InputError(
                    new SourceLine(1, ""), "the file is not UTF-8 text", "if it is UTF-16, save it as UTF-8");
        }
    }

    /** Throws {@link InputError} for an XFAIL line that cannot be read. */
    public boolean expectsFailure() {
        boolean expected = false;
        for (Statement statement : statements(Keyword.XFAIL)) {
            expected |= FeatureExpression.anyIs(true, statement);
        }
        return expected;
    }

    boolean hasFunction(String name) {
        return functionFrom.containsValue(name);
    }

    int functionCount() {
        return functions;
    }

    /** The function whose document holds a line, or the empty string. */
    String functionAt(int line) {
        return functionFrom.floorEntry(line).getValue();
    }

    /** Throws {@link InputError} if the last of them is continued by no line, or lines have run together. */
    List<Statement> statements(Keyword... keywords) {
        List<Statement> found = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement.text.indexOf('\r') >= 0) {
                throw new InputError(
                        new SourceLine(statement.line.number(), ""),
                        "a line ends in a carriage return alone",
                        "save the file with LF or CRLF line ends");
            }
            if (!List.of(keywords).contains(statement.keyword)) {
                continue;
            }
            if (!isContinued(found)) {
                found.add(statement.withText(statement.text.strip()));
                continue;
            }
            Statement start = found.remove(found.size() - 1);
            if (start.keyword != statement.keyword) {
                throw notContinued(start);
            }
            String head = start.text.substring(0, start.text.length() - 1);
            found.add(start.withText(
                    start.keyword == Keyword.RUN
                            ? head + statement.text
                            : head.stripTrailing() + " " + statement.text.strip()));
        }
        if (isContinued(found)) {
            throw notContinued(found.get(found.size() - 1));
        }
        return found;
    }

    private static InputError notContinued(Statement statement) {
        return new InputError(
                statement.line, "the line ends in a backslash, but no " + statement.keyword + " line follows");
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
            String rest = text.substring(first + found.name().length() + 1);
            statements.add(new Statement(found, withLineNumbers(rest, line.number()), line));
        } else {
            ended = text.endsWith("END.") && startsWord(text, text.length() - "END.".length());
        }
    }

    private static String withLineNumbers(String text, long number) {
        return LINE_NUMBER.matcher(text).replaceAll(found -> {
            long offset = found.group(1) == null ? 0 : Long.parseLong(found.group(1) + found.group(2));
            return found.group().equals("%%") ? "%%" : Long.toString(number + offset);
        });
    }

    private static boolean startsWord(String text, int at) {
        return at == 0 || !(Character.isLetterOrDigit(text.charAt(at - 1)) || "_-".indexOf(text.charAt(at - 1)) >= 0);
    }

    private void readIrStructure(int number, String line) {
        Optional<String> name = IrDefinition.nameIn(line);
        if (name.isPresent() || line.startsWith("}")) {
            functions += name.isPresent() ? 1 : 0;
            functionFrom.put(number, name.orElse(""));
        }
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
