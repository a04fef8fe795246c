package dev.gisel.service.internal.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.service.internal.Caller;
import dev.gisel.service.internal.Console;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A client, as a command sees it. It does each read and write of the standard streams itself, and says how that went. */
final class Client implements Caller {
    private static final int CHUNK = 1 << 18;

    private final Protocol frames;
    private final HandedCommand request;
    private final Path folder;
    private final BlockingQueue<Protocol.Frame> answers = new LinkedBlockingQueue<>();
    private volatile boolean left;

    Client(Protocol frames, HandedCommand request) throws IOException {
        this.frames = frames;
        this.request = request;
        // The dot lets Console tell this part of a path from what the user typed.
        folder = Path.of(request.folder()).toRealPath().resolve(".");
    }

    Console console() {
        return new Console(
                new BufferedInputStream(new Input(), CHUNK),
                new Output(Protocol.WRITE_OUTPUT),
                new Output(Protocol.WRITE_ERROR),
                Runtime.getRuntime().availableProcessors(),
                this);
    }

    /** Hands the client's answers to the command, and returns when the client has left. */
    void listen() {
        try {
            while (true) {
                Protocol.Frame frame = frames.receive();
                if (frame.kind == Protocol.PING) {
                    frames.send(Protocol.PING);
                } else {
                    answers.add(frame);
                }
            }
        } catch (IOException gone) {
            left = true;
            answers.add(new Protocol.Frame(Protocol.FAILED, new byte[0]));
        }
    }

    private synchronized byte[] ask(char kind, ByteBuffer bytes) throws IOException {
        if (left) {
            throw new InterruptedIOException();
        }
        frames.send(kind, bytes);
        try {
            Protocol.Frame answer = answers.take();
            if (answer.kind != Protocol.DONE) {
                throw new IOException(new String(answer.bytes, UTF_8));
            }
            return answer.bytes;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private final class Input extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            byte[] bytes =
                    ask(Protocol.READ_INPUT, ByteBuffer.allocate(Integer.BYTES).putInt(0, Math.min(length, CHUNK)));
            System.arraycopy(bytes, 0, into, offset, bytes.length);
            return bytes.length == 0 ? -1 : bytes.length;
        }
    }

    private final class Output extends OutputStream {
        private final char kind;

        Output(char kind) {
            this.kind = kind;
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; done += CHUNK) {
                ask(kind, ByteBuffer.wrap(bytes, offset + done, Math.min(CHUNK, length - done)));
            }
        }
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public @Nullable String variable(String name) {
        return request.environment().get(name);
    }

    @Override
    public boolean hasTerminal() {
        return request.hasTerminal();
    }

    @Override
    public boolean hasLeft() {
        return left;
    }
}
