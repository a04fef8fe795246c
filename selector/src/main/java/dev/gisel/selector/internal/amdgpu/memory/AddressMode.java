package dev.gisel.selector.internal.amdgpu.memory;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ways in which a vector instruction reaches memory outside the data share, the most specific first. */
enum AddressMode {
    BUFFER_UNIFORM("BUFFER", "a uniform pointer"),
    GLOBAL_SCALAR_BASE("GLOBAL", "a uniform base and a 32-bit offset"),
    GLOBAL("GLOBAL", ""),
    BUFFER_ADDR64("BUFFER", "a pointer that is divergent or a sum"),

    FLAT_SCALAR_BASE("FLAT", "a uniform base and a 32-bit offset"),
    FLAT("FLAT", ""),
    SCRATCH_SUM("SCRATCH", "a uniform base plus a divergent offset, neither negative"),
    SCRATCH_SCALAR("SCRATCH", "a uniform address"),
    SCRATCH("SCRATCH", ""),
    STACK_BUFFER_UNIFORM("BUFFER", "a small constant address, or one relative to the stack pointer"),
    STACK_BUFFER("BUFFER", "");

    private final String family;
    private final String demand;

    AddressMode(String family, String demand) {
        this.family = family;
        this.demand = demand;
    }

    /** Returns the first word of the mode's opcodes. */
    String family() {
        return family;
    }

    /** Says what the mode needs of a pointer. */
    String demand() {
        return demand;
    }

    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean isOn(Gpu gpu) {
        boolean hasFlat = gpu.has("flat-address-space");
        boolean prefersFlat = hasFlat && gpu.has("flat-for-global");
        return switch (this) {
            case GLOBAL_SCALAR_BASE, GLOBAL -> gpu.has("flat-global-insts");
            case BUFFER_ADDR64 -> gpu.generation() < 8 && !prefersFlat;
            case BUFFER_UNIFORM ->
                gpu.generation() < 9 ? !prefersFlat : !gpu.usesFlatForGlobal() && !gpu.has("gfx1250-insts");
            case FLAT_SCALAR_BASE -> gpu.has("flat-gvs-mode");
            case FLAT -> hasFlat;
            case SCRATCH_SUM -> gpu.usesFlatScratch() && (gpu.has("gfx940-insts") || gpu.generation() >= 11);
            case SCRATCH_SCALAR, SCRATCH -> gpu.usesFlatScratch();
            case STACK_BUFFER_UNIFORM, STACK_BUFFER -> !gpu.usesFlatScratch();
        };
    }

    /** Returns the part of an opcode's name between the operation and the form. */
    String encoding(Gpu gpu) {
        return this == BUFFER_UNIFORM && gpu.generation() >= 12 ? "_VBUFFER" : "";
    }

    boolean isForStack() {
        return compareTo(SCRATCH_SUM) >= 0;
    }

    boolean reaches(int space) {
        return switch (space) {
            case AddressSpace.PRIVATE -> isForStack();
            case AddressSpace.FLAT -> this == FLAT || this == FLAT_SCALAR_BASE;
            case AddressSpace.LOCAL, AddressSpace.REGION -> false;
            default -> !isForStack();
        };
    }

    @Nullable
    Address find(Instr access, Reg pointer) {
        return switch (this) {
            case GLOBAL_SCALAR_BASE, FLAT_SCALAR_BASE -> FlatAddresses.scalarBase(access, pointer);
            case GLOBAL -> FlatAddresses.vector(access, pointer, MemoryOffsets.Segment.GLOBAL);
            case FLAT -> FlatAddresses.vector(access, pointer, MemoryOffsets.Segment.FLAT);
            case BUFFER_ADDR64 -> ResourceAddresses.addr64(access, pointer);
            case BUFFER_UNIFORM -> ResourceAddresses.uniform(access, pointer);
            case SCRATCH_SUM -> ScratchAddresses.sum(access, pointer);
            case SCRATCH_SCALAR -> ScratchAddresses.scalar(access, pointer);
            case SCRATCH -> ScratchAddresses.vector(access, pointer);
            case STACK_BUFFER_UNIFORM -> ResourceAddresses.uniformStack(access, pointer);
            case STACK_BUFFER -> ResourceAddresses.stack(access, pointer);
        };
    }
}
