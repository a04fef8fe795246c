package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Divisions and roots are found correctly rounded through their steps, and other functions within their bounds. */
class ApproximationsTest {
    private static final String FLUSHING = """
            machineFunctionInfo:
              mode:
                fp32-input-denormals: false
                fp32-output-denormals: false
            """;

    @TempDir
    Path folder;

    /** The lines, between bars, compute %r from %a and %b, and T is their type. */
    private static String function(int width, String lines) {
        String body =
                switch (width) {
                    case 16 ->
                        "%aw:_(s32) = COPY $vgpr0|%bw:_(s32) = COPY $vgpr1|%a:_(T) = G_TRUNC %aw|"
                                + "%b:_(T) = G_TRUNC %bw|" + lines + "|%rw:_(s32) = G_ANYEXT %r|$vgpr0 = COPY %rw";
                    case 32 -> "%a:_(T) = COPY $vgpr0|%b:_(T) = COPY $vgpr1|" + lines + "|$vgpr0 = COPY %r";
                    default ->
                        "%a:_(T) = COPY $vgpr0_vgpr1|%b:_(T) = COPY $vgpr2_vgpr3|" + lines + "|$vgpr0_vgpr1 = COPY %r";
                };
        return "name: f\nbody: |\n  bb.0:\n"
                + body.replace("(T)", "(s" + width + ")").replace('|', '\n').indent(4);
    }

    private static String operation(int width, String operation) {
        return function(width, "%r:_(T) = " + operation);
    }

    private static String legalized(String gpu, String mir) {
        return Cli.output("llc -run-pass=legalizer -mcpu=" + gpu, mir);
    }

