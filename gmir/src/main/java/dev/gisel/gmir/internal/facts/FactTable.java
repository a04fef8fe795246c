package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One table of facts in every release. The oldest release's file is whole. A later one's holds what differs from that:
 * {@code !} for a row that is gone, and {@code ^} for a field that stays.
 */
public final class FactTable {
    private final PerRelease<SortedLines> files;

    public FactTable(Class<?> owner, String name) {
        files = new PerRelease<>() {
            @Override
            protected SortedLines read(Release release) {
                return new SortedLines(owner, release.number() + "/" + name + ".txt");
            }
        };
    }

    /** Returns the row's fields, the key first. */
    public String @Nullable [] row(Release release, String key) {
        String[] oldest = files.oldest().row(key);
        String[] changes = release.ordinal() == 0 ? null : files.in(release).row(key);
        if (changes == null) {
            return oldest;
        }
        for (int index = 0; oldest != null && index < changes.length; index++) {
            changes[index] = changes[index].equals("^") ? oldest[index] : changes[index];
        }
        return changes[1].equals("!") ? null : changes;
    }

    public String[] require(Release release, String key) {
        return Objects.requireNonNull(row(release, key), key);
    }

    /** Returns the oldest release that has a row, if one does. */
    public @Nullable Release firstWith(String key) {
        for (Release release : Release.ALL) {
            if (row(release, key) != null) {
                return release;
            }
        }
        return null;
    }

    public List<String> keys(Release release) {
        List<String> oldest = files.oldest().keys();
        if (release.ordinal() == 0) {
            return oldest;
        }
        Set<String> keys = new TreeSet<>(oldest);
        for (String changed : files.in(release).keys()) {
            if (row(release, changed) == null) {
                keys.remove(changed);
            } else {
                keys.add(changed);
            }
        }
        return new ArrayList<>(keys);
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
