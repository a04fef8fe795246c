package dev.gisel.api.internal;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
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
            bytes = Files.newOutputStream(written);
            writer = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
        } catch (NoSuchFileException e) {
            throw new FileSystemException(path.toString(), null, "its folder does not exist");
        } catch (AccessDeniedException e) {
            throw new AccessDeniedException(path.toString());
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
