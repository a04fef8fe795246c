package dev.gisel.api.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @Test
    void shortAndLongTextsKeepTheirOrder(@TempDir Path folder) throws IOException {
        List<String> texts = List.of("é", "ü𝛑".repeat(10_000), "between", "x".repeat(10_000), "last");
        Path path = folder.resolve("out.mir");
        try (OutputFile file = new OutputFile(path)) {
            for (String text : texts) {
                file.writer().append(text);
            }
            file.commit();
        }

        assertThat(Files.readString(path)).isEqualTo(String.join("", texts));
    }
}
