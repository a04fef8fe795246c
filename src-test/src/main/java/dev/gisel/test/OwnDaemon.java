package dev.gisel.test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A daemon that only those with its {@link #environment()} can find, so that the user's own is left alone. */
public final class OwnDaemon implements AutoCloseable {
    private final Path launcher;
    private final Path cache = Files.createTempDirectory("gisel daemon");

    public OwnDaemon(Path launcher) throws IOException {
        this.launcher = launcher;
    }

    public Map<String, String> environment() {
        return Map.of("XDG_CACHE_HOME", cache.toString(), "GISEL_DAEMON", "");
    }

    /** Runs {@code gisel daemon}. */
    public Outcome tell(String... words) {
        return Outcome.of(
                Stream.concat(Stream.of(launcher.toString(), "daemon"), Stream.of(words))
                        .toList(),
                cache,
                "",
                environment());
    }

    public long pid() {
        return inStatus("process");
    }

    public long commandsRun() {
        return inStatus("commands run:");
    }

    private long inStatus(String label) {
        String status = tell("status").orThrow().stdout();
        Matcher number = Pattern.compile(label + " (\\d+)").matcher(status);
        if (!number.find()) {
            throw new IllegalStateException("no '" + label + "' in " + status);
        }
        return Long.parseLong(number.group(1));
    }

    @Override
    public void close() throws IOException {
        tell("stop").orThrow();
        try (Stream<Path> files = Files.walk(cache)) {
            List<Path> innermostFirst = files.sorted(Comparator.reverseOrder()).toList();
            for (Path file : innermostFirst) {
                Files.delete(file);
            }
        }
    }
}
