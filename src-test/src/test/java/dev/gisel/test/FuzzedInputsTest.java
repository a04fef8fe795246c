package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.gisel.fuzz.Readers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each input with which the fuzzer found a fault, in a folder named after its reader. */
class FuzzedInputsTest {
    static List<Path> inputs() throws IOException {
        try (Stream<Path> paths = Files.walk(Project.root().resolve("src-test/src/test/resources/fuzzed"))) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void givesAResultOrALocatedError(Path input) {
        String reader = input.getParent().getFileName().toString();
        assertThatNoException().isThrownBy(() -> Readers.read(reader, Files.readAllBytes(input)));
    }
}
