package dev.gisel.mc.internal.amdgpu;

/** Neighbouring bits of an instruction, counted from the lowest of its first byte. */
record BitField(String name, int low, int width) {
    long mask() {
        return ((1L << width) - 1) << low;
    }

    int of(long word) {
        return (int) ((word & mask()) >>> low);
    }

    long holding(int value) {
        return ((long) value << low) & mask();
    }
}
