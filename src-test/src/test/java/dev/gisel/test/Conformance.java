package dev.gisel.test;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The conformance suites, for tests. They are no part of the checkout, so a test is skipped without them. */
public final class Conformance {
    private Conformance() {}

    public static Suite suite(String name) {
        Path archive = Suite.archive(name);
        assumeTrue(
                Files.isDirectory(archive.getParent()),
                () -> "the conformance suites are not in " + archive.getParent());
        return Suite.unpack(name);
    }
}
