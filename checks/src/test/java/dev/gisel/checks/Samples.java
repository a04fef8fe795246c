package dev.gisel.checks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestRunner;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** What the tests of this module share. */
public final class Samples {
    public static final TestRunner RUNNER = TestRunner.withLlcArguments(List.of("--threads=1"));
    public static final String LLC = "llc -mtriple=amdgcn -mcpu=gfx900 -run-pass=none %s -o -";

    public static final String TWO_FUNCTIONS = """
            ---
            name: first
            body: |
              bb.0:
                ; CHECK-LABEL: name: first
                ; CHECK: [[COPY:%[0-9]+]]:_(s32) = COPY $vgpr0
                ; CHECK-NEXT: $vgpr1 = COPY [[COPY]](s32)
                %0:_(s32) = COPY $vgpr0
                $vgpr1 = COPY %0
            ...
            ---
            name: second
            body: |
              bb.0:
                ; CHECK-LABEL: name: second
                ; CHECK: S_ENDPGM 0
                S_ENDPGM 0
            ...
            """;

    private Samples() {}

    public static TestResult run(String text) {
        return RUNNER.run(new TestFile(Path.of("a b;c.mir"), text.getBytes(UTF_8)));
    }

    public static Stream<Named<UnaryOperator<String>>> waysToSave() {
        return Stream.of(
                Named.of("clean", text -> text),
                Named.of("CRLF", text -> text.replace("\n", "\r\n")),
                Named.of("byte-order mark", text -> "\uFEFF" + text),
                Named.of("deeper indentation", text -> text.replaceAll("(?m)^( +)", "$1$1")),
                Named.of("no last newline", String::stripTrailing));
    }
}
