package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Release;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine opcodes of ray tracing. A legalized ray instruction names its own by LLVM's number for it. */
public final class RayOpcodes {
    private RayOpcodes() {}

    public static int numberOf(Release release, String name) {
        List<String> listed = Registers.listed(release, "ray-opcodes");
        return Integer.parseInt(listed.get(listed.indexOf(name) + 1));
    }

    public static @Nullable Opcode find(Release release, long number) {
        List<String> listed = Registers.listed(release, "ray-opcodes");
        int index = listed.indexOf(Long.toString(number));
        return index < 0 ? null : Opcodes.get(listed.get(index - 1));
    }
}
