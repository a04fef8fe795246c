package dev.gisel.checks.internal.filecheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.gmir.Diagnostic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A named text in which offsets can be turned into lines and diagnostics. */
final class LocatedText {
    final String name;
    final byte[] bytes;
    private int @Nullable [] lineStarts;

    LocatedText(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    static LocatedText ofFlag(String text) {
        return new LocatedText("command line", text.getBytes(UTF_8));
    }

    int lineCount() {
        return starts().length;
    }

    /** The line, from 1, that holds an offset. */
    int lineOf(int offset) {
        int index = Arrays.binarySearch(starts(), offset);
        return index >= 0 ? index + 1 : -index - 1;
    }

    int start(int line) {
        return starts()[line - 1];
    }

    int end(int line) {
        int end = start(line);
        while (end < bytes.length && bytes[end] != '\n') {
            end++;
        }
        return end > start(line) && bytes[end - 1] == '\r' ? end - 1 : end;
    }

    String line(int line) {
        return text(start(line), end(line));
    }

    String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** The column, from 1 and in characters, of an offset. */
    int columnOf(int offset) {
        return text(start(lineOf(offset)), offset).length() + 1;
    }

    Diagnostic diagnostic(Diagnostic.Severity severity, int offset, String message, String hint) {
        int line = lineOf(offset);
        return new Diagnostic(severity, name, line, columnOf(offset), message, line(line), hint);
    }

    BadChecks error(int offset, String message, String hint) {
        return new BadChecks(FileCheck.UNUSABLE, diagnostic(Diagnostic.Severity.ERROR, offset, message, hint));
    }

    private int[] starts() {
        if (lineStarts == null) {
            int[] starts = new int[16];
            int count = 1;
            for (int i = 0; i < bytes.length - 1; i++) {
                if (bytes[i] == '\n') {
                    if (count == starts.length) {
                        starts = Arrays.copyOf(starts, count * 2);
                    }
                    starts[count++] = i + 1;
                }
            }
            lineStarts = Arrays.copyOf(starts, count);
        }
        return lineStarts;
    }
}
