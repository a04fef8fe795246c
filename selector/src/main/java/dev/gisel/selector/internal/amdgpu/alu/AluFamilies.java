package dev.gisel.selector.internal.amdgpu.alu;

import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** The families of copies, arithmetic and control flow, in the order in which their patterns are tried. */
public final class AluFamilies {
    private AluFamilies() {}

    public static List<Family> all() {
        return List.of();
    }
}
