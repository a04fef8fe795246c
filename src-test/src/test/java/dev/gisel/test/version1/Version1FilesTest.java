package dev.gisel.test.version1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.test.Cli;
import dev.gisel.test.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users have stored files like these, which version 1 (commit a98dda4) wrote or read. They are never written anew. */
class Version1FilesTest {
    private static final String FOLDER = "src-test/src/test/resources/version-1/";
    private static final String LLC = "llc -mcpu=gfx900 ";

    private static String file(String name) {
        return " " + ShellWords.quote(Project.root().resolve(FOLDER + name).toString());
    }

    private static String body(String mir) {
        return mir.substring(mir.indexOf("\nbody:"));
    }

    @Test
    void rulesOfEverySyntaxDoWhatTheyDid() {
        String legal =
                Cli.output(LLC + "-run-pass=legalizer --rules" + file("all-syntax.rules") + file("input.mir"), "");
        assertThat(body(legal)).isEqualTo(body(Cli.text(FOLDER + "by-all-syntax.mir")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"built-in-names.rules", "none-built-in.rules"})
    void builtInRulesCanStillBeDisabled(String rules) {
        assertThat(Cli.run(LLC + "-run-pass=legalizer --rules" + file(rules) + file("input.mir"), "")
                        .stderr())
                .contains("input.mir:", "unable to legalize instruction");
    }

    @ParameterizedTest
    @ValueSource(strings = {"printed-legal.mir", "printed-banks.mir", "printed-selected.mir"})
    void printedMirIsReadAsItWas(String name) {
        String again = Cli.output(LLC + "-run-pass=none" + file(name), "");
        // Reading numbers the registers anew.
        assertThat(body(again).replaceAll("%\\d+", "%"))
                .isEqualTo(body(Cli.text(FOLDER + name)).replaceAll("%\\d+", "%"));
    }

    @Test
    void generatedChecksPassAndNeedNoUpdate(@TempDir Path folder) throws IOException {
        String text = Cli.text(FOLDER + "generated-checks.mir");
        Path copy = Files.writeString(folder.resolve("test.mir"), text);

        assertThat(Cli.output("check" + file("generated-checks.mir"), "")).contains("PASS");
        Cli.output("check --update " + ShellWords.quote(copy.toString()), "");
        assertThat(copy).hasContent(text);
    }
}
