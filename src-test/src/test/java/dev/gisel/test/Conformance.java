package dev.gisel.test;

import java.nio.file.Files;
import java.nio.file.Path;

/** The conformance suites and what lies beside them, for tests. They are no part of the checkout, and so {@link Required}. */
public final class Conformance {
    private Conformance() {}

    public static Suite suite(String name) {
        present(Suite.archive(name), Required.inCi());
        return Suite.unpack(name);
    }

    public static Path shared(String path) {
        return present(Project.shared(path), Required.inCi());
    }

    static Path present(Path file, boolean inCi) {
        Required.that(Files.exists(file), file + " is missing", inCi);
        return file;
    }
}
