package dev.gisel.test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The launcher and its files as the archive lays them out, so that a test may change them. */
record Installation(Path launcher, Path jar) {
    /** The jar is the caller's to make. */
    static Installation in(Path folder) throws IOException {
        Path lib = Files.createDirectories(folder.resolve("lib"));
        Path launcher = Files.createDirectories(folder.resolve("bin")).resolve("gisel");
        Files.createDirectories(folder.resolve("examples"));
        Files.copy(Project.root().resolve("gisel"), launcher, StandardCopyOption.COPY_ATTRIBUTES);
        Files.copy(Project.root().resolve("service/src/dist/daemon-client.pl"), lib.resolve("daemon-client.pl"));
        return new Installation(launcher, lib.resolve("gisel.jar"));
    }
}
