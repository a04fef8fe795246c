package dev.gisel.gmir.internal.facts;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The objects that a table's rows stand for, each made on first use and then shared by all threads. */
public abstract class Interned<T> {
    private final Map<String, T> made = new ConcurrentHashMap<>();

    /** Makes the object of this name, or gives null if there is none. */
    protected abstract @Nullable T make(String name);

    /** Returns the object of this name if it has been made. */
    public final @Nullable T known(String name) {
        return made.get(name);
    }

    public final @Nullable T find(String name) {
        T known = made.get(name);
        if (known != null) {
            return known;
        }
        T fresh = make(name);
        return fresh == null ? null : Objects.requireNonNullElse(made.putIfAbsent(name.intern(), fresh), fresh);
    }

    public final T get(String name) {
        T found = find(name);
        if (found == null) {
            throw new IllegalArgumentException("the target facts have no '" + name + "'");
        }
        return found;
    }
}
