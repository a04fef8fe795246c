package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.pass.Outgrown;

/**
 * How much memory something may take.
 *
 * @param hint how the user allows more
 */
public record MemoryLimit(long bytes, String hint) {
    /** A function that fills more of the heap leaves no room for its own text. */
    static MemoryLimit ofHeap() {
        return new MemoryLimit(
                Runtime.getRuntime().maxMemory() / 4 * 3, "allow more with, for example, GISEL_JAVA_OPTS=-Xmx8g");
    }

    public Outgrown passedBy(String what, SourceLine line) {
        String amount = bytes < 1 << 20 ? bytes + " bytes" : (bytes >> 20) + " MiB";
        return new Outgrown(line, what + " grows past the " + amount + " of memory that it may take", hint);
    }
}
