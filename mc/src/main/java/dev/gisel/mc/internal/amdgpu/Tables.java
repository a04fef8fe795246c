package dev.gisel.mc.internal.amdgpu;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the module's tables, which docs/mc.md describes. */
final class Tables {
    private Tables() {}

    static List<String> lines(String resource) {
        try (InputStream in = Objects.requireNonNull(Tables.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> facts(String name) {
        return lines("22/" + name + ".txt");
    }

    /** Returns the fields of the rows whose last field, a set of dialects, has one of these. */
    static List<String[]> rows(String name, long dialects) {
        List<String[]> rows = new ArrayList<>();
        for (String line : facts(name)) {
            if ((Long.parseLong(line, line.lastIndexOf(' ') + 1, line.length(), 16) & dialects) != 0) {
                rows.add(line.split(" ", -1));
            }
        }
        return rows;
    }
}
