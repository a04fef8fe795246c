package dev.gisel.selector.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.selector.internal.PatternRows;

/** Related patterns. Each method is asked once for each GPU and opcode, and adds rows only if the opcode is its own. */
public interface Family {
    default void generic(Generic opcode, PatternRows rows, Gpu gpu) {}

    default void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {}

    /** The name is what follows {@code llvm.amdgcn.}, or the full name of an intrinsic of no target. */
    default void intrinsic(String name, PatternRows rows, Gpu gpu) {}
}
