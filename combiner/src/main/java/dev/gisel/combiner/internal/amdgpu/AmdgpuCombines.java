package dev.gisel.combiner.internal.amdgpu;

import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Planner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AMDGPU's own combines: their files, and the Java that those call. */
final class AmdgpuCombines {
    static final List<String> FILES = List.of();

    private AmdgpuCombines() {}

    static @Nullable Fact fact(String name) {
        return null;
    }

    static @Nullable Planner planner(String name) {
        return null;
    }
}
