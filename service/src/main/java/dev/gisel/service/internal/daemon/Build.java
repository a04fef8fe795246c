package dev.gisel.service.internal.daemon;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The jar that a daemon runs, and in a checkout its sources. Asking here spares the launcher a run of {@code find}. */
public final class Build {
    private final Path jar;
    private final String jarAtStart;
    /** Folders too: a file that is added or removed changes its folder. */
    private final List<File> sources = new ArrayList<>();

    public Build(Path jar, List<Path> sourceTrees) throws IOException {
        this.jar = jar;
        jarAtStart = Daemon.identity(jar);
        for (Path tree : sourceTrees) {
            try (Stream<Path> files = Files.exists(tree) ? Files.walk(tree) : Stream.empty()) {
                files.map(Path::toFile)
                        .filter(file -> !file.getName().startsWith("."))
                        .forEach(sources::add);
            }
        }
    }

    boolean isReplaced() {
        return !Daemon.identity(jar).equals(jarAtStart);
    }

    boolean isOlderThanItsSources() {
        long built = jar.toFile().lastModified();
        return sources.stream().anyMatch(source -> source.lastModified() > built);
    }
}
