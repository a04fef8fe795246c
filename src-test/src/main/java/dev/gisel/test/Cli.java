package dev.gisel.test;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.service.internal.Commands;
import dev.gisel.service.internal.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;

/** Runs gisel's commands in this process. */
public final class Cli {
    private Cli() {}

    /** Takes a command line as a shell would. */
    public static Outcome run(String line, String stdin) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Commands.run(
                ShellWords.split(line),
                new Console(new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)), out, err, 2));
        return new Outcome(
                status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8), Duration.ZERO);
    }

    /** Returns the output of a command that must succeed. */
    public static String output(String line, String stdin) {
        return run(line, stdin).orThrow().stdout();
    }

    /** Returns the text of a file of the project. */
    public static String text(String path) {
        try {
            return Files.readString(Project.root().resolve(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
