package dev.gisel.gmir.internal.ir;

/** A named range of a register's bits, such as {@code sub2_sub3}. Each is one object, so {@code ==} compares them. */
public final class SubRegIndex {
    private final String name;
    private final int number;
    private final int offset;
    private final int size;

    public SubRegIndex(String name, int number, int offset, int size) {
        this.name = name;
        this.number = number;
        this.offset = offset;
        this.size = size;
    }

    public String name() {
        return name;
    }

    public int number() {
        return number;
    }

    public int offset() {
        return offset;
    }

    public int size() {
        return size;
    }

    @Override
    public String toString() {
        return "%subreg." + name;
    }
}
