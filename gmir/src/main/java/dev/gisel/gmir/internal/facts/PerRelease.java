package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.Release;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable fact that each release has its own version of, or lacks. Each is read on first use. */
public abstract class PerRelease<T> {
    private static final Object ABSENT = new Object();

    // Threads that race read the same immutable fact twice, which does no harm.
    private final @Nullable Object[] known = new Object[Release.ALL.size()];

    protected abstract @Nullable T read(Release release);

    @SuppressWarnings("unchecked")
    public final @Nullable T find(Release release) {
        Object fact = known[release.ordinal()];
        if (fact == null) {
            fact = Objects.requireNonNullElse(read(release), ABSENT);
            known[release.ordinal()] = fact;
        }
        return fact == ABSENT ? null : (T) fact;
    }

    /** Returns the version of the oldest release that has one. */
    public final T oldest() {
        for (int index = 0; index < known.length; index++) {
            T fact = find(Release.ALL.get(index));
            if (fact != null) {
                return fact;
            }
        }
        throw new IllegalStateException("no release has this fact");
    }

    /** Returns the release's version, or the oldest if it has none. */
    public final T in(Release release) {
        T fact = find(release);
        return fact == null ? oldest() : fact;
    }
}
