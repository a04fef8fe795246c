package dev.gisel.service.internal.compile;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the files of one compilation go: a folder that the user keeps, or one that is removed afterwards. */
public final class StageFolder implements Closeable {
    private static final int REMOVAL_ATTEMPTS = 10;

    private final Path folder;
    private final @Nullable OnTermination removal;
    private final List<Path> files = new ArrayList<>();

    private StageFolder(Path folder, boolean kept) {
        this.folder = folder.toAbsolutePath();
        this.removal = kept ? null : new OnTermination(() -> remove(folder));
    }

    public static StageFolder temporary() throws IOException {
        return new StageFolder(Files.createTempDirectory("gisel-compile"), false);
    }

    public static StageFolder kept(Path folder) throws IOException {
        if (Files.isRegularFile(folder)) {
            throw new FileSystemException(folder.toString(), null, "it is no folder");
        }
        return new StageFolder(Files.createDirectories(folder), true);
    }

    /** Names the next file. The names sort in the order of the stages. */
    public Path next(String name) {
        Path file = folder.resolve(String.format(Locale.ROOT, "%02d-%s", files.size() + 1, name));
        files.add(file);
        return file;
    }

    /** Returns a message of llc's with the user's name for the input, which is the first file, in place of ours. */
    public String withInputNamed(String name, String message) {
        return files.isEmpty() ? message : message.replace(files.get(0).toString(), name);
    }

    @Override
    public void close() {
        if (removal != null) {
            remove(folder);
            removal.cancel();
        }
    }

    /** On termination, a stage may still add a file. Once the folder is gone, none can. */
    private static void remove(Path folder) {
        File directory = folder.toFile();
        for (int attempt = 0; attempt < REMOVAL_ATTEMPTS && directory.exists() && !directory.delete(); attempt++) {
            for (File file : Objects.requireNonNullElse(directory.listFiles(), new File[0])) {
                file.delete();
            }
        }
    }
}
