package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Opcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine opcodes of ray tracing. A legalized ray instruction names its own by LLVM's number for it. */
public final class RayOpcodes {
    private static final int FIRST_NUMBER = 20321;
    private static final List<String> ENCODINGS = List.of("gfx12", "nsa_gfx10", "nsa_gfx11", "sa_gfx10", "sa_gfx11");
    private static final List<String> NAMES = names();

    private RayOpcodes() {}

    // LLVM numbers opcodes in the order of their names.
    private static List<String> names() {
        List<String> names =
                new ArrayList<>(List.of("IMAGE_BVH8_INTERSECT_RAY_gfx12", "IMAGE_BVH_DUAL_INTERSECT_RAY_gfx12"));
        for (String stem : List.of("IMAGE_BVH_INTERSECT_RAY_", "IMAGE_BVH64_INTERSECT_RAY_")) {
            for (String encoding : ENCODINGS) {
                names.add(stem + encoding);
                names.add(stem + "a16_" + encoding);
            }
        }
        Collections.sort(names);
        return List.copyOf(names);
    }

    public static int numberOf(String name) {
        return FIRST_NUMBER + NAMES.indexOf(name);
    }

    public static @Nullable Opcode find(long number) {
        long index = number - FIRST_NUMBER;
        return index < 0 || index >= NAMES.size() ? null : Opcodes.get(NAMES.get((int) index));
    }
}
