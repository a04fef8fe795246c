package dev.gisel.service.internal.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** Where one user's daemon of one jar keeps its socket, its log, and a file with its process id that it holds locked. */
public record DaemonFolder(Path path) {
    static final String SOCKET = "socket";

    /** The right to be the daemon. The system takes it from a process that dies, so it is never stale. */
    public interface Claim extends Closeable {}

    public void create() throws IOException {
        Files.createDirectories(path);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }

    public Path log() {
        return path.resolve("log");
    }

    private Path lock() {
        return path.resolve("pid");
    }

    /** Returns none if another process is the daemon. */
    public Optional<Claim> claim() throws IOException {
        FileChannel file = FileChannel.open(lock(), CREATE, WRITE);
        if (file.tryLock() == null) {
            file.close();
            return Optional.empty();
        }
        file.truncate(0)
                .write(UTF_8.encode(Long.toString(ProcessHandle.current().pid())));
        return Optional.of(file::close);
    }

    /** Returns the daemon's process. The daemon must not ask: closing the file would end its claim. */
    public Optional<ProcessHandle> holder() throws IOException {
        if (!Files.exists(lock())) {
            return Optional.empty();
        }
        try (FileChannel file = FileChannel.open(lock(), WRITE)) {
            if (file.tryLock() != null) {
                Files.deleteIfExists(path.resolve(SOCKET));
                return Optional.empty();
            }
        }
        String pid = Files.readString(lock());
        // Where hosts share the folder, the number may be that of some other program here.
        return (pid.isEmpty() ? Optional.<ProcessHandle>empty() : ProcessHandle.of(Long.parseLong(pid)))
                .filter(process -> process.info().commandLine().orElse("").contains("-Dgisel.daemon="));
    }
}
