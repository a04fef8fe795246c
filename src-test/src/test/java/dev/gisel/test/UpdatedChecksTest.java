package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.TestResult;
import dev.gisel.checks.internal.run.TestRunner;
import dev.gisel.checks.internal.run.Tool;
import dev.gisel.checks.internal.update.Updater;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** LLVM's FileCheck accepts gisel's output against the CHECK lines that {@code --update} writes. */
class UpdatedChecksTest {
    private static final Pattern CHECK_IN_BODY = Pattern.compile("(?m)^ +; [A-Z][A-Za-z0-9_-]*: .*\n");
    private static final TestRunner RUNNER = TestRunner.withLlcArguments(List.of());

    private static final Tool LLVM_FILECHECK = (arguments, test) -> call -> {
        Outcome outcome = Llvm.fileCheck(arguments, new String(call.read("-"), StandardCharsets.UTF_8));
        assertThat(outcome.status()).as(outcome.stderr()).isZero();
        return 0;
    };

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> theLegalizersTestFiles() {
        Suite suite = Conformance.suite("check");
        return suite.cases().stream()
                .filter(each -> each.id().matches("(legalize|artifact)-.*")
                        && each.expected().equals("0"))
                .map(each -> suite.folder().resolve(each.arguments().get(0)))
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> stripUpdateAndCheck(file)));
    }

    private void stripUpdateAndCheck(Path original) throws IOException {
        String text = Files.readString(original);
        String stripped = CHECK_IN_BODY.matcher(text).replaceAll("");
        Path copy = Files.writeString(folder.resolve(original.getFileName()), stripped);

        Updater.update(new TestFile(copy, Files.readAllBytes(copy)), RUNNER);

        if (text.contains("RUN: llc ") && !stripped.equals(text)) {
            assertThat(Files.readString(copy)).contains("-LABEL: name: ");
        }
        TestResult result = RUNNER.with("FileCheck", LLVM_FILECHECK).run(new TestFile(copy, Files.readAllBytes(copy)));
        assertThat(result.status()).as(result.toString()).isEqualTo(TestResult.Status.PASS);
    }
}
