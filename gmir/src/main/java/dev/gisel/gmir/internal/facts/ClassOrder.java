package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.Release;
import java.util.BitSet;
import java.util.List;

/** How one release numbers its register classes. A class has a lower number than its subclasses. */
public final class ClassOrder {
    private final Release release;
    private final FactTable classes;
    private final List<String> names;

    public ClassOrder(Release release, FactTable classes, List<String> names) {
        this.release = release;
        this.classes = classes;
        this.names = names;
    }

    /** Returns -1 for a class that the release lacks. */
    public int idOf(String name) {
        return names.indexOf(name);
    }

    public String nameOf(int id) {
        return names.get(id);
    }

    public int size() {
        return names.size();
    }

    /** Returns the numbers of the class and its subclasses. */
    public BitSet subclassIds(String name) {
        BitSet ids = new BitSet();
        String[] row = classes.row(release, name);
        int id = idOf(name);
        for (String range : row == null ? List.<String>of() : FactTable.list(row[6])) {
            int dash = range.indexOf('-', 1);
            ids.set(id + Integer.parseInt(range.substring(0, dash)), id + Integer.parseInt(range.substring(dash + 1)));
        }
        return ids;
    }

    public ClassOrder newerOf(ClassOrder other) {
        return release.isAtLeast(other.release) ? this : other;
    }
}
