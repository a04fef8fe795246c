package dev.gisel.mc.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.Diagnostic;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListingTest {
    /** Returns the output, then each problem as {@code LINE:COLUMN: cause}. */
    private static String mc(String gpu, boolean disassembles, String text) throws IOException {
        StringBuilder problems = new StringBuilder();
        Listing listing = Listing.of(
                McOptions.of("amdgcn", gpu, "", disassembles, !disassembles),
                new BufferedReader(new StringReader(text)),
                (severity, problem) -> {
                    Diagnostic shown = problem.toDiagnostic(severity, "");
                    problems.append(shown.line() + ":" + shown.column() + ": " + shown.message() + "\n");
                });
        return listing.text().replaceAll("\t| +(?=;)", "") + problems;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            gfx900  ! v_add_u32_e64 v0, v1, v2 clamp               ! 0x00,0x80,0x34,0xd1,0x01,0x05,0x02,0x00
            gfx900  ! v_mad_f32 v0, v1, -v2, 1.0                   ! 0x00,0x00,0xc1,0xd1,0x01,0x05,0xca,0x43
            gfx900  ! v_madak_f32 v0, v1, v2, 0x81                 ! 0x01,0x05,0x00,0x30,0x81,0x00,0x00,0x00
            gfx1030 ! v_add_f32_e64 v0, v2, v1 clamp mul:2         ! 0x00,0x80,0x03,0xd5,0x02,0x03,0x02,0x08
            gfx1030 ! v_pk_add_u16 v0, v1, v2 op_sel_hi:[1,0]      ! 0x00,0x40,0x0a,0xcc,0x01,0x05,0x02,0x08
            gfx1030 ! v_add_f32_e32 v0, lit(0x1), v1               ! 0xff,0x02,0x00,0x06,0x01,0x00,0x00,0x00
            gfx1100 ! v_add_f16_e64 v0.h, v1.l, v2.l op_sel:[0,0,1] ! 0x00,0x40,0x32,0xd5,0x01,0x05,0x02,0x00
            """)
    void goesToBytesAndBack(String gpu, String text, String bytes) throws IOException {
        assertThat(mc(gpu, false, text)).isEqualTo(text + "; encoding: [" + bytes + "]\n");
        assertThat(mc(gpu, true, bytes)).isEqualTo(text + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '"', textBlock = """
            gfx900  ! v_and_b32 v0, v1, v2 clamp            ! 22: v_and_b32_e64 has no clamp on gfx900
            gfx900  ! v_add_u32 v0, v1, v2 mul:2            ! 22: v_add_u32_e64 has no output modifier
            gfx803  ! v_mad_u16 v0, v1, v2, v3 op_sel:[1]   ! 26: v_mad_u16 has no op_sel on gfx803
            gfx900  ! v_pk_add_f16 v0, v1, v2 op_sel:[0,0,1] ! 25: v_pk_add_f16 cannot have this op_sel
            gfx900  ! v_add_f32 v0, v1, v2 mul:2 clamp      ! 28: 'clamp' is repeated or out of order
            gfx900  ! v_add_u32 v0, -v1, v2                 ! 15: this operand of v_add_u32_e64 cannot be negated
            gfx900  ! v_madak_f32 v0, |1.0|, v1, 2         ! 17: this operand of v_madak_f32 cannot have an absolute value
            gfx900  ! v_writelane_b32 v0, m0, s0            ! 25: too many scalar operands
            gfx1030 ! v_lshlrev_b64 v[0:1], 99, 99          ! 27: too many scalar operands
            gfx900  ! v_cmp_eq_f32 neg(1.0), v0             ! 14: this operand
            gfx1030 ! v_pk_fmac_f16 v0, lit(1), v1          ! 19: this use of lit is not supported
            gfx950  ! v_cvt_f32_bf16 v0, 1e5                ! 20: this number does not fit
            gfx900  ! v_mad_f32 v0, 1.5, v1, v2             ! 15: this operand of v_mad_f32 cannot be a literal constant
            gfx900  ! v_mad_f32 v0, s0, s1, v2              ! 19: too many scalar operands
            gfx1030 ! v_fma_f32 v0, 1.5, 2.5, v2            ! 20: an instruction has room for one literal
            gfx1030 ! v_cmp_eq_u32 vcc, v0, v1              ! 14: this operand of v_cmp_eq_u32_e64 has 32 bits
            gfx1200 ! v_add_f16_e32 v128, v0, v0            ! 15: this operand of v_add_f16_e32 cannot be a register above v127
            gfx90a  ! v_ceil_f64 v[1:2], 0                  ! 12: this operand of v_ceil_f64_e64 cannot be a tuple that starts at an odd
            gfx900  ! v_add_u16 v0, 1e5, v1                 ! 15: this number does not fit a 16-bit operand
            gfx900  ! v_mov_b32 v0, 99999999999999999999    ! 15: this number has more than 64 bits
            gfx900  ! v_mov_b32 v0, 1 + 2                   ! 17: expected a comma
            gfx900  ! v_mov_b32 v0                          ! 13: v_mov_b32_e64 has 2 operands
            gfx900  ! v_mov_b32 v256, 0                     ! 11: the vector ALU of gfx900 has no operand v256
            gfx803  ! v_pk_add_f16 v0, v1, v2               ! 1: gfx803 has no instruction 'v_pk_add_f16'
            gfx900  ! v_mov_b32 v0, v1 quad_perm:[0,1,2,3]  ! 18: DPP instructions are not supported
            gfx900  ! v_mov_b32 v0, v1 row_mirror           ! 18: DPP instructions are not supported
            gfx900  ! v_mov_b32_sdwa v0, v1                 ! 1: SDWA instructions are not supported
            gfx900  ! s_endpgm                              ! 1: scalar instructions are not supported
            gfx900  ! .long 0                               ! 1: the directive .long is not supported
            gfx900  ! /* v_nop                              ! 1: a comment is never closed
            """)
    void aFaultOfTextIsLocated(String gpu, String text, String message) throws IOException {
        assertThat(mc(gpu, false, text)).startsWith("1:" + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '"', textBlock = """
            0xfa 2 0 0x7e 1 0 0 0        ! 1: DPP instructions are not supported
            0xf9 2 0 0x7e 1 6 6 0        ! 1: SDWA instructions are not supported
            0 0 0x81 0xbf                ! 1: scalar instructions are not supported
            0xff 2 0 0x7e 1              ! 1: the bytes end inside this instruction
            0 0x80 0x13 0xd1 1 5 2 0     ! 1: v_and_b32_e64 has no use for bit 15
            0 0 1 0xd1 0xff 4 2 0        ! 1: this operand of v_add_f32_e64 cannot be a literal constant
            0 0xfe 1 0x7e                ! 1: gfx900 has no VOP1 instruction with the opcode 255
            256                          ! 1: expected a byte
            """)
    void aFaultOfBytesIsLocated(String bytes, String message) throws IOException {
        assertThat(mc("gfx900", true, bytes)).startsWith("1:" + message);
    }

    @Test
    void constantsOfHalvesAreAsLlvmHasThem() throws IOException {
        assertThat(mc("gfx950", false, "v_dot2c_f32_f16 v0, neg(0x3800), v1"))
                .startsWith("v_dot2c_f32_f16_e32 v0, -0.5, v1;");
        assertThat(mc("gfx950", false, "v_cvt_f32_bf16 v0, |0.15915494|")).contains("[0xf8,");
        assertThat(mc("gfx950", false, "v_cvt_f32_bf16 v0, neg(0.15915494)")).contains("v0, 0xbe23;");
        assertThat(mc("gfx1200", false, "v_pk_fmac_f16 v0, 0x10001, v1")).contains("0x10001, v1; encoding: [0x81,");
        assertThat(mc("gfx1100", false, "v_wmma_i32_16x16x16_iu8 v[0:7], v[8:11], v[16:19], 0x3ff00000"))
                .startsWith("1:52:");
        assertThat(mc("gfx950", false, "v_cvt_f32_bf16 v0, -100"))
                .isEqualTo("v_cvt_f32_bf16_e32 v0, 0xffffff9c; encoding: [0xff,0xb6,0x00,0x7e,0x9c,0xff,0x00,0x00]\n");
    }

    @Test
    void theDisassemblerGoesOnOnlyWhereAnInstructionStarts() throws IOException {
        String scalar = "0 0 0x81 0xbf";
        String nop = "0 0 0 0x7e";
        assertThat(mc("gfx900", true, ("[" + scalar + "]").repeat(1000))).hasLineCount(2);
        assertThat(mc("gfx900", true, scalar + "\n" + nop)).startsWith("v_nop\n1:1: scalar");
        assertThat(mc("gfx900", true, "[" + nop + " " + scalar + "] [" + nop + "]"))
                .startsWith("v_nop\nv_nop\n1:13: scalar");
        assertThat(mc("gfx900", true, nop + " " + scalar + "\n" + nop)).startsWith("v_nop\n1:12: scalar");
    }

    @Test
    void aFileAsItIsSavedReadsLikeACleanOne() throws IOException {
        assertThat(mc("gfx900", false, "\uFEFF  V_NOP ; one\r\n\tv_mov_b32\tv0 ,v1 // two"))
                .isEqualTo(mc("gfx900", false, "v_nop\nv_mov_b32 v0, v1\n"))
                .contains("v_mov_b32_e32");
    }

    @Test
    void anyTextGivesInstructionsOrLocatedFaults() throws IOException {
        List<String> pieces = List.of(
                "v0 v[ s[ 0 1 255 0x 1.5 1e 1e999 . : ] [ , , - | ( ) neg( abs( lit( v1.h vcc null clamp op_sel: mul: é /* */ # p0 attr99.x"
                        .split(" ", -1));
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < 5000; line++) {
            text.append(random.nextBoolean() ? "v_add_f16 v0, " : random.nextBoolean() ? "v_ceil_f64 " : "");
            random.ints(random.nextInt(7), 0, pieces.size()).forEach(index -> text.append(pieces.get(index)));
            text.append('\n');
        }
        assertThat(mc("gfx1100", false, text.toString()).lines())
                .hasSizeGreaterThan(1000)
                .allMatch(line -> line.matches("|v_.*; encoding.*|[\\w.]+:|[1-9]\\d*:[1-9]\\d*: .+"));
    }
}
