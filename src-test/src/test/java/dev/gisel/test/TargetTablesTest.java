package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetTablesTest {
    @Test
    void theAssemblersTablesAreTheExtractors(@TempDir Path folder) throws IOException {
        Stream.of("g++", "llvm-config-22").forEach(Llvm::locate);
        Path root = Project.root();
        Outcome.of(List.of(root.resolve("gmir/src/extractor/extract-mc").toString(), folder.toString()), root, "")
                .orThrow();
        Path checkedIn = root.resolve("mc/src/main/resources/dev/gisel/mc/internal/amdgpu/22");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.toList())
                    .hasSize(5)
                    .allSatisfy(
                            table -> assertThat(table).hasSameBinaryContentAs(checkedIn.resolve(table.getFileName())));
        }
    }

    @Test
    void theExtractorWritesTheTablesThatAreCheckedIn(@TempDir Path folder) throws IOException {
        // llc-23 stands for the library that it is built over.
        Stream.of("g++", "llvm-config-22", "llc-23").forEach(Llvm::locate);
        Path root = Project.root();
        Outcome.of(List.of(root.resolve("gmir/src/extractor/extract").toString(), folder.toString()), root, "")
                .orThrow();
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile).toList())
                    .hasSize(33)
                    .allSatisfy(table -> assertThat(table)
                            .hasSameBinaryContentAs(root.resolve("gmir/src/main/resources/dev/gisel/gmir/internal")
                                    .resolve(folder.relativize(table))));
        }
    }
}
