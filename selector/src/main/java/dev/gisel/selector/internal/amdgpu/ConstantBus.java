package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.Gpu;

/** The way by which scalar values reach a vector instruction. */
public final class ConstantBus {
    private ConstantBus() {}

    /** Returns how many scalar values a vector instruction other than a 64-bit shift can read. */
    public static int limit(Gpu gpu) {
        return gpu.generation() >= 10 ? 2 : 1;
    }
}
