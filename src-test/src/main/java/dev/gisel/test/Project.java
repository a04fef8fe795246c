package dev.gisel.test;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where things are in the checkout that holds the working directory. */
public final class Project {
    private Project() {}

    public static Path root() {
        Path start = Path.of("").toAbsolutePath();
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve("src-test/pom.xml"))) {
                return folder;
            }
        }
        throw new IllegalStateException(start + " is not inside a checkout of gisel");
    }

    /** The launcher {@code gisel}, or the program that the system property {@code gisel.launcher} names. */
    public static Path launcher() {
        return root().resolve(System.getProperty("gisel.launcher", "gisel"));
    }

    /** A file of the material that lies beside the checkout, and may be absent. */
    public static Path shared(String path) {
        return root().resolveSibling("shared").resolve(path);
    }

    /** A place for files that tests and benchmarks make. */
    public static Path scratch(String path) {
        return root().resolve("src-test/target").resolve(path);
    }
}
