package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.List;

/** A cursor over a rule file. Comments and blanks are skipped, and so are line ends except within a line of MIR. */
final class RuleText {
    private final String file;
    private final List<String> lines;
    private int row;
    private int column;
    private boolean withinLine;

    RuleText(String file, String text) {
        this.file = file;
        lines = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .concat("\n")
                .lines()
                .toList();
    }

    void stayWithinLine(boolean stay) {
        withinLine = stay;
    }

    /** Returns the next character that counts, or a newline at the end of what may be read. */
    char peek() {
        while (true) {
            String line = lines.get(row);
            while (column < line.length() && Character.isWhitespace(line.charAt(column))) {
                column++;
            }
            if (column < line.length() && line.charAt(column) != '#' && line.charAt(column) != ';') {
                return line.charAt(column);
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
        return line.substring(start.column() - 1, end)
                .replaceFirst("[#;].*", "")
                .strip();
    }

    boolean take(String symbol) {
        boolean found = !atEnd() && lines.get(row).startsWith(symbol, column);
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
        String line = lines.get(row);
        int end = column;
        while (end < line.length()
                && (Character.isLetterOrDigit(line.charAt(end)) || ("_" + further).indexOf(line.charAt(end)) >= 0)) {
            end++;
        }
        return line.substring(column, end);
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

    boolean takeWord(String word) {
        return peekWord("").equals(word) && take(word);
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
