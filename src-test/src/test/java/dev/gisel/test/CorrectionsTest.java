package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.gmir.internal.ir.Correction;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each correction has an example whose first RUN line shows gisel's result, and whose second shows LLVM's. */
class CorrectionsTest {
    private static String example(Correction correction) {
        return "examples/corrections/" + correction.label() + ".mir";
    }

    private static Path path(Correction correction) {
        return Project.root().resolve(example(correction));
    }

    /** Returns the arguments of the {@code llc} in a RUN line. */
    private static String arguments(Correction correction, int line) {
        String run = Cli.text(example(correction)).lines().toList().get(line);
        return run.substring(run.indexOf("llc ") + 4, run.indexOf(" -o ")).replace("%s", "'" + path(correction) + "'");
    }

    @ParameterizedTest
    @EnumSource(Correction.class)
    void theExampleShowsBothResults(Correction correction) {
        assertThat(arguments(correction, 1)).contains("--as-llvm=", correction.label());
        assertThat(Cli.output("check '" + path(correction) + "'", "")).contains("PASS");
    }

    @ParameterizedTest
    @EnumSource(Correction.class)
    void theManualLinksItUnderItsHarm(Correction correction) {
        String link = "[" + correction.label() + "](../" + example(correction) + ")";
        assertThat(Stream.of(Cli.text("docs/differences.md").split("\n## "))
                        .filter(section -> section.contains(link))
                        .map(section -> section.substring(0, section.indexOf('\n'))))
                .singleElement(STRING)
                .isEqualToIgnoringCase(correction.harm().name().replace('_', ' '));
    }

    @ParameterizedTest
    @EnumSource(Correction.class)
    void explainNamesIt(Correction correction) {
        assertThat(Cli.run("explain " + arguments(correction, 0), "").stdout())
                .contains("correction " + correction.label() + ":");
    }

    @ParameterizedTest
    @EnumSource(Correction.class)
    void llvmDoesWhatTheExampleSays(Correction correction) {
        String arguments = arguments(correction, 1);
        List<String> flags = ShellWords.split(arguments.replaceAll("--(as-)?llvm=\\S+", "") + " -o -");
        Outcome llvm = Llvm.llc(arguments.contains("--llvm=23") ? 23 : 22, flags, "");
        Llvm.fileCheck(List.of("--check-prefix=LLVM", path(correction).toString()), llvm.stdout() + llvm.stderr())
                .orThrow();
    }
}
