package dev.gisel.combiner.internal.amdgpu;

import dev.gisel.combiner.internal.generic.Costs;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets.Segment;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.amdgpu.AccessLimits;

/** What casts, shifts and accesses cost on AMDGPU, where a register is a dword. */
public final class AmdgpuCosts implements Costs {
    @Override
    public String architecture() {
        return AmdgpuTarget.ARCHITECTURE;
    }

    @Override
    public boolean isFreeTruncation(LLT from, LLT to) {
        return to.size() < from.size() && to.size() % 32 == 0;
    }

    @Override
    public boolean isFreeZeroExtension(LLT from, LLT to) {
        return from.isScalar() && (from.size() == 16 || from.size() == 32) && (to.size() == 32 || to.size() == 64);
    }

    @Override
    public LLT amountType(Subtarget subtarget, LLT shifted) {
        return shifted.withElementSize(shifted.elementSize() <= 16 && subtarget.has("16-bit-insts") ? 16 : 32);
    }

    /** The product of twice the size is legal, or is widened to whole dwords. */
    @Override
    public boolean hasCheapHighProduct(LLT type) {
        return type.size() <= 32 || type.size() % 16 != 0;
    }

    @Override
    public boolean foldsOffset(Subtarget subtarget, int addressSpace, LLT type, long offset) {
        Gpu gpu = (Gpu) subtarget;
        return offset == 0
                || switch (addressSpace) {
                    case AddressSpace.LOCAL, AddressSpace.REGION -> MemoryOffsets.isUnsigned(offset, 16);
                    case AddressSpace.FLAT -> MemoryOffsets.fitsFlat(gpu, Segment.FLAT, offset);
                    case AddressSpace.PRIVATE ->
                        gpu.usesFlatScratch()
                                ? MemoryOffsets.fitsFlat(gpu, Segment.SCRATCH, offset)
                                : MemoryOffsets.fitsBuffer(gpu, offset);
                    case AddressSpace.CONSTANT, AddressSpace.CONSTANT_32BIT -> fitsConstant(gpu, type, offset);
                    default -> fitsGlobal(gpu, offset);
                };
    }

    private static boolean fitsGlobal(Gpu gpu, long offset) {
        return (gpu.generation() >= 8 || gpu.usesFlatForGlobal())
                ? MemoryOffsets.fitsFlat(gpu, Segment.GLOBAL, offset)
                : MemoryOffsets.fitsBuffer(gpu, offset);
    }

    /** Sea Islands has a literal for the offset of a scalar load. */
    private static boolean fitsConstant(Gpu gpu, LLT type, long offset) {
        if (offset % 4 != 0) {
            return MemoryOffsets.fitsBuffer(gpu, offset);
        } else if (type.size() < 32 && gpu.generation() < 12) {
            return fitsGlobal(gpu, offset);
        }
        return gpu.generation() == 7
                ? MemoryOffsets.isUnsigned(offset / 4, 32)
                : offset > 0 && MemoryOffsets.fitsScalar(gpu, offset, true);
    }

    @Override
    public boolean isFastAccess(Subtarget subtarget, MemOperand access) {
        return access.align() >= access.type().bytes()
                || new AccessLimits((Gpu) subtarget)
                        .isFast(access.type().size(), access.addressSpace(), access.align());
    }
}
