package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the part of YAML that MIR uses: nested maps and lists, by indentation or in brackets, and one-line scalars. */
public final class YamlParser {
    private static final int DEEPEST_NESTING = 32;

    private final List<SourceLine> lines;
    private int row;
    private int column;
    private String text;
    private int depth;

    private YamlParser(List<SourceLine> lines) {
        this.lines = lines;
        this.text = lines.get(0).text();
    }

    /** Reads the value of the one entry, {@code key: value}, that the lines hold. */
    public static Yaml valueOf(List<SourceLine> lines) {
        YamlParser parser = new YamlParser(lines);
        parser.skipSpace();
        int indent = parser.column;
        parser.column = parser.text.indexOf(':') + 1;
        Yaml value = parser.entryValue(indent);
        if (parser.skipSpace()) {
            throw parser.error("unexpected text; check the indentation");
        }
        return value;
    }

    /** Moves to the next character that counts, across lines and comments. Returns false at the end. */
    private boolean skipSpace() {
        while (true) {
            while (column < text.length() && text.charAt(column) <= ' ') {
                column++;
            }
            if (column < text.length() && text.charAt(column) != '#') {
                return true;
            }
            if (row + 1 == lines.size()) {
                column = text.length();
                return false;
            }
            text = lines.get(++row).text();
            column = 0;
        }
    }

    private Yaml entryValue(int keyIndent) {
        int keyRow = row;
        if (!skipSpace()) {
            return Yaml.ABSENT;
        }
        if (row == keyRow) {
            return inlineValue(false);
        }
        return column > keyIndent || (column == keyIndent && atDash()) ? blockValue() : Yaml.ABSENT;
    }

    private boolean atDash() {
        return text.charAt(column) == '-' && (column + 1 == text.length() || text.charAt(column + 1) <= ' ');
    }

    private Yaml blockValue() {
        enter();
        SourceLine line = lines.get(row);
        int indent = column;
        Yaml value;
        if (atDash()) {
            List<Yaml> items = new ArrayList<>();
            while (skipSpace() && column == indent && atDash()) {
                column++;
                items.add(skipSpace() ? blockValue() : Yaml.ABSENT);
            }
            value = new Yaml(line, "", items, null, false);
        } else if (keyEnd() >= 0) {
            Map<String, Yaml> entries = new LinkedHashMap<>();
            while (skipSpace() && column == indent && !atDash()) {
                entries.put(key(), entryValue(indent));
            }
            value = new Yaml(line, "", null, entries, false);
        } else {
            value = inlineValue(false);
        }
        depth--;
        return value;
    }

    private void enter() {
        if (++depth > DEEPEST_NESTING) {
            throw error("fields are nested more than " + DEEPEST_NESTING + " deep");
        }
    }

    private int keyEnd() {
        int end = column;
        while (end < text.length()
                && (Character.isLetterOrDigit(text.charAt(end))
                        || text.charAt(end) == '-'
                        || text.charAt(end) == '_')) {
            end++;
        }
        while (end < text.length() && text.charAt(end) == ' ') {
            end++;
        }
        return end > column && end < text.length() && text.charAt(end) == ':' ? end : -1;
    }

    private String key() {
        int end = keyEnd();
        if (end < 0) {
            throw error("expected 'key: value'");
        }
        String key = text.substring(column, end).stripTrailing();
        column = end + 1;
        return key;
    }

    private Yaml inlineValue(boolean inBrackets) {
        char first = text.charAt(column);
        if (first == '{' || first == '[') {
            return bracketed(first == '{' ? '}' : ']');
        }
        int start = column;
        if (first == '\'' || first == '"') {
            skipQuoted(first);
        } else {
            while (column < text.length() && !endsPlainScalar(text.charAt(column), inBrackets)) {
                column++;
            }
        }
        return new Yaml(lines.get(row), text.substring(start, column).stripTrailing(), null, null, true);
    }

    private boolean endsPlainScalar(char c, boolean inBrackets) {
        return (inBrackets && (c == ',' || c == '}' || c == ']')) || (c == '#' && text.charAt(column - 1) <= ' ');
    }

    private void skipQuoted(char quote) {
        for (int at = column + 1; at < text.length(); at++) {
            char c = text.charAt(at);
            if (quote == '"' ? c == '\\' : c == quote && text.startsWith("'", at + 1)) {
                at++;
            } else if (c == quote) {
                column = at + 1;
                return;
            }
        }
        throw error("the quote is not closed on its line");
    }

    private Yaml bracketed(char closer) {
        enter();
        SourceLine line = lines.get(row);
        List<Yaml> items = closer == ']' ? new ArrayList<>() : null;
        Map<String, Yaml> entries = closer == '}' ? new LinkedHashMap<>() : null;
        column++;
        while (nextWithin(closer) != closer) {
            if (entries != null) {
                String key = key();
                nextWithin(closer);
                entries.put(key, inlineValue(true));
            } else if (items != null) {
                items.add(inlineValue(true));
            }
            char after = nextWithin(closer);
            if (after == ',') {
                column++;
            } else if (after != closer) {
                throw error("expected ',' or '" + closer + "'");
            }
        }
        column++;
        depth--;
        return new Yaml(line, "", items, entries, true);
    }

    private char nextWithin(char closer) {
        if (!skipSpace()) {
            throw error("expected '" + closer + "'");
        }
        return text.charAt(column);
    }

    private InputError error(String cause) {
        return new InputError(lines.get(row), column + 1, cause, "");
    }
}
