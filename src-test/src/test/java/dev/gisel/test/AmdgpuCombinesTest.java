package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AmdgpuCombinesTest {
    /** A rule, where it applies, and lines that make {@code %r} of {@code %x}, {@code %y} and {@code %z}. */
    record Case(String rule, String pass, String gpu, String lines) {
        String flags() {
            return "-mtriple=amdgcn-amd-amdhsa -mcpu=" + gpu + " -run-pass=amdgpu-" + pass + "-combiner";
        }

        String mir() {
            boolean hasBanks = pass.equals("regbank");
            String inputs = """
                    %x:_(s32) = COPY $vgpr0
                    %y:_(s32) = COPY $vgpr1
                    %z:_(s32) = COPY $vgpr2
                    """.replace("_", hasBanks ? "vgpr" : "_");
            String heading = "legalized: " + !pass.equals("prelegalizer") + "\nregBankSelected: " + hasBanks
                    + "\nmachineFunctionInfo:\n  mode: { fp32-input-denormals: false, fp32-output-denormals: false }\n";
            return Bodies.function(inputs + lines.strip() + "\n$vgpr0 = COPY %r")
                    .replace("body:", heading + "body:");
        }

        @Override
        public String toString() {
            return rule;
        }
    }

    static List<Case> cases() {
        return Arrays.stream(Cli.text("src-test/src/test/resources/combines/amdgpu.txt")
                        .split("\n\n"))
                .map(text -> text.split("\\s", 4))
                .map(parts -> new Case(parts[0], parts[1], parts[2], parts[3]))
                .toList();
    }

    private static String body(String mir) {
        return mir.substring(mir.indexOf("\nbody:")).replaceAll("%[0-9]+", "%");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void itFiresAndKeepsTheMeaning(Case example) {
        assertThat(Cli.output("explain " + example.flags() + " -", example.mir()))
                .contains(example.rule);
        assertThat(Cli.output("validate --inputs 16 " + example.flags() + " -", example.mir()))
                .contains("f: agrees");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void llvmMakesTheSame(Case example) {
        String theirs = Llvm.llc(List.of((example.flags() + " -x mir -o -").split(" ")), example.mir())
                .orThrow()
                .stdout();

        assertThat(body(Cli.output("llc --as-llvm " + example.flags() + " - -o -", example.mir())))
                .isEqualTo(body(theirs));
    }

    @Test
    void theFlagForContractionStandsForTheInstructionsOwn() {
        Case plain = new Case("", "prelegalizer", "gfx1030", "%m:_(s32) = G_FMUL %x, %y\n%r:_(s32) = G_FADD %m, %z");
        String fast = " -fp-contract=fast " + plain.flags() + " -";

        assertThat(Cli.output("llc " + plain.flags() + " - -o -", plain.mir())).doesNotContain("G_FMA");
        assertThat(Cli.output("llc" + fast + " -o -", plain.mir())).contains("G_FMA %x, %y, %z");
        assertThat(Cli.output("validate" + fast, plain.mir())).contains("f: agrees");
    }

    @Test
    void aZeroDifferenceFromANegatedProductKeepsItsSign() {
        Case signed = new Case("", "prelegalizer", "gfx1030", """
                %h:_(s16) = G_TRUNC %x
                %m:_(s16) = contract G_FMUL %h, %h
                %n:_(s16) = G_FNEG %m
                %again:_(s32) = G_ANYEXT %m
                $vgpr1 = COPY %again
                %e:_(s32) = G_FPEXT %n
                %r:_(s32) = contract G_FSUB %e, %z
                """);
        String run = "run -mcpu=gfx1030 - --set vgpr0=0x3c00 --set vgpr2=0xbf800000 --print vgpr0";
        assertThat(Cli.output(run, Cli.output("llc " + signed.flags() + " - -o -", signed.mir())))
                .doesNotContain("0x80000000");
        assertThat(Cli.output(run, Cli.output("llc --as-llvm " + signed.flags() + " - -o -", signed.mir())))
                .contains("0x80000000");
    }

    @Test
    void onlyLlvm23TakesTheLeastOfThree() {
        Case three = new Case("", "regbank", "gfx900", "%m:vgpr(s32) = G_UMIN %x, %y\n%r:vgpr(s32) = G_UMIN %z, %m");

        assertThat(Cli.output("llc " + three.flags() + " - -o -", three.mir())).doesNotContain("UMIN3");
        assertThat(Cli.output("llc --llvm=23 " + three.flags() + " - -o -", three.mir()))
                .contains("G_AMDGPU_UMIN3 %x, %y, %z");
    }

    @Test
    void theLocalizerRepeatsAConstantBeforeItsFirstReader() {
        String mir = Bodies.function("""
                %k:_(s32) = G_CONSTANT i32 7
                %p:_(p3) = G_INTTOPTR %k
                bb.1:
                %x:_(s32) = COPY $vgpr0
                G_STORE %x, %p :: (store (s32), addrspace 3)
                """);

        assertThat(body(Cli.output("llc -mcpu=gfx900 -run-pass=localizer - -o -", mir)))
                .containsSubsequence(
                        "bb.1:", "COPY $vgpr0", "G_CONSTANT i32 7", "G_INTTOPTR %(s32)", "G_STORE %x(s32), %(p3)");
    }

    @Test
    void theReciprocalOfADenormalsRootStaysFinite() {
        String mir = Bodies.function("""
                %x:_(s32) = COPY $vgpr0
                %root:_(s32) = contract G_FSQRT %x
                %r:_(s32) = contract G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %root
                $vgpr0 = COPY %r
                """);
        String llc = "llc -mcpu=gfx1010 -run-pass=amdgpu-postlegalizer-combiner - -o -";
        assertThat(Cli.output(llc, mir)).doesNotContain("amdgcn.rsq");
        assertThat(Cli.output(llc + " --as-llvm=denormal-operand", mir)).contains("amdgcn.rsq");
    }
}
