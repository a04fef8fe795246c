package dev.gisel.api.internal.explain;

import dev.gisel.api.internal.MemoryLimit;
import dev.gisel.gmir.internal.ir.Instr;
import java.util.concurrent.atomic.AtomicLong;

/** Makes the lines of one explanation, for as long as they fit its memory. */
final class Lines {
    /** With a line's share of its step. */
    private static final int BYTES_BESIDE_TEXT = 160;

    private final MemoryLimit limit;
    private final AtomicLong bytes = new AtomicLong();

    Lines(MemoryLimit limit) {
        this.limit = limit;
    }

    Explanation.Line of(Instr instr) {
        String text = instr.toString();
        if (bytes.addAndGet(BYTES_BESIDE_TEXT + text.length()) > limit.bytes()) {
            throw limit.passedBy("with this instruction, the trace", instr.origin());
        }
        return new Explanation.Line(instr.id(), instr.origin().number(), text);
    }
}
