package dev.gisel.checks.internal.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Finds test files. */
public final class TestFinder {
    private TestFinder() {}

    /** Returns a file itself, or the {@code .mir} and {@code .ll} files under a folder and its tests of llvm-mc, sorted. */
    public static List<Path> under(Path path) throws IOException {
        List<Path> tests = new ArrayList<>();
        for (Path file : under(path, List.of(".mir", ".ll", ".s", ".txt"))) {
            String name = file.toString();
            if (file.equals(path) || !(name.endsWith(".s") || name.endsWith(".txt")) || runsAssembler(file)) {
                tests.add(file);
            }
        }
        return tests;
    }

    /** Returns a file itself, or all files under a folder that have one of the endings, sorted. */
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

    /** Most assembly and text files are no tests. */
    private static boolean runsAssembler(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return false;
        }
        try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
            return lines.anyMatch(line -> line.contains("RUN:") && line.contains("llvm-mc"));
        }
    }
}
