package dev.gisel.gmir.internal.amdgpu;

/** Which constant offsets fit into a memory instruction. */
public final class MemoryOffsets {
    /** The three encodings of an access by address alone. */
    public enum Segment {
        FLAT,
        GLOBAL,
        SCRATCH
    }

    private MemoryOffsets() {}

    /** Returns the largest offset of a buffer instruction, which is also the mask of its field. */
    public static int maxBuffer(Gpu gpu) {
        return gpu.generation() >= 12 ? 0x7FFFFF : 0xFFF;
    }

    public static boolean fitsBuffer(Gpu gpu, long offset) {
        return offset >= 0 && offset <= maxBuffer(gpu);
    }

    /** Returns the width, sign included, of the offset of a flat, global or scratch instruction. */
    public static int flatBits(Gpu gpu) {
        return gpu.generation() >= 12 ? 24 : gpu.generation() == 10 ? 12 : 13;
    }

    public static boolean fitsFlat(Gpu gpu, Segment segment, long offset) {
        if (!gpu.has("flat-inst-offsets") || !isSigned(offset, flatBits(gpu))) {
            return false;
        }
        return switch (segment) {
            case FLAT -> !gpu.has("flat-segment-offset-bug") && (offset >= 0 || gpu.generation() >= 12);
            case GLOBAL -> true;
            case SCRATCH ->
                offset >= 0
                        || !(gpu.has("negative-scratch-offset-bug")
                                || (gpu.has("negative-unaligned-scratch-offset-bug") && offset % 4 != 0));
        };
    }

    /** Whether an offset in bytes fits a scalar load, without the literal of Sea Islands. */
    public static boolean fitsScalar(Gpu gpu, long offset, boolean ofBuffer) {
        if (gpu.generation() >= 12) {
            return isSigned(offset, 24) && (offset >= 0 || !ofBuffer);
        }
        if (gpu.generation() >= 9 && !ofBuffer) {
            return isSigned(offset, 20);
        }
        return gpu.generation() >= 8 ? isUnsigned(offset, 20) : offset % 4 == 0 && isUnsigned(offset / 4, 8);
    }

    /** Returns the field for an offset that fits a scalar load: the oldest GPUs count dwords. */
    public static long scalarField(Gpu gpu, long offset) {
        return gpu.generation() >= 8 ? offset : offset / 4;
    }

    public static boolean isSigned(long value, int bits) {
        return value >> (bits - 1) == value >> 63;
    }

    public static boolean isUnsigned(long value, int bits) {
        return value >>> bits == 0;
    }
}
