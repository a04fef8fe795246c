package dev.gisel.api.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/** Writes UTF-8 a string at a time, which spares a long output an encoder's trip through characters. */
public final class WholeStringWriter extends Writer {
    private final OutputStream out;
    private String halfOfPair = "";

    /** Nothing reaches the stream until so many bytes are waiting, or until it is flushed. */
    public WholeStringWriter(OutputStream out, int bufferSize) {
        this.out = new BufferedOutputStream(out, bufferSize);
    }

    @Override
    public void write(String text) throws IOException {
        String all = halfOfPair.isEmpty() ? text : halfOfPair + text;
        int end = all.length() - (!all.isEmpty() && Character.isHighSurrogate(all.charAt(all.length() - 1)) ? 1 : 0);
        halfOfPair = all.substring(end);
        out.write(all.substring(0, end).getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        write(new String(text, offset, length));
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
