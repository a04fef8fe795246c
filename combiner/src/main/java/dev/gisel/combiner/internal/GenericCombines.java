package dev.gisel.combiner.internal;

import dev.gisel.combiner.internal.generic.Rewrites;
import dev.gisel.combiner.internal.generic.ValueFacts;
import dev.gisel.rewrite.internal.match.Fact;
import dev.gisel.rewrite.internal.match.Planner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The combines that know no target: their files, and the Java that those call. */
public final class GenericCombines {
    /** Where two rules apply, the earlier wins, as it does in LLVM. */
    public static final List<String> FILES = List.of(
            "products.rules",
            "loads.rules",
            "undefined.rules",
            "identities.rules",
            "logic.rules",
            "pointers.rules",
            "comparisons.rules",
            "selects.rules",
            "narrowing.rules",
            "known-bits.rules",
            "shifts.rules",
            "funnel-shifts.rules",
            "bit-fields.rules",
            "constants.rules",
            "into-selects.rules",
            "floats.rules",
            "operand-order.rules",
            "sums.rules",
            "negations.rules",
            "vectors.rules",
            "freezes.rules",
            "casts.rules",
            "neutrals.rules",
            "long-shifts.rules",
            "regrouping.rules",
            "divisions.rules",
            "overflows.rules",
            "merges.rules",
            "branches.rules",
            "wide-shifts.rules");

    private GenericCombines() {}

    public static @Nullable Fact fact(String name) {
        return ValueFacts.ALL.get(name);
    }

    public static @Nullable Planner planner(String name) {
        return Rewrites.ALL.get(name);
    }
}
