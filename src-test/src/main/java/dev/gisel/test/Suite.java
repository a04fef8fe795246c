package dev.gisel.test;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;

/** An unpacked conformance suite. The paths in its cases are relative to {@code folder}. */
public record Suite(Path folder, List<Case> cases) {
    /**
     * A row of {@code cases.tsv}.
     *
     * @param expected the path of LLVM's output, or an exit status
     * @param command gisel's arguments, the first being the command's name
     */
    public record Case(String id, String expected, String command) {
        /** The arguments after the command's name, for suites whose commands quote nothing. */
        public List<String> arguments() {
            if (command.matches(".*['\"\\\\].*")) {
                throw new IllegalStateException("the command of " + id + " is quoted; run it through `gisel batch`");
            }
            List<String> words = List.of(command.split(" +", -1));
            return words.subList(1, words.size());
        }

        @Override
        public String toString() {
            return id;
        }
    }

    public static Path archive(String name) {
        return Project.shared("conformance/suites/" + name + ".tar.xz");
    }

    /** Unpacks a suite under {@code target/}, unless it is there already. */
    public static synchronized Suite unpack(String name) {
        try {
            FileTime packed = Files.getLastModifiedTime(archive(name));
            Path folder = Project.scratch("suites/" + name);
            Path stamp = folder.resolve(".unpacked");
            if (!Files.exists(stamp) || !Files.readString(stamp).equals(packed.toString())) {
                Files.createDirectories(folder.resolve("out"));
                Outcome.of(List.of("tar", "-xf", archive(name).toString()), folder, "")
                        .orThrow();
                Files.writeString(stamp, packed.toString());
            }
            return new Suite(
                    folder,
                    Files.readAllLines(folder.resolve("cases.tsv")).stream()
                            .map(line -> line.split("\t", 3))
                            .map(row -> new Case(row[0], row[1], row[2]))
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Case named(String id) {
        return cases.stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no case " + id + " in " + folder));
    }
}
