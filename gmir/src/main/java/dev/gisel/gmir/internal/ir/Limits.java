package dev.gisel.gmir.internal.ir;

/** The largest input that gisel takes. docs/command-line.md lists these. */
public final class Limits {
    public static final int TYPE_BITS = 1 << 16;
    public static final int VECTOR_ELEMENTS = 1 << 12;
    public static final int ADDRESS_SPACE = (1 << 24) - 1;
    public static final int FUNCTION_LINES = 1 << 21;
    public static final int CONSTANT_DIGITS = 20_000;

    private Limits() {}
}
