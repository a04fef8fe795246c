package dev.gisel.checks.internal.run;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds test files. */
public final class TestFinder {
    private TestFinder() {}

    /** Returns a file itself, or the {@code .mir} and {@code .ll} files under a folder, sorted. */
    public static List<Path> under(Path path) throws IOException {
        return under(path, List.of(".mir", ".ll"));
    }

    /** The same for the files with other endings. */
    public static List<Path> under(Path path, List<String> endings) throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> tests = new ArrayList<>();
        collect(path, endings, tests);
        Collections.sort(tests);
        return tests;
    }

    private static void collect(Path folder, List<String> endings, List<Path> tests) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.startsWith(".") || name.equals("Inputs") || name.equals("Output")) {
                    continue;
                }
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    collect(entry, endings, tests);
                } else if (endings.stream().anyMatch(name::endsWith)) {
                    tests.add(entry);
                }
            }
        }
    }
}
