package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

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

    /** Reads the value of the one entry, {@code key: value}, that the lines hold. Keys that the shape lacks are refused. */
    static Yaml valueOf(List<SourceLine> lines, FieldShape shape) {
        YamlParser parser = new YamlParser(lines);
        parser.skipSpace();
        int indent = parser.column;
        parser.column = parser.text.indexOf(':') + 1;
        Yaml value = parser.entryValue(indent, shape);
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

    private Yaml entryValue(int keyIndent, FieldShape shape) {
        int keyRow = row;
        int afterKey = column;
        if (skipSpace()) {
            if (row == keyRow) {
                return inlineValue(false, shape);
            }
            if (column > keyIndent || (column == keyIndent && atDash())) {
                return blockValue(shape);
            }
        }
        return new Yaml(lines.get(keyRow), afterKey, "", null, null, false);
    }

    private boolean atDash() {
        return text.charAt(column) == '-' && (column + 1 == text.length() || text.charAt(column + 1) <= ' ');
    }

    private Yaml blockValue(FieldShape shape) {
        enter();
        SourceLine line = lines.get(row);
        int indent = column;
        Yaml value;
        if (atDash()) {
            List<Yaml> items = new ArrayList<>();
            while (skipSpace() && column == indent && atDash()) {
                Yaml empty = new Yaml(lines.get(row), column++, "", null, null, false);
                items.add(skipSpace() && column > indent ? blockValue(shape.item()) : empty);
            }
            value = new Yaml(line, indent, "", items, null, false);
        } else if (keyEnd() >= 0) {
            Map<String, Yaml> entries = new LinkedHashMap<>();
            while (skipSpace() && column == indent && !atDash()) {
                String key = key(shape, entries);
                entries.put(key, entryValue(indent, Objects.requireNonNull(shape.part(key))));
            }
            value = new Yaml(line, indent, "", null, entries, false);
        } else {
            value = inlineValue(false, shape);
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
        char first = text.charAt(column);
        boolean isQuoted = first == '"' || first == '\'';
        int end = isQuoted ? Math.max(column, text.indexOf(first, column + 1) + 1) : column;
        while (!isQuoted && end < text.length() && isKeyPart(text.charAt(end))) {
            end++;
        }
        while (end < text.length() && text.charAt(end) == ' ') {
            end++;
        }
        return end > column && end < text.length() && text.charAt(end) == ':' ? end : -1;
    }

    private static boolean isKeyPart(char c) {
        return IrText.isNamePart(c) ? c != '.' && c != '$' : Character.isLetterOrDigit(c);
    }

    private String key(FieldShape shape, Map<String, Yaml> earlier) {
        int end = keyEnd();
        if (end < 0) {
            throw error("expected 'key: value'");
        }
        String key = Yaml.plain(text.substring(column, end).stripTrailing()).text();
        if (shape.part(key) == null) {
            throw new InputError(
                    lines.get(row), column + 1, "unknown field '" + key + "'", Spelling.hint("", key, shape.keys()));
        }
        if (earlier.containsKey(key)) {
            throw error("'" + key + "' is given twice");
        }
        column = end + 1;
        return key;
    }

    private Yaml inlineValue(boolean inBrackets, FieldShape shape) {
        char first = text.charAt(column);
        if (first == '{' || first == '[') {
            return bracketed(first == '{' ? '}' : ']', shape);
        }
        int start = column;
        if (first == '\'' || first == '"') {
            skipQuoted(first);
        } else {
            while (column < text.length() && !endsPlainScalar(text.charAt(column), inBrackets)) {
                column++;
            }
        }
        return new Yaml(lines.get(row), start, text.substring(start, column).stripTrailing(), null, null, true);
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

    private Yaml bracketed(char closer, FieldShape shape) {
        enter();
        SourceLine line = lines.get(row);
        List<Yaml> items = closer == ']' ? new ArrayList<>() : null;
        Map<String, Yaml> entries = closer == '}' ? new LinkedHashMap<>() : null;
        int start = column++;
        while (nextWithin(closer) != closer) {
            if (entries != null) {
                String key = key(shape, entries);
                nextWithin(closer);
                entries.put(key, inlineValue(true, Objects.requireNonNull(shape.part(key))));
            } else if (items != null) {
                items.add(inlineValue(true, shape.item()));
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
        return new Yaml(line, start, "", items, entries, true);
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