    private Outcome against(String gpu, String original, String other) throws IOException {
        Path file = Files.writeString(folder.resolve("other.mir"), other);
        return Cli.run("validate -mcpu=" + gpu + " --against " + ShellWords.quote(file.toString()), original);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            gfx900;  16; G_FDIV %a, %b
            gfx900;  32; G_FDIV %a, %b
            gfx1100; 64; G_FDIV %a, %b
            gfx600;  64; G_FDIV %a, %b
            gfx1100; 32; G_FSQRT %a
            gfx900;  64; G_FSQRT %a
            gfx900;  32; afn G_FDIV %a, %b
            gfx900;  16; arcp G_FDIV %a, %b
            gfx900;  32; G_FLOG %a
            gfx1100; 32; G_FEXP %a
            gfx900;  32; G_FSIN %a
            gfx1100; 32; G_FPOW %a, %b
            """)
    void anExpansionAgrees(String gpu, int width, String operation) {
        assertThat(Cli.output("validate --inputs 24 -mcpu=" + gpu, operation(width, operation)))
                .startsWith("f: agrees");
    }

    @ParameterizedTest
    @CsvSource({"gfx900,S_SETREG", "gfx1100,S_DENORM_MODE"})
    void aDivisionKeepsDenormalsForItsStepsAndThenRestoresTheMode(String gpu, String opcode) throws IOException {
        String original = FLUSHING + operation(32, "G_FDIV %a, %b");
        String legal = legalized(gpu, original);
        assertThat(against(gpu, original, legal).stdout()).startsWith("f: agrees");
        Replay.assertShown(against(gpu, original, legal.replaceFirst(opcode + ".*", "")), original);
        Outcome unrestored = against(gpu, original, legal.replaceFirst("(?s)(.*)" + opcode + "[^\n]*", "$1"));
        assertThat(unrestored.stdout()).contains("expected: all:mode");
        Replay.assertShown(unrestored, original);
    }

    /** Each step of the refinement in turn gives its addend. The fourth of a float quotient only matters if the reciprocal is not yet the nearest. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            32; G_FDIV %a, %b; 5; 4
            64; G_FDIV %a, %b; 5;
            32; G_FSQRT %a;    2;
            64; G_FSQRT %a;    7;
            """)
    void aStepThatIsLeftOutIsFound(int width, String operation, int steps, @Nullable String unseen) throws IOException {
        String original = operation(width, operation);
        String legal = legalized("gfx900", original);
        List<MatchResult> found =
                Pattern.compile("G_FMA \\S+ \\S+").matcher(legal).results().toList();
        assertThat(found).hasSize(steps);
        List<String> agreeing = new ArrayList<>();
        for (MatchResult step : found) {
            String faulty = legal.substring(0, step.start()) + "COPY" + legal.substring(step.end());
            if (!against("gfx900", original, faulty).stdout().startsWith("f: differs")) {
                agreeing.add(Integer.toString(found.indexOf(step) + 1));
            }
        }
        assertThat(String.join(" ", agreeing)).isEqualTo(Objects.toString(unseen, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            32; G_FDIV %a, %b; (div.scale.*), 1          ; $1, 0
            64; G_FDIV %a, %b; (?s)(%\\d+):_\\(s1\\)(.*div.fmas[^\\n]*), %\\d+\\(s1\\); $1:_(s1) $2, %no
            32; G_FDIV %a, %b; G_INTRINSIC .*fixup\\), (%\\d+).*; COPY $1
            16; G_FDIV %a, %b; G_FADD                    ; G_FSUB
            32; G_FEXP2 %a   ; float 6.4                 ; float 6.3
            32; G_FLOG2 %a   ; G_FMUL %a, .*             ; COPY %a
            32; G_FSIN %a    ; amdgcn.sin                ; amdgcn.cos
            32; G_FPOW %a, %b; G_FABS                    ; COPY
            """)
    void aWrongStepIsFound(int width, String operation, String pattern, String replacement) throws IOException {
        String original = operation(width, operation);
        String legal = legalized("gfx900", original);
        String faulty = legal.replaceFirst(pattern, replacement);
        assertThat(faulty.equals(legal)).as("the pattern matches nothing").isFalse();
        faulty = faulty.replaceFirst("(?m)^ *%a:", "    %no:_(s1) = G_CONSTANT i1 false\n$0");
        Replay.assertShown(against("gfx900", original, faulty), original);
    }

    @ParameterizedTest
    @CsvSource({"2,agrees", "5,differs"})
    void aLogarithmMayBeThreeUnitsOffWhateverIsMadeOfIt(int units, String verdict) throws IOException {
        String use = "|%n:_(T) = G_MUL %l, %b|%r:_(T) = G_BSWAP %n";
        String operand = "%k:_(T) = G_CONSTANT i32 65535|%o:_(T) = G_CONSTANT i32 1090519040|%m:_(T) = G_AND %a, %k|"
                + "%x:_(T) = G_OR %m, %o|";
        String original = function(32, operand + "%l:_(T) = G_FLOG2 %x" + use);
        String off = function(
                32,
                operand + "%e:_(T) = G_FLOG2 %x|%u:_(T) = G_CONSTANT i32 " + units + "|%l:_(T) = G_ADD %e, %u" + use);
        assertThat(against("gfx900", original, off).stdout()).startsWith("f: " + verdict);
    }

    @Test
    void eachSumIsFusedOrNotByItself() throws IOException {
        String first = "%p:_(T) = contract G_FMUL %a, %b|%s:_(T) = contract G_FADD %p, %a|";
        String original = function(32, first + "%q:_(T) = contract G_FMUL %s, %b|%r:_(T) = contract G_FADD %q, %s");
        assertThat(against("gfx900", original, function(32, first + "%r:_(T) = G_FMA %s, %b, %s"))
                        .stdout())
                .startsWith("f: agrees");
    }

    @Test
    void aRemainderThatDiffersIsUndecided() {
        assertThat(Cli.run("validate -mcpu=gfx900", operation(32, "G_FREM %a, %b"))
                        .stdout())
                .startsWith("f: undecided: the results differ where G_FREM may round otherwise");
    }

    /** The digits are those of 2/pi = 0x0.a2f9836e4e441529fc2757d1f534... */
    @ParameterizedTest
    @CsvSource({"0,0x3fe45f306dc9c882", "1,0x3c94a7f09d5f47d4"})
    void theTableOfTwoOverPiHasItsDigits(int segment, String bits) {
        String lookUp = function(
                64,
                "%i:_(s32) = G_CONSTANT i32 " + segment
                        + "|%r:_(T) = G_INTRINSIC intrinsic(@llvm.amdgcn.trig.preop), %a, %i");
        assertThat(Cli.output("run -mcpu=gfx900 --print vgpr0_vgpr1", lookUp))
                .isEqualTo("vgpr0_vgpr1 = " + bits + "\n");
    }
}
