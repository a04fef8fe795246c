package dev.gisel.gmir.internal.module;

import java.util.Collection;
import java.util.Map;

/** The calling conventions that passes tell from C's, by the numbers that may stand for their keywords. */
final class CallingConventions {
    private static final Map<Long, String> KEYWORDS = Map.ofEntries(
            Map.entry(76L, "spir_kernel"),
            Map.entry(87L, "amdgpu_vs"),
            Map.entry(88L, "amdgpu_gs"),
            Map.entry(89L, "amdgpu_ps"),
            Map.entry(90L, "amdgpu_cs"),
            Map.entry(91L, "amdgpu_kernel"),
            Map.entry(93L, "amdgpu_hs"),
            Map.entry(95L, "amdgpu_ls"),
            Map.entry(96L, "amdgpu_es"),
            Map.entry(100L, "amdgpu_gfx"),
            Map.entry(104L, "amdgpu_cs_chain"),
            Map.entry(105L, "amdgpu_cs_chain_preserve"),
            Map.entry(124L, "amdgpu_gfx_whole_wave"));

    private CallingConventions() {}

    static Collection<String> keywords() {
        return KEYWORDS.values();
    }

    /** Returns the keyword, or empty for a convention that is as C's. */
    static String numbered(long number) {
        return KEYWORDS.getOrDefault(number, "");
    }
}
