package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values and flags of legalized arithmetic, above all where they differ from LLVM's. */
class ArithmeticTest {
    private static final String RESULT = "vgpr32_vgpr33_vgpr34_vgpr35";

    private static String function(String... lines) {
        return "---\nname: f\nbody: |\n  bb.0:\n    " + String.join("\n    ", lines) + "\n...\n";
    }

    /** Returns a function of {@code %x} and {@code %y}, whose result is zero-extended to four dwords. */
    private static String operation(int sourceBits, int resultBits, String operation) {
        return function(
                "%a:_(s160) = COPY $vgpr0_vgpr1_vgpr2_vgpr3_vgpr4",
                "%b:_(s160) = COPY $vgpr8_vgpr9_vgpr10_vgpr11_vgpr12",
                "%x:_(s" + sourceBits + ") = G_TRUNC %a",
                "%y:_(s" + sourceBits + ") = G_TRUNC %b",
                "%r:_(s" + resultBits + ") = " + operation,
                "%w:_(s128) = " + (resultBits == 128 ? "COPY" : "G_ZEXT") + " %r",
                "$" + RESULT + " = COPY %w");
    }

    private static String legalized(String gpu, String mir) {
        return Cli.output("llc -verify-machineinstrs -run-pass=legalizer -mcpu=" + gpu, mir);
    }

