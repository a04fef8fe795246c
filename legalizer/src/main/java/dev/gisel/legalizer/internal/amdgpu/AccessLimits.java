package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.legalizer.internal.rule.TypeMath.ceilPow2;
import static dev.gisel.legalizer.internal.rule.TypeMath.isPow2;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.legalizer.internal.action.BlockMoves;

/** The sizes and alignments of the loads and stores that a GPU has. Sizes are in bits and alignments in bytes. */
public final class AccessLimits implements BlockMoves.Misalignment {
    private final Gpu gpu;
    private final boolean unalignedBuffer;
    private final boolean unalignedLocal;
    private final boolean unalignedScratch;
    private final boolean wideLocal;
    private final boolean localNeedsNaturalAlign;
    private final boolean flatScratch;

    public AccessLimits(Gpu gpu) {
        this.gpu = gpu;
        boolean unalignedMode = gpu.has("unaligned-access-mode");
        unalignedBuffer = unalignedMode && gpu.has("unaligned-buffer-access");
        unalignedLocal = unalignedMode && gpu.has("unaligned-ds-access");
        unalignedScratch = unalignedMode && gpu.has("unaligned-scratch-access");
        wideLocal = hasDwordx3() && gpu.has("enable-ds128");
        localNeedsNaturalAlign = gpu.has("lds-misaligned-bug") && !gpu.has("cumode");
        flatScratch = gpu.usesFlatScratch();
    }

    boolean hasDwordx3() {
        return gpu.has("ci-insts");
    }

    int maxSize(int addressSpace, boolean isLoad, boolean atomic) {
        return switch (addressSpace) {
            case AddressSpace.PRIVATE -> flatScratch ? 128 : 32;
            case AddressSpace.LOCAL -> wideLocal ? 128 : 64;
            // These may become scalar loads.
            case AddressSpace.GLOBAL,
                    AddressSpace.CONSTANT,
                    AddressSpace.CONSTANT_32BIT,
                    AddressSpace.BUFFER_RESOURCE -> isLoad ? 512 : 128;
            // A flat address may be a private one, where older GPUs go a dword at a time.
            default -> gpu.generation() >= 9 || atomic ? 128 : 32;
        };
    }

    boolean hasSize(int bits) {
        return bits == 96 ? hasDwordx3() : bits >= 8 && isPow2(bits);
    }

    @Override
    public boolean allows(int bits, int addressSpace, long align) {
        return switch (addressSpace) {
            case AddressSpace.LOCAL, AddressSpace.REGION -> allowsLocal(bits, align);
            case AddressSpace.PRIVATE, AddressSpace.FLAT -> align >= 4 || unalignedScratch;
            case AddressSpace.BUFFER_FAT_POINTER, AddressSpace.BUFFER_RESOURCE, AddressSpace.BUFFER_STRIDED_POINTER ->
                bits >= 32 && align >= 4 && (align * 8 >= ceilPow2(bits) || gpu.has("relaxed-buffer-oob-mode"));
            default -> align >= 4 || unalignedBuffer;
        };
    }

    @Override
    public boolean isFast(int bits, int addressSpace, long align) {
        boolean shared = addressSpace == AddressSpace.LOCAL || addressSpace == AddressSpace.REGION;
        return allows(bits, addressSpace, align) && (!shared || bits > 32 || align * 8 >= bits);
    }

    private boolean allowsLocal(int bits, long align) {
        if (bits <= 32) {
            return align >= 4 || unalignedLocal;
        }
        if (localNeedsNaturalAlign && align * 8 < ceilPow2(bits)) {
            return false;
        }
        // Two halves in one instruction need only the alignment of a half.
        return switch (bits) {
            case 64 -> align >= 8 || (gpu.generation() >= 7 && (align >= 4 || unalignedLocal));
            case 96 -> hasDwordx3() && (align >= 16 || unalignedLocal);
            case 128 -> wideLocal && (align >= 8 || unalignedLocal);
            default -> false;
        };
    }
}
