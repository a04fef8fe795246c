package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A resource of sorted lines whose fields are parted by spaces, the first being the key. Rows are found by binary
 * search in the text, so that start-up pays only for those that are used.
 */
public final class FactTable {
    private final String text;

    public FactTable(Class<?> owner, String resource) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the row's fields, the key first. A row {@code KEY =OTHER} has the fields of the row OTHER. */
    public String @Nullable [] row(String key) {
        int low = 0;
        int high = text.length();
        while (low < high) {
            int start = text.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
            int end = text.indexOf('\n', start);
            int order = key.compareTo(text.substring(start, text.indexOf(' ', start)));
            if (order == 0) {
                String[] fields = text.substring(start, end).split(" ", -1);
                String[] resolved = fields[1].startsWith("=") ? require(fields[1].substring(1)) : fields;
                resolved[0] = key;
                return resolved;
            } else if (order < 0) {
                high = start;
            } else {
                low = end + 1;
            }
        }
        return null;
    }

    public String[] require(String key) {
        return Objects.requireNonNull(row(key), key);
    }

    public List<String> keys() {
        List<String> keys = new ArrayList<>();
        for (int start = 0; start < text.length(); start = text.indexOf('\n', start) + 1) {
            keys.add(text.substring(start, text.indexOf(' ', start)));
        }
        return keys;
    }

    /** Splits a field at its commas; a dash is the empty list. */
    public static List<String> list(String field) {
        return field.equals("-") ? List.of() : List.of(field.split(",", -1));
    }

    public static List<Span.Run> runs(String field) {
        List<Span.Run> runs = new ArrayList<>();
        for (String run : list(field)) {
            String[] parts = run.split(":", -1);
            runs.add(new Span.Run(
                    parts[0],
                    Integer.parseInt(parts[1]),
                    Integer.parseInt(parts[2]),
                    Integer.parseInt(parts[3]),
                    Integer.parseInt(parts[4])));
        }
        return List.copyOf(runs);
    }
}
