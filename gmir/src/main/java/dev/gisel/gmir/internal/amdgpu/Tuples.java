package dev.gisel.gmir.internal.amdgpu;

/** The sizes that tuples of registers come in: 1 to 12, 16 or 32 dwords. */
public final class Tuples {
    private Tuples() {}

    public static boolean hasTuple(int bits) {
        return bits <= 1024 && tupleSize(bits) == bits;
    }

    /** Returns the size of the smallest tuple that holds so many bits. */
    public static int tupleSize(int bits) {
        return bits <= 384 ? (bits + 31) / 32 * 32 : 2 * Integer.highestOneBit(bits - 1);
    }
}
