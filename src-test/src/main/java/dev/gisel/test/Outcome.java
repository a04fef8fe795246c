package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What a finished process left: its exit status, its output, and how long it ran. */
public record Outcome(int status, String stdout, String stderr, Duration elapsed) {
    private static final int LIMIT_MINUTES = 10;

    /** Runs {@code command} in {@code folder}, with {@code stdin} as its standard input. */
    public static Outcome of(List<String> command, Path folder, String stdin) {
        return of(command, folder, stdin, Map.of());
    }

    /** Adds variables to its environment. Unless they say otherwise, the launcher goes to no daemon. */
    public static Outcome of(List<String> command, Path folder, String stdin, Map<String, String> variables) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("GISEL_DAEMON", "off");
        builder.environment().putAll(variables);
        try {
            // Files rather than pipes: a full pipe would stall the process.
            Path streams = Files.createTempDirectory("gisel-process");
            Path in = Files.writeString(streams.resolve("in"), stdin);
            Path out = streams.resolve("out");
            Path err = streams.resolve("err");
            try {
                long start = System.nanoTime();
                int status = await(builder.directory(folder.toFile())
                        .redirectInput(in.toFile())
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile()));
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                return new Outcome(
                        status,
                        new String(Files.readAllBytes(out), UTF_8),
                        new String(Files.readAllBytes(err), UTF_8),
                        elapsed);
            } finally {
                for (Path path : List.of(in, out, err, streams)) {
                    Files.deleteIfExists(path);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** This outcome, or an exception with the process's own words if it failed. */
    public Outcome orThrow() {
        if (status != 0) {
            throw new IllegalStateException("exit status " + status + "\n" + (stderr.isBlank() ? stdout : stderr));
        }
        return this;
    }

    private static int await(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        try {
            if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
                throw new IllegalStateException(builder.command() + " ran past " + LIMIT_MINUTES + " minutes");
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(builder.command() + " was interrupted", e);
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
    }
}
