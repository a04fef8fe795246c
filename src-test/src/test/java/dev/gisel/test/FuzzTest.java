package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.ShellWords;
import dev.gisel.semantics.internal.fuzz.draw.Catalog;
import dev.gisel.semantics.internal.fuzz.draw.Dice;
import dev.gisel.semantics.internal.fuzz.draw.Drawer;
import dev.gisel.semantics.internal.judge.Finding;
import dev.gisel.semantics.internal.judge.GiselJudge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzTest {
    @TempDir
    Path folder;

    private Outcome fuzz(String flags) {
        return Cli.run("fuzz " + flags + " -o " + ShellWords.quote(folder.toString()), "");
    }

    private static String withRules(String name) {
        return "-mcpu=gfx900 --rules "
                + ShellWords.quote(Project.root()
                        .resolve("examples/rules/" + name + ".rules")
                        .toString());
    }

    private Outcome check() {
        return Cli.run("check --validate " + ShellWords.quote(folder.toString()), "");
    }

    @Test
    void aWrongRuleIsFoundAndBecomesAFailingTest() throws IOException {
        Outcome outcome = fuzz(withRules("cttz-wrong-at-zero") + " --count 20");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.stdout()).contains("difference in legalizer, rule 'cttz-by-ctlz'");
        try (Stream<Path> files = Files.list(folder)) {
            Path test = files.filter(file -> file.toString().endsWith(".mir"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Files.readAllLines(test))
                    .filteredOn(line -> line.contains(" = "))
                    .hasSizeLessThanOrEqualTo(4);
        }
        assertThat(check().stdout()).contains("FAIL", "cttz-by-ctlz");
    }

    @Test
    void aRightRuleFiresAndPasses() {
        Outcome outcome = fuzz(withRules("cttz-by-popcount") + " --count 30");
        assertThat(outcome.status()).as(outcome.stdout()).isZero();
        assertThat(outcome.stderr()).doesNotContain("never fired");
    }

    @Test
    void aRuleThatNeverFiresIsNamed() throws IOException {
        Path rules = Files.writeString(
                folder.resolve("idle.rules"), "rule idle for G_ADD when size(type0) = 999 do legal\n");
        assertThat(fuzz("-mcpu=gfx900 --count 5 --rules " + ShellWords.quote(rules.toString()))
                        .stderr())
                .contains("the rule 'idle' never fired");
    }

    @Test
    void asLlvmAFindingNamesItsCorrection() {
        Settings settings = new LlcArguments(List.of("-mcpu=gfx900", "-run-pass=legalizer", "--as-llvm")).settings();
        String mir =
                "name: f\nbody: |\n  bb.0:\n    %0:_(s32) = G_FCONSTANT float -2.0\n    %1:_(s32) = G_FPOW %0, %0\n    $vgpr0 = COPY %1\n";
        assertThat(new GiselJudge(settings, 4, 1).judge(mir).outcome())
                .isInstanceOfSatisfying(
                        Finding.class,
                        finding -> assertThat(finding.message()).endsWith("(correction negative-power)"));
    }

    @Test
    void aSteadyPickChangesOnlyWhereItFallsOnANewChoice() {
        List<Long> few = LongStream.range(0, 50).boxed().toList();
        List<Long> more = LongStream.range(-1, 50).boxed().toList();
        Set<Long> picks = new HashSet<>();
        for (int number = 0; number < 1000; number++) {
            long pick = new Dice(1, number).pickSteadily(more, choice -> choice);
            assertThat(pick).isIn(-1L, new Dice(1, number).pickSteadily(few, choice -> choice));
            picks.add(pick);
        }
        assertThat(picks).hasSameSizeAs(more);
    }

    @Test
    void aRefusalIsAFinding() {
        Outcome outcome = fuzz(withRules("cycle") + " --count 5 --no-reduce");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.stdout()).contains("refusal in legalizer");
        assertThat(check().status()).isEqualTo(1);
    }

    @Test
    void theSeedAloneDecidesTheFindings() {
        String flags = withRules("cttz-wrong-at-zero") + " --no-reduce --count 80 --seed ";
        String alone = fuzz(flags + "3 --threads 1").stdout();
        assertThat(fuzz(flags + "3 --threads 4").stdout()).isEqualTo(alone);
        assertThat(fuzz(flags + "4 --threads 4").stdout()).isNotEqualTo(alone);
    }

    @Test
    void whatItHasFoundStaysMended() {
        Path found = Project.root().resolve("src-test/src/test/resources/found");
        Outcome outcome = Cli.run("check --validate " + ShellWords.quote(found.toString()), "");
        assertThat(outcome.status()).as(outcome.stdout()).isZero();
    }

    @Test
    void anUnreadSecondResultIsReadBack() {
        String mir =
                "---\nname: f\nbody: |\n  bb.0:\n    %0:_(s32) = COPY $vgpr0\n    %1:_(s32), %2:_ = G_SDIVREM %0, %0\n    $vgpr0 = COPY %1\n...\n";
        assertThat(Cli.output("validate -mcpu=gfx900 --inputs 4", mir)).contains("agrees");
    }

    @Test
    void wrongUsageIsRefused() {
        assertThat(Cli.run("fuzz -mcpu=gfx900", "").stderr()).contains("-o DIR");
        assertThat(fuzz("file.mir").status()).isEqualTo(2);
        assertThat(fuzz("--seed x").status()).isEqualTo(2);
        assertThat(fuzz("--llc llc-22").stderr()).contains("-mcpu");
    }

    private static String drawn(String gpu, int count) {
        Catalog catalog = new Catalog(Passes.target("").subtarget("amdgcn", gpu, ""));
        return IntStream.range(0, count)
                .mapToObj(number -> Drawer.draw("f" + number, catalog, new Dice(1, number), null, false))
                .filter(mir -> !mir.startsWith("--- |"))
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx700", "gfx900", "gfx1100"})
    void llvmTakesWhatIsDrawnAndWhatIsSelected(String gpu) {
        String mir = drawn(gpu, 100);
        String selected = Cli.output("llc -pipeline -mcpu=" + gpu, mir);
        assertThat(selected).containsPattern("selected: +true").doesNotContain(" G_");
        List<String> flags =
                List.of("-mtriple=amdgcn", "-mcpu=" + gpu, "-run-pass=none", "-verify-machineinstrs", "-x=mir");
        assertThat(Llvm.llc(flags, mir).stderr()).isEmpty();
        // On wave32 LLVM prints an implicit $vcc_lo, but reads only $vcc.
        assertThat(Llvm.llc(flags, selected.replaceAll("(implicit(-def)?( dead)? \\$vcc)_lo", "$1"))
                        .stderr())
                .isEmpty();
    }

    @Test
    void legalCodeStaysAsItIs() {
        String legalize = "llc -mcpu=gfx1030 -run-pass=legalizer";
        String once = Cli.output(legalize, drawn("gfx1030", 200));
        assertThat(bodies(Cli.output(legalize, once))).isEqualTo(bodies(once));
    }

    /** Reading renumbers the registers, so they are numbered here in the order in which they appear. */
    private static List<String> bodies(String mir) {
        return Pattern.compile("(?ms)^body:.*?^\\.\\.\\.")
                .matcher(mir)
                .results()
                .map(body -> {
                    Map<String, Integer> numbers = new HashMap<>();
                    return Pattern.compile("%\\d+")
                            .matcher(body.group())
                            .replaceAll(name -> "%" + numbers.computeIfAbsent(name.group(), unused -> numbers.size()));
                })
                .toList();
    }
}
