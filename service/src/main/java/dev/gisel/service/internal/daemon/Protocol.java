package dev.gisel.service.internal.daemon;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** The wire between the daemon and {@code daemon-client.pl}: each frame is a letter, a length in four bytes, and that many. */
final class Protocol {
    /** From the client: the fields of a {@link HandedCommand}. */
    static final char REQUEST = 'R';
    /** To the client: run the command in a process of its own. */
    static final char DECLINED = 'D';
    /** To the client, which answers {@link #DONE} unless it has given up waiting. Nothing runs before that. */
    static final char ACCEPTED = 'A';

    static final char WRITE_OUTPUT = 'O';
    static final char WRITE_ERROR = 'E';
    static final char READ_INPUT = 'I';
    /** From the client: it did as asked. After a read the frame holds the bytes, or none at the end. */
    static final char DONE = 'K';
    /** From the client: why it could not. */
    static final char FAILED = 'F';
    /** A sign of life: from a client that has heard nothing for a while, and in answer to that or to a request. */
    static final char PING = 'P';
    /** To the client: the exit status, in digits. */
    static final char EXIT = 'X';

    static final int MOST_BYTES = 1 << 24;

    private static final int HEAD_BYTES = 5;

    static final class Frame {
        final char kind;
        final byte[] bytes;

        Frame(char kind, byte[] bytes) {
            this.kind = kind;
            this.bytes = bytes;
        }
    }

    private final SocketChannel channel;

    Protocol(SocketChannel channel) {
        this.channel = channel;
    }

    Frame receive() throws IOException {
        ByteBuffer head = read(HEAD_BYTES);
        int length = head.getInt(1);
        if (length < 0 || length > MOST_BYTES) {
            throw new IOException("a frame of " + length + " bytes");
        }
        return new Frame((char) head.get(0), read(length).array());
    }

    private ByteBuffer read(int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException();
            }
        }
        return buffer;
    }

    void send(char kind) throws IOException {
        send(kind, ByteBuffer.allocate(0));
    }

    synchronized void send(char kind, ByteBuffer bytes) throws IOException {
        ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES).put(0, (byte) kind).putInt(1, bytes.remaining());
        while (head.hasRemaining() || bytes.hasRemaining()) {
            channel.write(new ByteBuffer[] {head, bytes});
        }
    }
}
