package dev.gisel.gmir.internal.ir;

/** Where a physical register lies: a range of bits in a register file. */
public record Span(String file, int offset, int size) {
    public boolean overlaps(Span other) {
        return file.equals(other.file) && offset < other.offset + other.size && other.offset < offset + size;
    }

    public boolean contains(Span other) {
        return file.equals(other.file) && offset <= other.offset && other.offset + other.size <= offset + size;
    }

    /** Evenly spaced registers of one size; {@code first}, {@code last} and {@code step} are offsets in bits. */
    public record Run(String file, int size, int first, int last, int step) {
        public boolean has(Span span) {
            return span.size == size
                    && span.offset >= first
                    && span.offset <= last
                    && (span.offset - first) % step == 0
                    && span.file.equals(file);
        }
    }
}
