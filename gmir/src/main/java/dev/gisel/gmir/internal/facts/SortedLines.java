package dev.gisel.gmir.internal.facts;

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
final class SortedLines {
    private final String text;

    SortedLines(Class<?> owner, String resource) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the row's fields, the key first. A row {@code KEY =OTHER} has the fields of the row OTHER. */
    String @Nullable [] row(String key) {
        int low = 0;
        int high = text.length();
        while (low < high) {
            int start = text.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
            int end = text.indexOf('\n', start);
            int order = key.compareTo(text.substring(start, text.indexOf(' ', start)));
            if (order == 0) {
                String[] fields = text.substring(start, end).split(" ", -1);
                String[] resolved =
                        fields[1].startsWith("=") ? Objects.requireNonNull(row(fields[1].substring(1))) : fields;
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

    List<String> keys() {
        List<String> keys = new ArrayList<>();
        for (int start = 0; start < text.length(); start = text.indexOf('\n', start) + 1) {
            keys.add(text.substring(start, text.indexOf(' ', start)));
        }
        return keys;
    }
}
