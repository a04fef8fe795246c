package dev.gisel.combiner.internal;

import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Planner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The combines that know no target: their files, and the Java that those call. */
public final class GenericCombines {
    public static final List<String> FILES = List.of("identities.rules", "shifts.rules");

    private GenericCombines() {}

    public static @Nullable Fact fact(String name) {
        return null;
    }

    public static @Nullable Planner planner(String name) {
        return null;
    }
}
