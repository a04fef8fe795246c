package dev.gisel.mc.internal.amdgpu;

/** The highest bits of an instruction's first word, which tell its class. */
record Prefix(long mask, long bits) {
    static Prefix of(String binary) {
        BitField field = new BitField("", Integer.SIZE - binary.length(), binary.length());
        return new Prefix(field.mask(), field.holding(Integer.parseInt(binary, 2)));
    }

    boolean starts(long word) {
        return (word & mask) == bits;
    }
}
