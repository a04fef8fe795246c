package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.rewrite.internal.tree.Place;
import dev.gisel.rewrite.internal.tree.RuleFileError;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;

/** A cursor over a rule file. Comments and blanks are skipped, and so are line ends except within a line of MIR. */
public final class RuleText {
    private final String file;
    private final List<String> lines;
    private int row;
    private int column;
    private boolean withinLine;
    // The parser asks for the same line and word many times over, and at start-up each question counts.
    private int heldRow = -1;
    private char[] held = {};
    private int wordColumn = -1;
    private String word = "";

    RuleText(String file, String text) {
        this.file = file;
        lines = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .concat("\n")
                .lines()
                .toList();
    }

    /** Starts at a row of lines that end with an empty one. */
    RuleText(String file, List<String> lines, int row) {
        this.file = file;
        this.lines = lines;
        this.row = row;
    }

    /** Returns a cursor at this place in a text in which, from here on, other words stand for some. */
    RuleText withWords(Map<String, String> words) {
        int from = row;
        int skipped = column;
        RuleText changed = new RuleText(
                file,
                words.isEmpty()
                        ? lines
                        : new AbstractList<>() {
                            private int knownIndex = -1;
                            private String known = "";

                            @Override
                            public String get(int index) {
                                if (index != knownIndex) {
                                    known = replaced(lines.get(index), index == from ? skipped : 0, words);
                                    knownIndex = index;
                                }
                                return known;
                            }

                            @Override
                            public int size() {
                                return lines.size();
                            }
                        },
                row);
        changed.column = column;
        return changed;
    }

    static String replaced(String line, int from, Map<String, String> words) {
        char[] chars = line.toCharArray();
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (int start = from, end; start < chars.length; start = end + 1) {
            end = start;
            while (end < chars.length && isWordPart(chars[end])) {
                end++;
            }
            String other = end == start ? null : words.get(line.substring(start, end));
            if (other != null) {
                out.append(line, copied, start).append(other);
                copied = end;
            }
        }
        return copied == 0 ? line : out.append(line, copied, chars.length).toString();
    }

    private static boolean isWordPart(char c) {
        return isPrintableAscii(c)
                ? c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z')
                : Character.isLetterOrDigit(c);
    }

    private static boolean isPrintableAscii(char c) {
        return c > ' ' && c <= '~';
    }

    /** Moves to where a cursor of {@link #withWords} has got. */
    void continueFrom(RuleText other) {
        row = other.row;
        String line = other.lines.get(row);
        column = line.substring(0, other.column).isBlank()
                ? other.column
                : Math.max(0, lines.get(row).length() - (line.length() - other.column));
    }

    /** Returns the lines from a place to the last that another cursor has read from. */
    String linesFrom(Place start, RuleText reader) {
        int last = reader.lines.get(reader.row).substring(0, reader.column).isBlank() ? reader.row - 1 : reader.row;
        while (last >= start.line().number()
                && (lines.get(last).isBlank() || lines.get(last).strip().startsWith("#"))) {
            last--;
        }
        return String.join("\n", lines.subList(start.line().number() - 1, last + 1)) + "\n";
    }

    /** After a mistake: moves to the next line that starts a statement. */
    void skipToStatementAfter(Place start) {
        withinLine = false;
        row = start.line().number() - 1;
        for (column = lines.get(row).length();
                !atEnd() && !peekName().equals("rule") && !peekName().equals("disable"); ) {
            column = lines.get(row).length();
        }
    }

    public void stayWithinLine(boolean stay) {
        withinLine = stay;
    }

    /** Returns the next character that counts, or a newline at the end of what may be read. */
    char peek() {
        while (true) {
            if (heldRow != row) {
                held = lines.get(row).toCharArray();
                heldRow = row;
                wordColumn = -1;
            }
            while (column < held.length
                    && (held[column] == ' '
                            || (!isPrintableAscii(held[column]) && Character.isWhitespace(held[column])))) {
                column++;
            }
            if (column < held.length && held[column] != '#' && held[column] != ';') {
                return held[column];
            }
            if (withinLine || row == lines.size() - 1) {
                return '\n';
            }
            row++;
            column = 0;
        }
    }

    boolean atEnd() {
        return peek() == '\n';
    }

    Place place() {
        peek();
        return new Place(file, new SourceLine(row + 1, lines.get(row)), column + 1);
    }

    /** Returns what was read since a place, if that is on this line, and else the rest of the place's line. */
    String since(Place start) {
        String line = start.line().text();
        int end = start.line().number() == row + 1 ? column : line.length();
        String text = line.substring(start.column() - 1, end);
        int comment = Math.min((text + "#").indexOf('#'), (text + ";").indexOf(';'));
        return text.substring(0, comment).strip();
    }

    boolean sees(String symbol) {
        return peek() == symbol.charAt(0)
                && (symbol.length() == 1 || lines.get(row).startsWith(symbol, column));
    }

    boolean take(String symbol) {
        boolean found = sees(symbol);
        column += found ? symbol.length() : 0;
        return found;
    }

    void expect(String symbol) {
        if (!take(symbol)) {
            throw expected("'" + symbol + "'", "");
        }
    }

    RuleFileError expected(String what, String hint) {
        String found = atEnd()
                ? (withinLine ? "the end of the line" : "the end of the file")
                : "'" + (peekName().isEmpty() ? "" + peek() : peekName()) + "'";
        return place().error("expected " + what + ", not " + found, hint);
    }

    /** Returns the letters, digits and underscores that come next, and these further characters among them. */
    String peekWord(String further) {
        if (atEnd()) {
            return "";
        }
        if (wordColumn != column) {
            word = wordWith("");
            wordColumn = column;
        }
        int end = column + word.length();
        return end < held.length && further.indexOf(held[end]) >= 0 ? wordWith(further) : word;
    }

    private String wordWith(String further) {
        int end = column;
        while (end < held.length && (isWordPart(held[end]) || further.indexOf(held[end]) >= 0)) {
            end++;
        }
        return new String(held, column, end - column);
    }

    /** Names of rules, actions, features and intrinsics may hold dashes and dots. */
    String peekName() {
        return peekWord("-.");
    }

    String name(String what) {
        String name = peekName();
        if (name.isEmpty()) {
            throw expected(what, "");
        }
        column += name.length();
        return name;
    }

    boolean takeWord(String wanted) {
        boolean found = peek() == wanted.charAt(0) && peekWord("").equals(wanted);
        column += found ? wanted.length() : 0;
        return found;
    }

    /** Reads what stands between double quotes, if one comes next. */
    String quoted() {
        Place start = place();
        if (!take("\"")) {
            return "";
        }
        int end = lines.get(row).indexOf('"', column);
        if (end < 0) {
            throw start.error("this text has no closing quote", "");
        }
        String text = lines.get(row).substring(column, end);
        column = end + 1;
        return text;
    }
}
