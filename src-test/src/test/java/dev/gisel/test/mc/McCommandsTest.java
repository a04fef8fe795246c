package dev.gisel.test.mc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.test.Cli;
import dev.gisel.test.Llvm;
import dev.gisel.test.Outcome;
import dev.gisel.test.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Assembly text under the commands mc, run and check. */
class McCommandsTest {
    private static final String RUN_LINE =
            "; RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 -show-encoding %s | FileCheck %s\n";

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            gfx900  ! v_add_u32_e64 v0, v1, v2 clamp                  ! v1=0xfffffff0 v2=0x20       ! v0 = 0xffffffff
            gfx900  ! v_add_u32_e64 v0, v1, v2                        ! v1=0xfffffff0 v2=0x20       ! v0 = 0x10
            gfx900  ! v_add_i32 v0, v1, s2 clamp                      ! vgpr1=0x7fffffff s2=1       ! vgpr0 = 0x7fffffff
            gfx803  ! v_sub_u32 v0, s[4:5], 1, v2                     ! v2=2                        ! s[4:5] = 0xffffffffffffffff
            gfx1030 ! v_add_co_u32 v0, null, null, v2                 ! v2=2                        ! v0 = 0x2
            gfx1030 ! v_cmp_lt_i32 vcc_lo, -1, v1                     ! v1=-1,0                     ! vcc_lo = 0xaaaaaaaa
            gfx1030 ! v_cndmask_b32 v0, 7, v1, vcc_lo                 ! vcc_lo=-1 v1=9              ! v0 = 0x9
            gfx900  ! v_add_f32 v0, -|v1|, 4.0                        ! v1=0x3f800000               ! v0 = 0x40400000
            gfx900  ! v_add_f32 v0, v1, 4.0 clamp                     ! v1=0x3f800000               ! v0 = 0x3f800000
            gfx1200 ! v_add_f32 v0, v1, 1.0 div:2                     ! v1=0x40400000               ! v0 = 0x40000000
            gfx1030 ! v_add_f64 v[0:1], v[2:3], 3.0                   ! v[2:3]=0x3ff0000000000000   ! v[0:1] = 0x4010000000000000
            gfx900  ! v_mac_f32 v0, 2.0, v1                           ! v0=0x3f800000 v1=0x3f800000 ! v0 = 0x40400000
            gfx900  ! v_pk_add_u16 v0, v1, v2 op_sel:[1,0] op_sel_hi:[0,1] ! v1=0x10002 v2=0x100020 ! v0 = 0x120021
            gfx900  ! v_pk_add_f16 v0, v1, v1 neg_hi:[1,1]            ! v1=0x3c003c00               ! v0 = 0xc0004000
            gfx1100 ! v_add_nc_u16 v0.h, v1.h, v1.l clamp             ! v0=7 v1=0xfff00020          ! v0 = 0xffff0007
            """)
    void runsAssembly(String gpu, String instruction, String sets, String printed) {
        String line =
                "run -mcpu=" + gpu + " - --set " + sets + " --print " + printed.substring(0, printed.indexOf(' '));
        assertThat(Cli.output(line, instruction)).isEqualTo(printed + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            v_mov_b32 v0, src_scc                          ! 3 ! 3:1: error: the operand src_scc is not modelled
            v_add_u16 v0, 0.5, v1                          ! 3 ! 3:1: error: a float constant for a 16-bit integer
            v_mad_mix_f32 v0, 1.0, v1, v2                  ! 3 ! 3:1: error: an inline constant that op_sel
            v_screen_partition_4se_b32 v0, v1              ! 3 ! 3:1: error: V_SCREEN_PARTITION_4SE_B32_e32 is not modelled
            v_and_b32 v0, v1, v2 clamp                     ! 1 ! 3:22: error: v_and_b32_e64 has no clamp
            """)
    void runNamesTheLineThatItCannotRun(String instruction, int status, String message) {
        Outcome outcome = Cli.run("run -mcpu=gfx900 - --print v0", "; a comment\nv_mov_b32 v1, 0\n" + instruction);
        assertThat(outcome.status()).isEqualTo(status);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).startsWith("<stdin>:" + message).contains("\n" + instruction + "\n");
    }

    @ParameterizedTest
    @CsvSource({
        "-mcpu=gfx700, 1, assembly for gfx700",
        "-mcpu=gfx1250, 1, assembly for gfx1250",
        "-mcpu=gfx900 -mattr=+xnack, 1, -mattr=+xnack is not supported",
        "-mcpu=gfx900 -triple=x86_64, 1, the triple",
        "-mcpu=gfx900 -filetype=obj, 2, -filetype=obj is not supported",
        "-mcpu=gfx900 -show-inst, 2, unknown flag",
        "-show-encoding, 2, needs a GPU"
    })
    void refusesFlags(String flags, int status, String cause) {
        Outcome outcome = Cli.run("mc " + flags, "v_nop");
        assertThat(outcome.status()).isEqualTo(status);
        assertThat(outcome.stderr()).contains(cause);
    }

    @Test
    void aFailedRunLeavesTheOutputFile(@TempDir Path folder) throws IOException {
        Path out = Files.writeString(folder.resolve("out.s"), "before");
        assertThat(Cli.run("mc -mcpu=gfx900 -o '" + out + "'", "v_nop\nv_nope").status())
                .isEqualTo(1);
        assertThat(out).hasContent("before");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-triple=amdgcn", "-triple=amdgcn--amdhsa", "-triple amdgcn-amd-amdhsa", "-arch=amdgcn"})
    void whatStandsAroundInstructionsIsPrintedAsByLlvm(String triple) {
        String text = """
                // one

                  # two
                v_nop ; three
                .text
                first: second:
                .Lthird: v_nop /* four */ // five
                 \t
                /* six */
                /* seven
                   */ v_nop /* eight
                */
                /*
                */
                /* nine */ ; ten
                fourth: ; eleven
                .text
                v_add_f32 v0 v1, v2, clamp""";
        String flags = triple + " -mcpu=gfx90a";
        assertThat(Cli.output("mc " + flags, text))
                .isEqualTo(Llvm.run("llvm-mc-22", List.of(flags.split(" ", -1)), Project.root(), text)
                        .orThrow()
                        .stdout());
    }

    @Test
    void checkPassesAndFailsByTheBytes() {
        String test = RUN_LINE + "v_mov_b32 v0, 1\n; CHECK: encoding: [0x81,0x02,0x00,0x7e]\n";
        assertThat(Cli.output("check -", test)).contains("PASS", "1 run by gisel");
        assertThat(Cli.run("check -", test.replace("0x81", "0x82")).stdout()).contains("FAIL");
    }

    static Stream<String> testsThatNeedLlvm() {
        return Stream.of(
                RUN_LINE + "s_endpgm\n; CHECK: s_endpgm",
                RUN_LINE + "v_and_b32 v0, v1, v2 clamp\n; CHECK: v_and_b32_sdwa",
                RUN_LINE + "v_ceil_f64 v[0:1], 0.1\n; CHECK: 0x3fb99999",
                "; RUN: not llvm-mc -triple=amdgcn -mcpu=gfx900 < %s 2>&1 | FileCheck %s\nv_nope\n; CHECK: error: invalid",
                "; RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 -filetype=null %s\nv_nop",
                "; RUN: llvm-mc -triple=amdgcn -mcpu=tahiti %s\nv_nop",
                "# RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 -disassemble %s | FileCheck %s\n1 5 0 0x30 0x81 0 0 0\n# CHECK: v2, 0x1",
                "# RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 -disassemble -show-encoding %s | FileCheck %s\n"
                        + "0 0 0x26 0xd1 0xf0 2 2 0\n# CHECK: 0xd1,0xff,0x02");
    }

    @ParameterizedTest
    @MethodSource("testsThatNeedLlvm")
    void checkSkipsOrHandsOnWhatItCannotDo(String test) {
        assertThat(Cli.run("check -", test).stdout()).contains("UNSUPPORTED", "needs LLVM's llvm-mc");
        assertThat(Cli.output("check - --llc " + Llvm.locate("llc-22"), test)).contains("PASS", "1 handed on");
    }

    @Test
    void checkDoesNotSpeakForAnotherRelease() {
        assertThat(Cli.run("check --llvm 23 -", RUN_LINE + "v_nop\n; CHECK: v_nop")
                        .stdout())
                .contains("UNSUPPORTED");
    }

    @Test
    void checkFindsOnlyTheAssemblyThatIsATest(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("test.s"), RUN_LINE + "v_nop\n; CHECK: v_nop");
        Files.writeString(folder.resolve("output.s"), "v_nop");
        assertThat(Cli.output("check '" + folder + "'", "")).contains("[1/1] PASS");
    }
}
