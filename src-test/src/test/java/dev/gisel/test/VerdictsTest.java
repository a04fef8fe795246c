package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Wrong code never agrees, right code never differs, and each difference is shown by the commands printed with it. */
class VerdictsTest {
    private static final String FOLDER = "src-test/src/test/resources/unsound/";
    private static final Pattern HEADING = Pattern.compile("(\\w+)(?: @(\\w+))?: (.*)");
    private static final String COUNT =
            function("%x:_(s32) = COPY $vgpr0", "%n:_(s32) = G_CTTZ %x", "$vgpr0 = COPY %n");

    @TempDir
    Path folder;

    private static String function(String... lines) {
        return function(List.of(lines));
    }

    private static String function(List<String> lines) {
        StringBuilder heading = new StringBuilder("name: f\n");
        StringBuilder body = new StringBuilder("body: |\n  bb.0:\n");
        for (String line : lines) {
            boolean isField = line.startsWith("machineFunctionInfo");
            (isField ? heading : body).append(line.indent(isField ? 0 : line.startsWith("bb.") ? 2 : 4));
        }
        return heading.append(body).toString();
    }

    private static String side(String pair, char mark) {
        return function(pair.lines()
                .filter(line -> line.startsWith(" ") || line.startsWith(mark + " "))
                .map(line -> line.substring(2))
                .toList());
    }

    static Stream<Arguments> pairs() {
        return Stream.of(Cli.text(FOLDER + "pairs.txt").split("\n== ", -1))
                .skip(1)
                .map(pair -> {
                    Matcher heading = HEADING.matcher(pair);
                    assertThat(heading.lookingAt()).as(pair).isTrue();
                    String gpu = Objects.requireNonNullElse(heading.group(2), "gfx900");
                    return Arguments.of(heading.group(3), heading.group(1), gpu, side(pair, '-'), side(pair, '+'));
                });
    }

    private String file(String name, String text) throws IOException {
        return ShellWords.quote(Files.writeString(folder.resolve(name), text).toString());
    }

