package dev.gisel.api.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class WholeStringWriterTest {
    @Test
    void aTextMayBeCutAnywhere() throws IOException {
        String text = "aé" + Character.toString(0x1F600) + "z";
        for (int cut = 0; cut <= text.length(); cut++) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (Writer writer = new WholeStringWriter(bytes, 4)) {
                writer.write(text.substring(0, cut));
                writer.write(text.substring(cut).toCharArray());
            }
            assertThat(bytes.toString(StandardCharsets.UTF_8)).isEqualTo(text);
        }
    }
}
