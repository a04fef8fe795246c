package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gisel.checks.MirTests;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The examples of the manual do what it says. In what a command prints, an ellipsis stands for any text. */
class ManualTest {
    /** In a console block: a command with its continued lines, and then what it prints. */
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^\\$ (.*\n(?:    .*\n)*)((?:(?!\\$ |```).*\n)*)");

    @TestFactory
    Stream<DynamicTest> theExampleTests() {
        return MirTests.in(Project.root().resolve("examples/tests"));
    }

    @Test
    void theReadmesChecks() throws IOException {
        runExamples("README.md", "./gisel", "'" + Project.launcher() + "'");
    }

    @Test
    void theAssemblersExamples() throws IOException {
        runExamples("docs/mc.md", "./gisel", "'" + Project.launcher() + "'");
    }

    @Test
    void theWayToAssemblyForR600() throws IOException {
        Llvm.locate("llc-22");
        runExamples("docs/r600.md", "./gisel", "'" + Project.launcher() + "'");
    }

    @Test
    void theRuleAuthorsLoop() throws IOException {
        assumeTrue(Required.inCi(), "it starts five cold processes, of which other tests run each warm");
        runExamples("docs/authoring.md", "./gisel", "'" + Project.launcher() + "'");
    }

    @Test
    void theServicesCurlCommands() throws IOException {
        try (Service service = new Service()) {
            runExamples("docs/service.md", "127.0.0.1:8719", service.address().getAuthority());
        }
    }

    /** Runs the commands that hold {@code written}, with {@code actual} in its place. */
    private static void runExamples(String page, String written, String actual) throws IOException {
        List<MatchResult> examples = EXAMPLE.matcher(
                        Files.readString(Project.root().resolve(page)))
                .results()
                .filter(example -> example.group(1).contains(written))
                .toList();
        assertThat(examples).isNotEmpty();
        for (MatchResult example : examples) {
            Outcome outcome =
                    Outcome.of(List.of("sh", "-c", example.group(1).replace(written, actual)), Project.root(), "");
            assertThat(outcome.stdout() + outcome.stderr())
                    .containsSubsequence(example.group(2).strip().split("…|\n", -1));
        }
    }
}
