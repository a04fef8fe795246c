package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.LLT;

/** The binary floating-point formats that a constant can have. */
public enum FloatFormat {
    HALF("half", 5, 10),
    BFLOAT("bfloat", 8, 7),
    FLOAT("float", 8, 23),
    DOUBLE("double", 11, 52);

    private final String keyword;
    private final int exponentBits;
    private final int fractionBits;

    FloatFormat(String keyword, int exponentBits, int fractionBits) {
        this.keyword = keyword;
        this.exponentBits = exponentBits;
        this.fractionBits = fractionBits;
    }

    /** Returns the IEEE format of this many bits. */
    public static FloatFormat ofSize(int bits) {
        return switch (bits) {
            case 16 -> HALF;
            case 32 -> FLOAT;
            case 64 -> DOUBLE;
            default -> throw new IllegalArgumentException("no floating-point format has " + bits + " bits");
        };
    }

    /** Returns the format of a type's elements: the IEEE one, unless its kind says otherwise. */
    public static FloatFormat of(LLT type) {
        return type.kind() == LLT.Kind.BFLOAT ? BFLOAT : ofSize(type.elementSize());
    }

    public String keyword() {
        return keyword;
    }

    public int size() {
        return 1 + exponentBits + fractionBits;
    }

    public int fractionBits() {
        return fractionBits;
    }

    public int bias() {
        return (1 << (exponentBits - 1)) - 1;
    }

    public long infinityBits() {
        return ((1L << exponentBits) - 1) << fractionBits;
    }

    /** Widens exactly, keeping a NaN's payload. */
    long toDoubleBits(long bits) {
        if (this == DOUBLE) {
            return bits;
        }
        long sign = bits >>> (size() - 1) << 63;
        long fraction = bits & ((1L << fractionBits) - 1);
        int exponent = (int) ((bits & infinityBits()) >>> fractionBits);
        if ((bits & infinityBits()) == infinityBits()) {
            return sign | DOUBLE.infinityBits() | fraction << (DOUBLE.fractionBits - fractionBits);
        }
        long significand = exponent == 0 ? fraction : fraction | 1L << fractionBits;
        return sign
                | Double.doubleToRawLongBits(
                        Math.scalb((double) significand, Math.max(exponent, 1) - bias() - fractionBits));
    }

    /** Narrows to the nearest value, ties to even. */
    long fromDoubleBits(long bits) {
        if (this == DOUBLE) {
            return bits;
        }
        long sign = bits >>> 63 << (size() - 1);
        double magnitude = Math.abs(Double.longBitsToDouble(bits));
        if (Double.isNaN(magnitude)) {
            long payload = (bits >>> (DOUBLE.fractionBits - fractionBits)) & ((1L << fractionBits) - 1);
            return sign | infinityBits() | (payload == 0 ? 1L << (fractionBits - 1) : payload);
        }
        int exponent = Math.max(Math.getExponent(magnitude), 1 - bias());
        if (exponent > bias()) {
            return sign | infinityBits();
        }
        // The leading bit carries into the exponent field, which also rounds up to infinity.
        long significand = (long) Math.rint(Math.scalb(magnitude, fractionBits - exponent));
        return sign | (((long) (exponent + bias() - 1) << fractionBits) + significand);
    }
}
