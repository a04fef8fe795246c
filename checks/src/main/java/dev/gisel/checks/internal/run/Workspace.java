package dev.gisel.checks.internal.run;

import dev.gisel.api.internal.OutputFile;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that one test sees. {@code %t} is in a scratch folder, which goes when the test ends, and what RUN lines write
 * elsewhere stays in memory, so a run leaves nothing behind.
 */
public final class Workspace implements Closeable {
    private static final String NOWHERE = "/dev/null";
    private static final int WRITTEN = 0;

    private final TestFile test;
    private final Path self;
    private final boolean confined;
    private final Map<Path, byte[]> inMemory = new HashMap<>();

    /** The skipped RUN line that would have written a file or a folder, unless it has been written since. */
    private final Map<Path, Integer> owedBy = new HashMap<>();

    private @Nullable Path scratch;

    Workspace(TestFile test) {
        this(test, true);
    }

    private Workspace(TestFile test, boolean confined) {
        this.test = test;
        this.self = test.path().toAbsolutePath().normalize();
        this.confined = confined;
    }

    /** Returns the files as they are, for a command that is no part of a test. */
    static Workspace ofCurrentFolder() {
        return new Workspace(new TestFile(Path.of("<command line>"), new byte[0]), false);
    }

    /** Whether the commands are a test file's, and not the user's own. */
    public boolean isConfined() {
        return confined;
    }

    public TestFile test() {
        return test;
    }

    Path self() {
        return self;
    }

    Path folder() {
        return Objects.requireNonNull(self.getParent());
    }

    /** Where other programs run, and may write. */
    public Path scratch() {
        try {
            if (scratch == null && confined) {
                scratch = Files.createTempDirectory("gisel-check").toRealPath();
            }
            return scratch == null ? folder() : scratch;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isTest(String name) {
        return resolve(name).equals(self);
    }

    /** Whether a RUN line has such a file to read, or was to have one. */
    public boolean has(String name) {
        Path file = resolve(name);
        return isTest(name) || inMemory.containsKey(file) || debtor(file) != WRITTEN || Files.exists(file);
    }

    /** What messages call a file. */
    public String shown(String name) {
        return name.equals("-") ? "<stdin>" : isTest(name) ? test.name() : name;
    }

    /** Whether what is written under this name reaches the disk. */
    public boolean isOnDisk(String name) {
        Path file = resolve(name);
        return !confined || (scratch != null && file.startsWith(scratch) && !file.equals(scratch));
    }

    byte[] read(String name) throws IOException {
        requireReadable(name);
        byte[] file = inMemory.get(resolve(name));
        return file != null ? file : isTest(name) ? test.content() : Files.readAllBytes(resolve(name));
    }

    private void requireReadable(String name) throws IOException {
        Path file = resolve(name);
        if (debtor(file) != WRITTEN) {
            throw new Unsupported("needs what line " + debtor(file) + " writes");
        }
        // A device or a pipe may never end.
        if (confined
                && !name.equals(NOWHERE)
                && !isTest(name)
                && Files.exists(file)
                && !Files.isRegularFile(file)
                && !Files.isDirectory(file)) {
            throw new FileSystemException(name, null, "it is no regular file");
        }
    }

    void write(String name, byte[] bytes, boolean append) throws IOException {
        Path file = resolve(name);
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        if (append && has(name)) {
            whole.writeBytes(read(name));
        }
        whole.writeBytes(bytes);
        owedBy.put(file, WRITTEN);
        if (isOnDisk(name)) {
            try (OutputFile output = new OutputFile(file)) {
                output.bytes().write(whole.toByteArray());
                output.commit();
            }
        } else if (!name.equals(NOWHERE)) {
            inMemory.put(file, whole.toByteArray());
        }
    }

    /**
     * Returns a word of a command as another program needs it. A file that only gisel sees is copied to the scratch
     * folder, and so is the test, because some programs write beside their input.
     */
    public String asInputOfProgram(String word) throws IOException {
        if (!confined || word.isEmpty()) {
            return word;
        }
        requireReadable(word);
        Path file = resolve(word);
        if (isTest(word) || inMemory.containsKey(file)) {
            Path copy = Files.createTempDirectory(scratch(), "copy").resolve(file.getFileName());
            return Files.write(copy, read(word)).toString();
        }
        return Files.isRegularFile(file) ? file.toString() : word;
    }

    /** Returns the name of a file that another program is to write. */
    public String asOutputOfProgram(String name) {
        if (name.equals("-") || name.equals(NOWHERE)) {
            return name;
        }
        if (!isOnDisk(name)) {
            throw new Unsupported("another program would write '" + name + "', which is not under %t");
        }
        owedBy.put(resolve(name), WRITTEN);
        return name;
    }

    /** Notes that a skipped line may have been meant to write this, so that those that read it are skipped too. */
    void owe(String name, int line) {
        if (!name.equals(NOWHERE)) {
            owedBy.keySet().removeIf(file -> file.startsWith(resolve(name)));
            owedBy.put(resolve(name), line);
        }
    }

    private int debtor(Path file) {
        for (Path at = file; at != null; at = at.getParent()) {
            Integer line = owedBy.get(at);
            if (line != null) {
                return line;
            }
        }
        return WRITTEN;
    }

    private Path resolve(String name) {
        return folder().resolve(name).normalize();
    }

    @Override
    public void close() throws IOException {
        if (scratch != null) {
            try (Stream<Path> files = Files.walk(scratch)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
