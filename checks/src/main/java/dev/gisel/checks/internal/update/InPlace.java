package dev.gisel.checks.internal.update;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;

/** Changes a file where it lies, so that it keeps its owner, its mode and its hard links. */
final class InPlace {
    private InPlace() {}

    /** Replaces the content, if it still is the one that was read. */
    static synchronized void replace(Path path, byte[] read, byte[] wanted) throws IOException {
        if (!Files.isRegularFile(path) || isReadOnly(path)) {
            throw refusal(path, Files.isRegularFile(path) ? "it is read-only" : "it is gone, or no regular file");
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            if (!Arrays.equals(Files.readAllBytes(path), read)) {
                throw refusal(path, "it was changed while its RUN lines ran");
            }
            int common = Math.min(read.length, wanted.length);
            // What needs new room goes first, so that a full disk is met while the old text is whole.
            try {
                file.seek(common);
                file.write(wanted, common, wanted.length - common);
            } catch (IOException e) {
                file.setLength(read.length);
                throw e;
            }
            file.seek(0);
            file.write(wanted, 0, common);
            file.setLength(wanted.length);
        }
    }

    /** The system lets root write any file, so the mode is asked too. */
    private static boolean isReadOnly(Path path) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        return !Files.isWritable(path)
                || (posix != null && !posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_WRITE));
    }

    private static IOException refusal(Path path, String reason) {
        return new FileSystemException(path.toString(), null, reason);
    }
}
