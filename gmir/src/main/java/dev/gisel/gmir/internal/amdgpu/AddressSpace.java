package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.LLT;

/** AMDGPU's address spaces, and the pointers into them. */
public final class AddressSpace {
    public static final int FLAT = 0;
    public static final int GLOBAL = 1;
    public static final int REGION = 2;
    public static final int LOCAL = 3;
    public static final int CONSTANT = 4;
    public static final int PRIVATE = 5;
    public static final int CONSTANT_32BIT = 6;
    public static final int BUFFER_FAT_POINTER = 7;
    public static final int BUFFER_RESOURCE = 8;
    public static final int BUFFER_STRIDED_POINTER = 9;

    private AddressSpace() {}

    public static LLT pointer(int addressSpace) {
        return LLT.pointer(addressSpace, pointerSize(addressSpace));
    }

    static int pointerSize(int addressSpace) {
        return switch (addressSpace) {
            case REGION, LOCAL, PRIVATE, CONSTANT_32BIT -> 32;
            case BUFFER_FAT_POINTER -> 160;
            case BUFFER_RESOURCE -> 128;
            case BUFFER_STRIDED_POINTER -> 192;
            default -> 64;
        };
    }
}