    private static String valueOf(String gpu, String mir, String x, String y) {
        String inputs = " --set vgpr0_vgpr1_vgpr2_vgpr3_vgpr4=" + x + " --set vgpr8_vgpr9_vgpr10_vgpr11_vgpr12=" + y;
        return Cli.output("run -mcpu=" + gpu + inputs + " --print " + RESULT, legalized(gpu, mir))
                .replace(RESULT + " = ", "")
                .strip();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # gfx6 has no rounding of doubles: floor of 2.5, of -1e-300; ceiling of -0.5; nearest to -0.25
            gfx600 | 64  | 64  | G_FFLOOR %x              | 0x4004000000000000 | 0 | 0x4000000000000000
            gfx600 | 64  | 64  | G_FFLOOR %x              | 0x81a56e1fc2f8f359 | 0 | 0xbff0000000000000
            gfx600 | 64  | 64  | G_FCEIL %x               | 0xbfe0000000000000 | 0 | 0x8000000000000000
            gfx600 | 64  | 64  | G_INTRINSIC_ROUNDEVEN %x | 0xbfd0000000000000 | 0 | 0x8000000000000000
            gfx600 | 64  | 64  | G_FPTOSI %x              | 0x4250000000004000 | 0 | 0x4000000001
            # 300, -300, NaN, 1e30, the largest float, infinity; then 2.5, -2^200 and NaN as quads
            gfx900 | 32  | 8   | G_FPTOSI_SAT %x | 0x43960000 | 0 | 0x7f
            gfx900 | 32  | 8   | G_FPTOSI_SAT %x | 0xc3960000 | 0 | 0x80
            gfx900 | 32  | 8   | G_FPTOUI_SAT %x | 0xc3960000 | 0 | 0x0
            gfx900 | 32  | 1   | G_FPTOSI_SAT %x | 0xc3960000 | 0 | 0x1
            gfx900 | 32  | 32  | G_FPTOSI_SAT %x | 0x7fc00000 | 0 | 0x0
            gfx900 | 32  | 64  | G_FPTOUI_SAT %x | 0x7149f2ca | 0 | 0xffffffffffffffff
            gfx900 | 32  | 128 | G_FPTOUI_SAT %x | 0x7f7fffff | 0 | 0xffffff00000000000000000000000000
            gfx600 | 16  | 100 | G_FPTOSI_SAT %x | 0x7c00     | 0 | 0x7ffffffffffffffffffffffff
            gfx900 | 128 | 17  | G_FPTOSI_SAT %x | 0x40004000000000000000000000000000 | 0 | 0x2
            gfx900 | 128 | 17  | G_FPTOSI_SAT %x | 0xc0c70000000000000000000000000000 | 0 | 0x10000
            gfx900 | 128 | 17  | G_FPTOUI_SAT %x | 0x7fff8000000000000000000000000000 | 0 | 0x0
            # A whole turn, a value of one bit, and counts of wide odd values
            gfx900 | 64  | 64  | G_ROTL %x, %y      | 0x35 | 64 | 0x35
            gfx900 | 1   | 1   | G_FSHR %x, %y, %x  | 1    | 1  | 0x1
            gfx900 | 96  | 32  | G_CTLZ %x          | 1    | 0  | 0x5f
            gfx900 | 150 | 32  | G_CTTZ %x          | 0    | 0  | 0x96
            gfx900 | 16  | 32  | G_CTLZ_ZERO_UNDEF %x | 0x70010 | 0 | 0xb
            # Opcodes for which LLVM has no rules
            gfx900 | 64  | 64  | G_SMULH %x, %y     | 0xffffffffffffffff | 5 | 0xffffffffffffffff
            gfx900 | 8   | 8   | G_SCMP %x, %y      | 0x80 | 1    | 0xff
            gfx900 | 8   | 8   | G_ABDS %x, %y      | 0x80 | 0x7f | 0xff
            gfx900 | 8   | 8   | G_UAVGCEIL %x, %y  | 0xff | 0xfe | 0xff
            gfx900 | 8   | 8   | G_SAVGFLOOR %x, %y | 0x80 | 0x81 | 0x80
            # 2.5 and -2.5 away from zero
            gfx900 | 32  | 32  | G_LROUND %x        | 0x40200000 | 0 | 0x3
            gfx900 | 32  | 8   | G_LROUND %x        | 0xc0200000 | 0 | 0xfd
            """)
    void givesTheRightValue(String gpu, int from, int to, String operation, String x, String y, String value) {
        assertThat(valueOf(gpu, operation(from, to, operation), x, y)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            G_ANYEXT | nuw nsw G_SUB  | G_SUB
            G_ANYEXT | disjoint G_OR  | G_OR
            G_ANYEXT | nuw G_SHL      | G_SHL
            G_ANYEXT | exact G_LSHR   | exact G_LSHR
            G_ZEXT   | nuw G_ADD      | nuw G_ADD
            G_ZEXT   | disjoint G_OR  | disjoint G_OR
            G_SEXT   | nuw nsw G_MUL  | nsw G_MUL
            """)
    void wideningKeepsOnlyTheFlagsThatStillHold(String extension, String narrow, String wide) {
        String mir = function(
                "%a:_(s32) = COPY $vgpr0",
                "%b:_(s32) = COPY $vgpr1",
                "%p:_(s8) = G_TRUNC %a",
                "%q:_(s8) = G_TRUNC %b",
                "%x:_(s17) = " + extension + " %p",
                "%y:_(s17) = " + extension + " %q",
                "%r:_(s17) = " + narrow + " %x, %y",
                "%w:_(s32) = G_ZEXT %r",
                "$vgpr0 = COPY %w");
        assertThat(legalized("gfx900", mir)).contains("(s32) = " + wide + " ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"widen-keeps-nuw", "fshr-s11"})
    void aReportLosesItsFalseFlag(String name) {
        assertThat(legalized("gfx900", Cli.text("examples/reports/" + name + ".mir")))
                .doesNotContain("= nuw", "= disjoint");
    }

    @Test
    void narrowZeroCountsUseTheSearchInstructions() {
        assertThat(legalized("gfx900", Cli.text("examples/reports/ctlz-cttz-narrow.mir")))
                .contains("G_CONSTANT i32 25", "G_AMDGPU_FFBH_U32", "G_CONSTANT i32 128", "G_CTTZ_ZERO_UNDEF")
                .doesNotContain("(s7)");
    }

    @Test
    void aHalfSaturatesToAPairThroughADword() {
        assertThat(legalized("gfx900", Cli.text("examples/reports/fptosi-sat-half-to-s64.mir")))
                .contains("(s32) = G_FPTOSI ", "floatpred(uno)")
                .doesNotContain("G_FPTOSI_SAT");
    }

    @Test
    void anOddVectorIsNeverMade() {
        assertThat(legalized("gfx1030", Cli.text("examples/reports/odd-vector-bitcast.mir")))
                .contains("G_LSHR")
                .doesNotContain("G_EXTRACT_VECTOR_ELT");
    }

    @Test
    void aProductOfPointersIsRefused() {
        String mir = function("%p:_(p1) = COPY $vgpr0_vgpr1", "%r:_(p1) = G_UMULH %p, %p", "$vgpr0_vgpr1 = COPY %r");
        assertThat(Cli.run("llc -mcpu=gfx900", mir).stderr()).contains("pointers cannot be multiplied");
    }

    @Test
    void aMinimumWithAConstantStillPassesOnNaN() {
        String mir = function(
                "%x:_(s32) = COPY $vgpr0",
                "%k:_(s32) = G_FCONSTANT float 2.5", "%r:_(s32) = G_FMINIMUM %k, %x", "$vgpr0 = COPY %r");
        assertThat(legalized("gfx900", mir)).contains("floatpred(ord)", "0x7FF8000000000000");
    }

    @Test
    void anApproximateLogarithmScalesADenormalUp() {
        assertThat(legalized("gfx900", operation(32, 32, "afn G_FLOG %x")))
                .containsPattern("(%\\d+):_\\(s32\\) = afn G_FMUL .*\\n.*amdgcn.log\\), \\1\\b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"G_SHL", "G_LSHR", "G_ASHR"})
    void aShiftOfManyWordsKeepsItsMeaning(String opcode) {
        String registers = "$vgpr0_vgpr1_vgpr2_vgpr3_vgpr4_vgpr5_vgpr6_vgpr7_vgpr8_vgpr9";
        for (String amount : List.of("G_AND %n, %limit", "G_CONSTANT i32 70", "G_CONSTANT i32 128")) {
            String mir = function(
                    "%x:_(s320) = COPY " + registers,
                    "%n:_(s32) = COPY $vgpr10",
                    "%limit:_(s32) = G_CONSTANT i32 255",
                    "%by:_(s32) = " + amount,
                    "%r:_(s320) = " + opcode + " %x, %by",
                    registers + " = COPY %r");
            assertThat(Cli.output("validate -mcpu=gfx900 -run-pass=legalizer --inputs 2", mir))
                    .contains("agrees");
        }
    }
}
