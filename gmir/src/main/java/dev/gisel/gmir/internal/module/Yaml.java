package dev.gisel.gmir.internal.module;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable value of a function's heading: a scalar, a list or a map. Asking for what is not there gives {@link #ABSENT}. */
public final class Yaml {
    public static final Yaml ABSENT = new Yaml(SourceLine.NONE, 0, "", null, null, false);

    private static final int KEY_WIDTH = 17;
    private static final int WRAP_COLUMN = 70;

    private final SourceLine line;
    private final int column;
    private final String written;
    private final @Nullable List<Yaml> items;
    private final @Nullable Map<String, Yaml> entries;
    private final boolean inline;

    Yaml(
            SourceLine line,
            int column,
            String written,
            @Nullable List<Yaml> items,
            @Nullable Map<String, Yaml> entries,
            boolean inline) {
        this.line = line;
        this.column = column;
        this.written = written;
        this.items = items;
        this.entries = entries;
        this.inline = inline;
    }

    /** Makes a scalar that needs no quotes, such as a number or a boolean. */
    public static Yaml plain(Object value) {
        return new Yaml(SourceLine.NONE, 0, value.toString(), null, null, true);
    }

    public static Yaml quoted(String text) {
        return plain("'" + text.replace("'", "''") + "'");
    }

    /** Makes an empty map that is printed on one line. */
    public static Yaml inlineMap() {
        return new Yaml(SourceLine.NONE, 0, "", null, Map.of(), true);
    }

    public static Yaml list(List<Yaml> items) {
        return new Yaml(SourceLine.NONE, 0, "", items, null, false);
    }

    public boolean isAbsent() {
        return written.isEmpty() && items == null && entries == null;
    }

    public SourceLine line() {
        return line;
    }

    /** Returns where the value starts in its line, counted from 0. */
    public int column() {
        return column;
    }

    public Yaml get(String key) {
        return entries == null ? ABSENT : entries.getOrDefault(key, ABSENT);
    }

    boolean isScalar() {
        return items == null && entries == null;
    }

    Map<String, Yaml> entries() {
        if (entries == null && !isAbsent()) {
            throw error("expected entries of the form 'key: value'");
        }
        return entries == null ? Map.of() : entries;
    }

    public List<Yaml> items() {
        if (items == null && !isAbsent()) {
            throw error("expected a list");
        }
        return items == null ? List.of() : items;
    }

    /** Returns a scalar without its quotes, or empty. */
    public String text() {
        if (written.length() < 2 || (written.charAt(0) != '\'' && written.charAt(0) != '"')) {
            return written;
        }
        String inner = written.substring(1, written.length() - 1);
        return written.charAt(0) == '\''
                ? inner.replace("''", "'")
                : inner.replace("\\\"", "\"").replace("\\\\", "\\");
    }

    public boolean bool(boolean otherwise) {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y" -> true;
            case "false", "no", "off", "n" -> false;
            case "" -> otherwise;
            default -> throw error("expected true or false, not '" + text() + "'");
        };
    }

    public long number(long otherwise) {
        return isAbsent()
                ? otherwise
                : IrText.integer(text()).orElseThrow(() -> error("expected a number, not '" + text() + "'"));
    }

    public InputError error(String cause) {
        return new InputError(line, column + 1, cause, "");
    }

    /** Returns this map with an entry set. */
    public Yaml with(String key, Yaml value) {
        Map<String, Yaml> changed = new LinkedHashMap<>(entries == null ? Map.of() : entries);
        changed.put(key, value);
        return new Yaml(line, column, "", null, changed, inline);
    }

    /** Returns this list with an item appended. */
    public Yaml plus(Yaml item) {
        List<Yaml> changed = new ArrayList<>(items());
        changed.add(item);
        return new Yaml(line, column, "", changed, null, false);
    }

    /** Prints {@code key: value} and a newline, the key being already indented by this much. */
    public void printEntry(StringBuilder out, String key, int indent) {
        if (inline || isAbsent()) {
            printInline(printKey(out, key));
            out.append('\n');
            return;
        }
        out.append(key).append(":\n");
        if (entries != null) {
            printEntries(out.append(" ".repeat(indent + 2)), indent + 2);
            return;
        }
        for (Yaml item : items()) {
            out.append(" ".repeat(indent + 2)).append("- ");
            if (item.entries != null && !item.inline) {
                item.printEntries(out, indent + 4);
            } else {
                item.printInline(out);
                out.append('\n');
            }
        }
    }

    /** Prints a key and its colon, padded as LLVM pads them. */
    public static StringBuilder printKey(StringBuilder out, String key) {
        return out.append(key).append(':').append(" ".repeat(Math.max(1, KEY_WIDTH - key.length() - 1)));
    }

    private void printEntries(StringBuilder out, int indent) {
        String separator = "";
        for (Map.Entry<String, Yaml> entry : Objects.requireNonNull(entries).entrySet()) {
            entry.getValue().printEntry(out.append(separator), entry.getKey(), indent);
            separator = " ".repeat(indent);
        }
    }

    private static int columnOf(StringBuilder out) {
        return out.length() - out.lastIndexOf("\n") - 1;
    }

    public void printInline(StringBuilder out) {
        String separator = " ";
        if (entries != null) {
            int start = columnOf(out);
            out.append('{');
            for (Map.Entry<String, Yaml> entry : entries.entrySet()) {
                if (columnOf(out.append(separator)) > WRAP_COLUMN) {
                    out.append('\n').append(" ".repeat(start + 2));
                }
                entry.getValue().printInline(out.append(entry.getKey()).append(": "));
                separator = ", ";
            }
            out.append(entries.isEmpty() ? "}" : " }");
        } else if (items != null) {
            out.append('[');
            for (Yaml item : items) {
                item.printInline(out.append(separator));
                separator = ", ";
            }
            out.append(items.isEmpty() ? "]" : " ]");
        } else {
            out.append(written);
        }
    }
}
