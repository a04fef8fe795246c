package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunAndProveTest {
    private static String function(String... lines) {
        return "name: f\nbody: |\n  bb.0:\n" + String.join("\n", lines).indent(4);
    }

    @Test
    void lanesThatDisagreeArePrintedOneByOne() {
        String doubled = function("%x:_(s32) = COPY $vgpr0", "%y:_(s32) = G_ADD %x, %x", "$vgpr0 = COPY %y");
        assertThat(Cli.output(
                        "run -mcpu=gfx1030 --set exec=0xd --set vgpr0=1,2,3,4 --print vgpr0 --print exec_lo", doubled))
                .isEqualTo("vgpr0 = 0x2 - 0x6 0x8" + " -".repeat(28) + "\nexec_lo = 0xd\n");
    }

    @Test
    void undefinedAndPoisonBitsAreNamed() {
        String text = function(
                "%x:_(s32) = COPY $vgpr0",
                "%h:_(s16) = G_TRUNC %x",
                "%a:_(s32) = G_ANYEXT %h",
                "%s:_(s32) = G_SHL %x, %x",
                "$vgpr0 = COPY %a",
                "$vgpr1 = COPY %s");
        assertThat(Cli.output("run -mcpu=gfx900 --set vgpr0=33 --print vgpr0 vgpr1", text))
                .isEqualTo("vgpr0 = 0x21 (undefined bits 0xffff0000)\nvgpr1 = poison\n");
    }

    @Test
    void whatIsNotModelledIsNamedWithExitThree() {
        Outcome run = Cli.run("run -mcpu=gfx900", function("%x:_(s64) = G_INTRINSIC intrinsic(@llvm.amdgcn.s.getpc)"));
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.stderr()).startsWith("<stdin>:4:5: error: llvm.amdgcn.s.getpc is not modelled");
    }

    @Test
    void aStepLimitEndsAnEndlessLoop() {
        Outcome run = Cli.run("run -mcpu=gfx900 --steps 100", function("G_BR %bb.0"));
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.stderr()).contains("did not end within 100 steps");
    }

    @ParameterizedTest
    @CsvSource({
        "--set vpgr0=1,did you mean 'vgpr0'",
        "--set vgpr0=0x123456789,does not fit",
        "--set vgpr0=ten,is no number",
        "--print heap[0],unknown memory"
    })
    void wrongFlagsAreWrongUsage(String flags, String message) {
        Outcome run = Cli.run("run -mcpu=gfx900 " + flags, function("S_ENDPGM 0"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.stderr()).contains(message);
    }

    @Test
    void aPassMayTakeAllOfAnExtendedPoisonAsPoison() {
        String text = function(
                "%x:_(s32) = COPY $vgpr0",
                "%h:_(s16) = G_TRUNC %x", "%s:_(s16) = G_SHL %h, %h", "%z:_(s32) = G_ZEXT %s", "$vgpr0 = COPY %z");
        assertThat(Cli.output("validate -mcpu=tahiti", text)).startsWith("f: agrees");
    }

    @Test
    void aNaNComparesAsOneWhateverItsPayload() {
        String text = function(
                "%x:_(s32) = COPY $vgpr0",
                "%w:_(s64) = G_FPEXT %x",
                "%c:_(s1) = G_FCMP floatpred(uno), %w, %w",
                "%z:_(s32) = G_ZEXT %c",
                "$vgpr0 = COPY %z");
        assertThat(Cli.output("run -mcpu=gfx900 --set vgpr0=0x7f800001 --print vgpr0", text))
                .isEqualTo("vgpr0 = 0x1\n");
    }

    @Test
    void aProductOf24BitsMayFill64() {
        String product = function(
                "%x:_(s32) = COPY $vgpr0",
                "%y:_(s32) = COPY $vgpr1",
                "%p:_(s64) = G_INTRINSIC intrinsic(@llvm.amdgcn.mul.i24), %x, %y",
                "$vgpr0_vgpr1 = COPY %p");
        assertThat(Cli.output(
                        "run -mcpu=gfx900 --set vgpr0=0x800000 --set vgpr1=0x400000 --print vgpr0_vgpr1", product))
                .isEqualTo("vgpr0_vgpr1 = 0xffffe00000000000\n");
    }

    private static String rules(Path folder, String text) throws IOException {
        return ShellWords.quote(
                Files.writeString(folder.resolve("my.rules"), text).toString());
    }

    @Test
    void aWrongRuleIsNamedWithTheInputZero(@TempDir Path folder) throws IOException {
        String wrong = rules(folder, Cli.text("examples/rules/cttz-wrong-at-zero.rules"));
        String count = function("%x:_(s32) = COPY $vgpr0", "%n:_(s32) = G_CTTZ %x", "$vgpr0 = COPY %n");
        String llc = "-mcpu=gfx900 -run-pass=legalizer --rules " + wrong;
        for (Outcome found : List.of(
                Cli.run("prove " + wrong, ""),
                Cli.run("validate " + llc, count),
                Cli.run("check --validate -", "# RUN: llc " + llc + " %s -o -\n" + count))) {
            assertThat(found.stdout())
                    .containsPattern("(?s)cttz-by-ctlz.*= ?0x0\\b")
                    .contains("0xffffffff");
            assertThat(found.status()).isEqualTo(1);
        }
        assertThat(Cli.output("check --validate -", "# RUN: llc -mcpu=gfx900 %s -o -\n" + count))
                .contains("Validation: 1 agree, 0 differ");
    }
}
