package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.internal.ir.SourceLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;

/** Numbers the lines of a text, and drops its byte-order mark. */
final class Lines {
    private final BufferedReader in;
    private int number;

    Lines(BufferedReader in) {
        this.in = in;
    }

    @Nullable
    SourceLine next() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
        String text = in.readLine();
        if (text == null) {
            return null;
        }
        number++;
        return new SourceLine(number, number == 1 && text.startsWith("\uFEFF") ? text.substring(1) : text);
    }
}
