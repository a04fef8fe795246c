package dev.gisel.selector.internal.amdgpu.memory;

import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;

/** The families of memory accesses and of the stack, in the order in which their patterns are tried. */
public final class MemoryFamilies {
    private MemoryFamilies() {}

    public static List<Family> all() {
        return List.of(
                new ScalarLoads(),
                new VectorMemory(),
                new SharedMemory(),
                new Buffers(),
                new Images(),
                new DirectToShare(),
                new SpecialAccesses(),
                new Prefetches(),
                new Frames());
    }
}
