package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.facts.FactTable;
import dev.gisel.gmir.internal.facts.IntrinsicTable;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Release;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** AMDGPU's intrinsics by name. */
public final class Intrinsics {
    /** What the name of each starts with, the few of R600 aside. */
    public static final String PREFIX = "llvm.amdgcn.";

    private static final Map<String, String> OLDER_SPELLINGS =
            Map.of(PREFIX + "strictwwm", PREFIX + "strict.wwm", PREFIX + "strictwqm", PREFIX + "strict.wqm");

    private static final IntrinsicTable ALL = new IntrinsicTable(new FactTable(Intrinsics.class, "intrinsics"));

    private Intrinsics() {}

    /** Returns an intrinsic that must exist, by its name after {@link #PREFIX}. */
    public static Intrinsic amdgcn(String shortName) {
        return ALL.get(PREFIX + shortName);
    }

    public static @Nullable Intrinsic find(Release release, String fullName) {
        return ALL.find(release, OLDER_SPELLINGS.getOrDefault(fullName, fullName));
    }

    /** Returns the full names. */
    public static List<String> names(Release release) {
        return ALL.names(release);
    }
}
