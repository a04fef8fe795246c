package dev.gisel.api.internal;

import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file that takes its place whole on {@link #commit()}, or not at all. */
public final class OutputFile implements Closeable {
    private final Path target;
    private final Path written;
    private final OutputStream bytes;
    private final Writer writer;

    public OutputFile(Path path) throws IOException {
        boolean exists = Files.exists(path);
        // A device or a pipe cannot be replaced.
        boolean direct = exists && !Files.isRegularFile(path);
        target = exists && !direct ? path.toRealPath() : path;
        written = direct
                ? target
                : target.resolveSibling(
                        "." + target.getFileName() + "." + Long.toHexString(System.nanoTime()) + ".tmp");
        if (!direct) {
            written.toFile().deleteOnExit();
        }
        try {
            bytes = new Named(path, Files.newOutputStream(written));
        } catch (IOException e) {
            throw about(path, e);
        }
        writer = new WholeStringWriter(bytes, 1 << 16);
    }

    /** Words a failure by the file that the user named. The cause names the temporary one, or none. */
    private static IOException about(Path path, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "its folder does not exist"
                : cause instanceof AccessDeniedException
                        ? "permission denied"
                        : cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
        return new FileSystemException(path.toString(), null, reason);
    }

    private static final class Named extends FilterOutputStream {
        private final Path path;

        Named(Path path, OutputStream out) {
            super(out);
            this.path = path;
        }

        @Override
        public void write(byte[] data, int offset, int length) throws IOException {
            try {
                out.write(data, offset, length);
            } catch (IOException e) {
                throw about(path, e);
            }
        }
    }

    /** Use either this or {@link #writer()}. */
    public OutputStream bytes() {
        return bytes;
    }

    public Writer writer() {
        return writer;
    }

    public void commit() throws IOException {
        writer.close();
        if (written.equals(target)) {
            return;
        }
        if (Files.exists(target)
                && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(written, Files.getPosixFilePermissions(target));
        }
        Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        try {
            writer.close();
        } finally {
            if (!written.equals(target)) {
                Files.deleteIfExists(written);
            }
        }
    }
}
