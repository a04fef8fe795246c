package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import dev.gisel.legalizer.RulePlugin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProveTest {
    private static final String SWAP =
            "rule swap\n  match %r:_(T) = G_AND %x, %y\n  when T in {s8, s16}\n  into %r = G_AND %y, %x\n";

    /** Proves a file of rules, and returns the first line of each rule's verdict. */
    private static List<String> verdicts(String file, int status) {
        String rules = Cli.text("src-test/src/test/resources/prove/" + file);
        Outcome proved = Cli.run("prove --timeout 60 -", rules);
        List<String> verdicts = proved.stdout()
                .lines()
                .filter(line -> line.matches("\\S+ \\(.*\\): .*"))
                .toList();
        assertThat(verdicts).as(proved.stderr()).hasSize((int)
                Pattern.compile("(?m)^rule ").matcher(rules).results().count());
        assertThat(proved.status()).as(proved.stdout()).isEqualTo(status);
        return verdicts;
    }

    @Test
    void eachWrongRuleIsFoundWrong() {
        assertThat(verdicts("wrong.rules", 1))
                .filteredOn(verdict -> !verdict.contains("): wrong for "))
                .singleElement()
                .asString()
                .startsWith("hides-the-next")
                .endsWith("changes no instruction, so it keeps the meaning");
    }

    @Test
    void eachRightRuleIsProved() {
        assertThat(verdicts("right.rules", 0)).allMatch(verdict -> verdict.contains("): proved for "));
    }

    @Test
    void whatIsNotCoveredIsUndecided() {
        assertThat(verdicts("undecided.rules", 3)).allMatch(verdict -> verdict.contains("): undecided"));
    }

    @ParameterizedTest
    @CsvSource({"cttz-by-popcount, proved for 1 instance", "no-16-bit-arithmetic, proved for"})
    void theRightExamplesAreProved(String name, String verdict) {
        assertThat(Cli.output("prove -", Cli.text("examples/rules/" + name + ".rules")))
                .contains(verdict);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gisel-combine | %r:_(s32) = G_MUL %a, %b | leading_zeros(%a) >= 8 and leading_zeros(%b) >= N"
                        + " | G_INTRINSIC intrinsic(@llvm.amdgcn.mul.u24), %a, %b | 8 | 0",
                "selector | %one:_(s32) = G_CONSTANT 1;%r:vgpr(s32) = G_SHL %x:vgpr, %one | feature(add-no-carry-insts)"
                        + " | V_ADD_U32_e64 %x, %x, N | 0 | 1"
            })
    void anErrorOfOneBitIsFound(String stage, String match, String when, String into, String right, String wrong) {
        String rule = "rule r in " + stage + "\nmatch\n" + match.replace(';', '\n') + "\nwhen " + when + "\ninto %r = "
                + into;
        assertThat(Cli.output("prove -", rule.replaceAll("\\bN\\b", right))).contains("proved for");
        assertThat(Cli.run("prove -", rule.replaceAll("\\bN\\b", wrong)).stdout())
                .contains("wrong for");
    }

    @Test
    void aBuiltInRuleCanBePickedByName() {
        assertThat(Cli.output("prove --builtin --rule mask-of-known-zeros --widths 8", ""))
                .contains("Patterns in .rules files: 1 of 1 proved (100%)");
    }

    @Test
    void aCounterexampleNamesPoisonAndUndefinedBehaviour() {
        String rule = """
                rule r
                  match %r:_(s8) = G_BITREVERSE %x
                  into
                    %one:_(s8) = G_CONSTANT 1
                    %odd:_(s8) = G_OR %x, %one
                    %q:_(s8) = G_UDIV %one, %odd
                    %r = G_BITREVERSE %x
                """;
        assertThat(Cli.run("prove -", rule).stdout())
                .contains("input:    %x = poison", "found:    undefined behaviour");
    }

    @Test
    void aRuleThatChangesNothingNeedsNoWidths() {
        assertThat(Cli.output("prove --widths 8 -", "rule stays for G_ADD when type0 = s32 do legal"))
                .contains("changes no instruction");
    }

    @Test
    void widthsThatLeaveOutAnAdmittedTypeProveNothing() {
        Outcome part = Cli.run("prove --widths 8 -", SWAP);
        assertThat(part.stdout()).contains("it holds for 1 instance", "more types than --widths names");
        assertThat(part.status()).isEqualTo(3);
        assertThat(Cli.output("prove --widths 8,16 --llvm 23 -mcpu=gfx900 -", SWAP))
                .contains("proved for 2 instances", "for gfx900 alone");
    }

    /** Builds a jar of one plug-in, whose class this test's own loader does not know. */
    private static String plugin(Path folder, String declarations) throws IOException {
        Path source = Files.writeString(
                folder.resolve("Mine.java"),
                "import dev.gisel.gmir.LLT; import dev.gisel.legalizer.*; public class Mine implements RulePlugin {"
                        + " public void define(Rules rules) {" + declarations + "} }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .isZero();
        Path jar = folder.resolve("mine.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("Mine.class"));
            Files.copy(folder.resolve("Mine.class"), out);
            out.putNextEntry(new JarEntry("META-INF/services/" + RulePlugin.class.getName()));
            out.write("Mine".getBytes(StandardCharsets.UTF_8));
        }
        return ShellWords.quote(jar.toString());
    }

    @Test
    void aPluginsRulesAreFoundWrongButNeverProved(@TempDir Path folder) throws IOException {
        String jar = plugin(folder, """
                rules.of("G_XOR").customIf("swaps", x -> x.type(0) == LLT.S8,
                        (x, out) -> out.emit("G_XOR", x.results().get(0), x.sources().get(1), x.sources().get(0)));
                rules.of("G_XOR").customIf("never", x -> x.type(0).size() == 777, (x, out) -> out.lower());
                rules.of("G_XOR").legalIf("throws", x -> x.sources().get(5) != null);
                rules.of("G_XOR").legalFor("stays", LLT.S32);
                rules.of("G_MUL").customIf("thrice-is-twice",
                        x -> x.sources().size() > 1 && x.sources().get(1).constant().orElse(0) == 3,
                        (x, out) -> out.emit("G_ADD", x.results().get(0), x.sources().get(0), x.sources().get(0)));
                if (rules.hasFeature("gfx950-insts")) {
                    rules.of("G_SUB").customIf("one-gpu", x -> x.type(0) == LLT.S128,
                            (x, out) -> out.emit("G_ADD", x.results().get(0), x.sources().get(0), x.sources().get(1)));
                }
                """);
        Outcome proved = Cli.run("prove --plugin " + jar, "");
        assertThat(proved.stdout())
                .containsPattern("swaps .*: undecided: it holds for 1 instance, but admits more")
                .containsPattern("never .*: undecided: it fires on none")
                .containsPattern("throws .*: undecided .* threw")
                .containsPattern("stays .*: changes no instruction")
                .containsPattern("thrice-is-twice .*: wrong")
                .containsPattern("one-gpu .*: wrong");
        assertThat(proved.status()).isEqualTo(1);
    }

    @Test
    void aQuickShareOfTheBuiltInRulesHolds() {
        assertThat(Cli.output("prove --builtin --stage legalizer --widths 1,5,12 --timeout 60", ""))
                .containsPattern("\n[0-9]{3} instances proved, 0 wrong, 0 undecided\n");
    }

    @Test
    void theBuiltInRulesAdmitMoreThanIsTried() {
        Outcome proved = Cli.run("prove --builtin --opcode G_FREEZE -mcpu=gfx900", "");
        assertThat(proved.stdout()).contains("admit more than these instances", " 0 wrong, 0 undecided");
        assertThat(proved.status()).isEqualTo(3);
    }

    @Test
    void aRuleThatRestsOnAnApproximationIsUndecided() {
        Outcome proved = Cli.run("prove --builtin --opcode G_UDIV --widths 32 -mcpu=gfx900", "");
        assertThat(proved.stdout()).contains("undecided", "only approximates");
        assertThat(proved.status()).isEqualTo(3);
    }

    @Test
    void aFloatRuleOfLlvm23AloneHasInstances() {
        assertThat(Cli.output("prove --builtin --rule packed-max-with-itself-64", ""))
                .contains("1 of 1 proved");
    }
}
