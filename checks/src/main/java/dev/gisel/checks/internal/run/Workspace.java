package dev.gisel.checks.internal.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The files that one test sees. What its RUN lines write stays in memory, so a run leaves nothing behind. */
public final class Workspace {
    private static final String NOWHERE = "/dev/null";

    private final TestFile test;
    private final Path self;
    private final Path folder;
    private final Map<Path, ByteArrayOutputStream> written = new HashMap<>();

    Workspace(TestFile test) {
        this.test = test;
        this.self = test.path().toAbsolutePath().normalize();
        this.folder = Objects.requireNonNull(self.getParent());
    }

    public TestFile test() {
        return test;
    }

    /** Replaces {@code %s}, {@code %t} and their kin. */
    String substitute(String word) {
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < word.length(); at++) {
            String value = word.charAt(at) == '%' && at + 1 < word.length() ? valueOf(word.charAt(at + 1)) : "";
            if (value.isEmpty()) {
                out.append(word.charAt(at));
            } else {
                out.append(value);
                at++;
            }
        }
        return out.toString();
    }

    private String valueOf(char letter) {
        return switch (letter) {
            case 's' -> self.toString();
            case 'S', 'p' -> folder.toString();
            case 't' ->
                folder.resolve("Output").resolve(self.getFileName() + ".tmp").toString();
            case '%' -> "%";
            case '{' -> throw new Unsupported("needs a substitution of the form %{...}");
            default -> "";
        };
    }

    public boolean isTest(String name) {
        return resolve(name).equals(self);
    }

    /** What messages call a file. */
    public String shown(String name) {
        return name.equals("-") ? "<stdin>" : isTest(name) ? test.name() : name;
    }

    byte[] read(String name) throws IOException {
        ByteArrayOutputStream file = written.get(resolve(name));
        if (file != null) {
            return file.toByteArray();
        }
        if (isTest(name) || name.equals(NOWHERE)) {
            return isTest(name) ? test.bytes() : new byte[0];
        }
        // A device or a pipe may never end.
        if (Files.exists(resolve(name)) && !Files.isRegularFile(resolve(name))) {
            throw new FileSystemException(name, null, "it is no regular file");
        }
        return Files.readAllBytes(resolve(name));
    }

    ByteArrayOutputStream write(String name, boolean append) {
        ByteArrayOutputStream file = append ? written.get(resolve(name)) : null;
        if (file == null) {
            file = new ByteArrayOutputStream();
            if (!name.equals(NOWHERE)) {
                written.put(resolve(name), file);
            }
        }
        return file;
    }

    private Path resolve(String name) {
        return folder.resolve(name).normalize();
    }
}
