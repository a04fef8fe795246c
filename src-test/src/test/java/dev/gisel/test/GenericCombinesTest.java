package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The target-neutral combines that are written in Java, which the prover does not see. */
class GenericCombinesTest {
    private static final String FLAGS =
            "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -run-pass=amdgpu-prelegalizer-combiner";
    private static final Pattern NUMBERED = Pattern.compile("%[0-9]+");

    /** A rule's name, and lines that make {@code %r} and that it applies to. */
    record Case(String rule, String lines) {
        @Override
        public String toString() {
            return rule;
        }
    }

    static List<Case> cases() throws IOException {
        try (InputStream in = GenericCombinesTest.class.getResourceAsStream("/combines/rewrites.txt")) {
            return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("\n\n"))
                    .map(text -> text.split("\n", 2))
                    .map(parts -> new Case(parts[0], parts[1]))
                    .toList();
        }
    }

    private static String function(String name, String lines) {
        return "---\nname: " + name + "\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
                + ("""
                liveins: $vgpr0, $vgpr1, $vgpr2_vgpr3, $vgpr4_vgpr5, $vgpr6_vgpr7, $vgpr8_vgpr9, $sgpr0
                %x:_(s32) = COPY $vgpr0
                %y:_(s32) = COPY $vgpr1
                %v:_(<2 x s32>) = COPY $vgpr2_vgpr3
                %w:_(<2 x s32>) = COPY $vgpr4_vgpr5
                %long:_(s64) = COPY $vgpr6_vgpr7
                %p:_(p1) = COPY $vgpr8_vgpr9
                %uniform:_(s32) = COPY $sgpr0
                %zero:_(s32) = G_CONSTANT i32 0
                %one:_(s32) = G_CONSTANT i32 1
                %seven:_(s32) = G_CONSTANT i32 7
                """ + lines.strip() + "\nS_ENDPGM 0, implicit %r").indent(4) + "...\n";
    }

    private static List<String> bodies(String mir) {
        List<String> bodies = new ArrayList<>();
        for (String document : mir.split("\n\\.\\.\\.\n", -1)) {
            if (document.contains("\nbody:")) {
                Map<String, Integer> numbers = new HashMap<>();
                bodies.add(NUMBERED.matcher(document.substring(document.indexOf("\nbody:")))
                        .replaceAll(found -> "%" + numbers.computeIfAbsent(found.group(), unused -> numbers.size())));
            }
        }
        return bodies;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void itFiresAndKeepsTheMeaning(Case example) {
        String mir = function("f", example.lines);

        assertThat(Cli.output("explain " + FLAGS + " -", mir)).contains(example.rule);
        assertThat(Cli.output("validate --inputs 16 " + FLAGS + " -", mir)).contains("f: agrees");
    }

    @ParameterizedTest
    @ValueSource(ints = {22, 23})
    void llvmMakesTheSame(int release) throws IOException {
        List<Case> cases = cases();
        StringBuilder mir = new StringBuilder();
        for (int index = 0; index < cases.size(); index++) {
            mir.append(function("f" + index, cases.get(index).lines));
        }
        String theirs = Llvm.llc(release, List.of((FLAGS + " -x mir -o -").split(" ")), mir.toString())
                .orThrow()
                .stdout();

        assertThat(bodies(Cli.output("llc --as-llvm --llvm=" + release + " " + FLAGS + " - -o -", mir.toString())))
                .hasSize(cases.size())
                .zipSatisfy(bodies(theirs), (ours, wanted) -> assertThat(ours).isEqualTo(wanted));
    }

    @Test
    void aPowerIsAProductOfSquares() {
        String mir = function("f", "%five:_(s32) = G_CONSTANT i32 5\n%r:_(s32) = G_FPOWI %x, %five");

        assertThat(bodies(Cli.output("llc " + FLAGS + " - -o -", mir)).get(0))
                .contains("%0:_(s32) = G_FMUL %x, %x", "%1:_(s32) = G_FMUL %0, %0", "%2:_(s32) = G_FMUL %x, %1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%wide:_(s64) = G_FPEXT %nan\n%r:_(s32) = G_FPTRUNC %wide",
                "%k:_(s32) = G_FCONSTANT float 1.0\n%r:_(s32) = G_FMUL %nan, %k"
            })
    void aSignalingNanMayComeBackUnchanged(String lines) {
        String nan = "%bits:_(s32) = G_CONSTANT i32 2139095041\n%nan:_(s32) = G_CONSTANT_FOLD_BARRIER %bits\n";

        assertThat(Cli.run("validate --inputs 2 " + FLAGS + " -", function("f", nan + lines))
                        .stdout())
                .contains(" 0 differ");
    }

    @Test
    void aChainOfFreezesTakesStepsInProportionToItsLength() {
        int length = 200;
        StringBuilder lines = new StringBuilder("%v0:_(s32) = G_FREEZE %x\n");
        for (int index = 1; index <= length; index++) {
            lines.append("%m" + index + ":_(s32) = G_MUL %v" + (index - 1) + ", %seven\n");
            lines.append((index < length ? "%v" + index : "%r") + ":_(s32) = G_FREEZE %m" + index + "\n");
        }

        assertThat(Cli.output("explain " + FLAGS + " -", function("f", lines.toString()))
                        .lines()
                        .filter(line -> line.contains("freeze-of-one-doubtful-operand"))
                        .count())
                .isBetween(1L, 16L * length);
    }

    @Test
    void aLoadDoesNotMovePastAStore() {
        String mir = function("f", """
                %l:_(<4 x s32>) = G_LOAD %p :: (load (<4 x s32>), addrspace 1)
                G_STORE %x, %p :: (store (s32), addrspace 1)
                %r:_(s32) = G_EXTRACT_VECTOR_ELT %l, %zero
                """);

        assertThat(Cli.output("llc " + FLAGS + " - -o -", mir)).contains("G_EXTRACT_VECTOR_ELT %l");
    }

    @Test
    void theConditionThatAnInvertedBranchNoLongerReadsGoes() {
        String mir = function("f", """
                %never:_(s1) = G_CONSTANT i1 false
                G_BRCOND %never, %bb.1
                G_BR %bb.2
                bb.1:
                bb.2:
                %r:_(s32) = G_ADD %x, %y
                """);

        assertThat(Cli.output("llc " + FLAGS + " - -o -", mir))
                .contains("i1 true")
                .doesNotContain("%never");
    }

    @Test
    void aPointerThatIsJoinedWithNothingIsNotExtended() {
        String mir = Bodies.function("""
                %low:_(s32) = COPY $vgpr0
                %high:_(s32) = G_IMPLICIT_DEF
                %p:_(p1) = G_MERGE_VALUES %low, %high
                $vgpr0_vgpr1 = COPY %p
                """);
        assertThat(Cli.output(
                        "llc -mcpu=gfx900 -run-pass=amdgpu-prelegalizer-combiner -verify-machineinstrs - -o -", mir))
                .contains("G_MERGE_VALUES");
    }
}
