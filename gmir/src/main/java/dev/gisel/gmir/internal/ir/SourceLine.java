package dev.gisel.gmir.internal.ir;

/** A line of the input, numbered from 1. An instruction that a pass makes keeps the line of the one it came from. */
public record SourceLine(int number, String text) {
    public static final SourceLine NONE = new SourceLine(0, "");

    /** Returns the column, from 1, of the first character that is no blank. */
    public int firstColumn() {
        return text.length() - text.stripLeading().length() + 1;
    }
}