    private Outcome against(String gpu, String original, String other) throws IOException {
        return Cli.run("validate -mcpu=" + gpu + " --against " + file("other.mir", other), original);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pairs")
    void aPairGetsItsVerdict(String title, String verdict, String gpu, String original, String other)
            throws IOException {
        Outcome report = against(gpu, original, other);
        assertThat(report.stdout()).as(title + report.stderr()).startsWith("f: " + verdict);
        if (verdict.equals("differs")) {
            Replay.assertShown(report, original);
        }
        assertThat(Cli.run("validate --inputs 8 -mcpu=" + gpu + " --against " + file("same.mir", original), original)
                        .stdout())
                .as("the original against itself")
                .startsWith("f: agrees");
    }

    @ParameterizedTest
    @ValueSource(strings = {"clamp-saturates", "returned-as-it-came", "scc-is-an-input", "zero-is-not-unset"})
    void aReportedPairDiffers(String name) throws IOException {
        String original = Cli.text(FOLDER + name + ".mir");
        Replay.assertShown(against("gfx900", original, Cli.text(FOLDER + name + ".wrong.mir")), original);
    }

    @Test
    void aFunctionThatTheOtherFileLacksIsUndecided() throws IOException {
        Outcome report = against("gfx900", COUNT + "---\n" + COUNT.replace("name: f", "name: g"), COUNT);
        assertThat(report.stdout()).contains("f: agrees", "g: undecided: the other file has no function");
        assertThat(report.status()).isEqualTo(3);
    }

    @Test
    void aLongFileShowsProgressAndItsFailuresAreCountedByPass() {
        String failing = function("%x:_(s64) = COPY $vgpr0_vgpr1", "%y:_(s64) = G_FLOG %x", "S_NOP 0, implicit %y");
        String file = IntStream.range(0, 100)
                .mapToObj(index -> (index < 2 ? failing.replace("G_FLOG", index == 0 ? "G_FLOG" : "G_FEXP") : COUNT)
                        .replace("name: f", "name: f" + index))
                .collect(Collectors.joining("---\n"));
        Outcome report = Cli.run("validate -mcpu=gfx900 -run-pass=legalizer -global-isel-abort=0 --inputs 1", file);
        assertThat(report.stderr()).isEqualTo("validated 100 functions\n");
        assertThat(report.stdout()).endsWith("     2  legalizer failed\n98 agree, 0 differ, 2 undecided\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"S_ENDPGM 0", "%x:vgpr_32 = COPY $vgpr0", "$vgpr0 = IMPLICIT_DEF", "S_ENDPGM 0, implicit $exec"})
    void aRunThatComparedNothingIsUndecided(String line) throws IOException {
        Outcome report = against("gfx900", function(line), function(line));
        assertThat(report.stdout()).contains("no defined result to compare");
        assertThat(report.status()).isEqualTo(3);
    }

    @Test
    void onlyInputsWithAResultAreCounted() throws IOException {
        String shifted = function("%x:sgpr(s32) = COPY $sgpr0", "%y:sgpr(s32) = G_SHL %x, %x", "$sgpr0 = COPY %y");
        assertThat(against("gfx900", shifted, shifted).stdout()).containsPattern("agrees on [1-4]?[0-9] inputs");
    }

    @Test
    void theCommandsStopAtThePassThatBrokeTheFunction() throws IOException {
        String rules = file("my.rules", Cli.text("examples/rules/cttz-wrong-at-zero.rules"));
        Path out = folder.resolve("report.txt");
        String flags = "-mcpu gfx900 -run-pass legalizer,regbankselect --rules " + rules;
        Outcome ran = Cli.run(
                "validate " + flags + " -o " + ShellWords.quote(out.toString()) + " " + file("f.mir", COUNT), "");
        Outcome report = new Outcome(ran.status(), Files.readString(out), ran.stderr(), Duration.ZERO);
        assertThat(report.stdout()).contains(" -run-pass=legalizer ").doesNotContain("regbankselect");
        assertThat(report.stderr()).isEmpty();
        Replay.assertShown(report, "");
    }

    @Test
    void aRuleThatNeverFiredIsNamed() throws IOException {
        String rules = file("my.rules", "rule huge\n  for G_ADD when type0 = s512\n  do narrow type0 s32\n");
        Outcome report = Cli.run("validate -mcpu=gfx900 --rules " + rules, COUNT);
        assertThat(report.stderr()).contains("warning", "huge", "never fired");
        assertThat(report.status()).isZero();
    }

    @Test
    void aNegatedElseRaisesNoAlarm() {
        String mir = Llvm.llc(
                        List.of(
                                "-mtriple=amdgcn-amd-amdpal",
                                "-mcpu=gfx1030",
                                "-global-isel",
                                "-stop-before=legalizer",
                                "-o",
                                "-"),
                        Cli.text(FOLDER + "negated-else.ll"))
                .orThrow()
                .stdout();
        assertThat(Cli.output("validate -mcpu=gfx1030 --inputs 16", mir)).contains(": agrees on 16 inputs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %r:_(s32) = G_FPOW %a, %b             | 0xc0000000 | 0x40000000 | 0x40800000
            %r:_(s32) = G_FPOW %a, %b             | 0xc0000000 | 0x40400000 | 0xc1000000
            %r:_(s32) = G_FPOW %a, %b             | 0x3f800000 | 0x7fc00000 | 0x3f800000
            %r:_(s32) = G_FPOW %a, %b             | 0xbf800000 | 0xff800000 | 0x3f800000
            %r:_(s32) = G_FPOW %a, %b             | 0x80000000 | 0xbf800000 | 0xff800000
            %r:_(s32) = G_FPOW %a, %b             | 0xc0000000 | 0x3f000000 | 0x7fc00000 (undefined bits 0x803fffff)
            %r:_(s32) = ninf G_FPOW %a, %b        | 0          | 0x40000000 | 0x0
            %r:_(s32) = G_FPOWI %a, %b            | 0xc0000000 | -3         | 0xbe000000
            %r:_(s32) = G_FPOWI %a, %b            | 0xbf800000 | 0x7fffffff | 0xbf800000
            %r:_(s32) = G_FPOWI %a, %b            | 0x7fc00000 | 0          | 0x3f800000
            %r:_(s32), %i:_(s32) = G_FMODF %a     | 0xc0200000 | 0          | 0xbf000000
            %f:_(s32), %r:_(s32) = G_FMODF %a     | 0xc0200000 | 0          | 0xc0000000
            %r:_(s32), %i:_(s32) = G_FMODF %a     | 0xff800000 | 0          | 0x80000000
            %r:_(s32), %i:_(s32) = G_FMODF %a     | 0xc0000000 | 0          | 0x80000000
            %r:_(s32) = G_FMAD %a, %b, %a         | 1          | 0x3f800000 | 0x2
            """)
    void anOperationRunsToItsValue(String instruction, String a, String b, String value) {
        String mir = function("%a:_(s32) = COPY $vgpr0", "%b:_(s32) = COPY $vgpr1", instruction, "$vgpr0 = COPY %r");
        assertThat(Cli.output("run -mcpu=gfx900 --set vgpr0=" + a + " vgpr1=" + b + " --print vgpr0", mir))
                .isEqualTo("vgpr0 = " + value + "\n");
    }

    @Test
    void aNarrowBallotIsTheLowLanes() {
        String mir = function(
                "%c:_(s1) = G_CONSTANT i1 true",
                "%r:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.ballot), %c", "$vgpr0 = COPY %r");
        assertThat(Cli.output("run -mcpu=gfx900 --set exec=0x100000006 --print vgpr0", mir))
                .isEqualTo("vgpr0 = 0x6\n");
    }

    @Test
    void runNamesTheBitThatItDoesNotModel() {
        Outcome run = Cli.run(
                "run -mcpu=gfx900", function("$vgpr0 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 2049, implicit $exec"));
        assertThat(run.stderr()).startsWith("<stdin>:4:5: error: 0x800 in cpol of GLOBAL_LOAD_DWORD is not modelled");
        assertThat(run.status()).isEqualTo(3);
    }
}
