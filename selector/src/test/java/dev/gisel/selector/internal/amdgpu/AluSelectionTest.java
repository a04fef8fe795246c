package dev.gisel.selector.internal.amdgpu;

import static dev.gisel.selector.internal.amdgpu.Selecting.refusal;
import static dev.gisel.selector.internal.amdgpu.Selecting.selected;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which instructions the selector chooses for arithmetic. */
class AluSelectionTest {
    private static final String INPUTS = """
            %a:vgpr(s32) = COPY $vgpr0
            %b:vgpr(s32) = COPY $vgpr1
            %c:vgpr(s32) = COPY $vgpr2
            %s:sgpr(s32) = COPY $sgpr0
            %t:sgpr(s32) = COPY $sgpr1
            %h:vgpr(s16) = G_TRUNC %a
            %k:vgpr(s16) = G_TRUNC %b
            """;

    /** Takes instructions with semicolons between them, of which the last defines {@code %r}. */
    private static String block(String instructions) {
        return INPUTS + instructions.replace("; ", "\n") + "\nS_ENDPGM 0, implicit %r\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fiji    | %r:vgpr(s32) = G_UADDSAT %a, %b | V_ADD_CO_U32_e64 %a, %b, 1
            gfx900  | %r:vgpr(s32) = G_UADDSAT %a, %b | V_ADD_U32_e64 %a, %b, 1
            gfx900  | %r:vgpr(s32) = G_ADD %a, %b     | V_ADD_U32_e64 %a, %b, 0
            gfx900  | %r:vgpr(s16) = G_SHL %h, %k     | V_LSHLREV_B16_e64 %b, %a,
            gfx1030 | %r:vgpr(s16) = G_SHL %h, %k     | V_LSHLREV_B16_opsel_e64 0, %b, 0, %a, 0, 0
            gfx1100 | %r:vgpr(s16) = G_SHL %h, %k     | V_LSHLREV_B16_t16_e64 0, %k, 0, %h, 0
            gfx900  | %x:vgpr(s32) = G_ADD %a, %b; %r:vgpr(s32) = G_ADD %c, %x | V_ADD3_U32_e64 %a, %b, %c
            gfx900  | %x:vgpr(s32) = G_FABS %a; %y:vgpr(s32) = G_FNEG %x; %r:vgpr(s32) = G_FMUL %y, %b | nofpexcept V_MUL_F32_e64 3, %a, 0, %b
            gfx900  | %x:vgpr(s32) = G_SMIN %a, %b; %y:vgpr(s32) = G_SMAX %b, %a; %z:vgpr(s32) = G_SMIN %c, %y; %r:vgpr(s32) = G_SMAX %z, %x | V_MED3_I32_e64
            gfx950  | %x:vgpr(s32) = G_AND %a, %b; %r:vgpr(s32) = G_AND %x, %c | V_BITOP3_B32_e64 %a, %c, %b, 128
            gfx1030 | %x:vgpr(s32) = G_FPEXT %h; %r:vgpr(s32) = G_FMA %x, %b, %c | V_FMA_MIX_F32 8, %a, 0, %b, 0, %c
            gfx900  | %m:vcc(s1) = G_ICMP intpred(eq), %a, %b; %r:vgpr(s32) = arcp G_INTRINSIC intrinsic(@llvm.amdgcn.div.fmas), %a, %b, %c, %m | $vcc = arcp COPY %m
            gfx1100 | %u:sgpr(s16) = G_IMPLICIT_DEF; %r:vgpr(<2 x s16>) = G_BUILD_VECTOR %h, %u | vgpr_16 = IMPLICIT_DEF
            gfx900  | %x:vgpr(s32) = G_MUL %a, %b; %y:vgpr(s32) = G_MUL %b, %c; %r:vgpr(s32) = G_ADD %x, %y | V_MAD_U64_U32_e64 %b, %c
            gfx900  | %u:sgpr(s16) = G_TRUNC %s; %r:vgpr(<2 x s16>) = G_BUILD_VECTOR %h, %u | V_AND_B32_e32 65535, %a
            gfx900  | %u:sgpr(s16) = G_IMPLICIT_DEF; %n:vgpr(s32) = G_CONSTANT i32 16; %x:vgpr(s32) = G_LSHR %a, %n; %y:vgpr(s16) = G_TRUNC %x; %r:vgpr(<2 x s16>) = G_BUILD_VECTOR %y, %u | V_LSHRREV_B32_e64 %n, %a
            gfx1100 | %u:sgpr(s16) = G_TRUNC %s; %n:sgpr(s16) = G_FNEG %u; %v:vgpr(s16) = COPY %n; %r:vgpr(s16) = G_FADD %v, %h | V_ADD_F16_t16_e64 1, %s, 0, %h
            gfx900  | %v:sgpr(<32 x s32>) = G_IMPLICIT_DEF; %r:sgpr(<32 x s32>) = G_INSERT_VECTOR_ELT %v, %s, %t | S_INDIRECT_REG_WRITE_MOVREL_B32_V32
            gfx900  | %r:sgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.icmp), %a, %b, 32 | %r:sreg_32 = COPY
            gfx900  | %z:sgpr(p5) = G_CONSTANT i32 0; %p:vgpr(p5) = COPY %z; %r:vgpr(s32) = G_LOAD %p :: (load (s32), addrspace 5) | BUFFER_LOAD_DWORD_OFFEN %p
            gfx1200 | %r:sgpr(s32) = G_STRICT_FMA %s, %t, %s | S_FMAC_F32 %s, %t, %s
            gfx900  | %r:vcc(s1) = G_FCMP floatpred(true), %a, %b | S_MOV_B64 -1
            gfx900  | %r:vgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wqm), %a | %r:vgpr_32 = WQM %a, implicit $exec
            gfx900  | %r:vgpr(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wqm), %a | early-clobber %r:vgpr_32 = STRICT_WQM %a
            gfx1030 | %x:vgpr(s64) = G_MERGE_VALUES %a, %b; %r:vgpr(s64) = G_ADD %x, %x | implicit-def dead $vcc_lo
            """)
    void choosesTheFormThatTheGpuHas(String gpu, String instructions, String expected) {
        assertThat(selected(gpu, block(instructions))).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fiji    | %x:vgpr(s32) = G_ADD %a, %b; %r:vgpr(s32) = G_ADD %x, %c           | V_ADD3
            gfx900  | %x:vgpr(s32) = G_ADD %s, %t; %r:vgpr(s32) = G_ADD %x, %c           | V_ADD3
            gfx1030 | %x:vgpr(s16) = G_FMAXNUM %h, %k; %r:vgpr(s16) = G_FMINNUM %x, %h   | V_MAXMIN
            fiji    | %r:vgpr(<2 x s16>) = G_BUILD_VECTOR %h, %k                         | V_LSHL_OR
            gfx900  | %z:vgpr(s32) = G_FCONSTANT float 0.0; %x:vgpr(s32) = G_FSUB %z, %a; %r:vgpr(s32) = G_FMUL %x, %b | V_MUL_F32_e64 1
            """)
    void doesNotFuseWhatTheGpuCannotDoExactly(String gpu, String instructions, String unwanted) {
        assertThat(selected(gpu, block(instructions)))
                .contains("selected:        true")
                .doesNotContain(unwanted);
    }

    @ParameterizedTest
    @CsvSource({"'', 1", "nsz, 0"})
    void aRoundedProductKeepsTheSignOfItsZero(String flags, int addendModifiers) {
        String product = "%x:vgpr(s32) = " + flags + " G_FMUL %a, %b; %r:vgpr(s16) = G_FPTRUNC %x";
        assertThat(selected("gfx1030", block(product)))
                .contains("V_FMA_MIXLO_F16 0, %a, 0, %b, " + addendModifiers + ", 0,");
    }

    @Test
    void splittingAScalarPairLeavesItItsWholeClass() {
        String split = "%p:sgpr(s64) = COPY $exec; %l:sgpr(s32), %r:sgpr(s32) = G_UNMERGE_VALUES %p";
        assertThat(selected("gfx900", block(split))).contains("%p:sreg_64 = COPY $exec");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%r:sgpr(s64) = G_EXTRACT_VECTOR_ELT %v, %s",
                "%r:sgpr(<4 x s64>) = G_INSERT_VECTOR_ELT %v, %e, %s"
            })
    void theIndexOfAWideElementCountsDwords(String access) {
        String inputs = "%v:sgpr(<4 x s64>) = G_IMPLICIT_DEF; %e:sgpr(s64) = G_MERGE_VALUES %s, %t; ";
        assertThat(selected("gfx900", block(inputs + access)))
                .containsPattern("(%\\d+):sreg_32 = S_LSHL_B32 %s, 1, .*\\s+\\$m0 = COPY \\1\\b");
    }

    @Test
    void aLaneMaskCopiedToAVectorRegisterGivesEachLaneItsOwnBit() {
        String copy = "%m:vcc(s1) = G_ICMP intpred(eq), %a, %b; %r:vgpr(s1) = COPY %m";
        assertThat(selected("gfx900", block(copy))).contains("%r:vgpr_32 = V_CNDMASK_B32_e64 0, 0, 0, 1, %m");
    }

    @Test
    void aVectorOfALengthWithoutAPseudoIsWrittenInALongerTuple() {
        String write = "%v:sgpr(<3 x s64>) = G_IMPLICIT_DEF; %e:sgpr(s64) = G_MERGE_VALUES %s, %t;"
                + " %r:sgpr(<3 x s64>) = G_INSERT_VECTOR_ELT %v, %e, %s";
        assertThat(selected("gfx900", block(write)))
                .contains(":sgpr_256 = S_INDIRECT_REG_WRITE_MOVREL_B64_V4", "%r:sgpr_192 = REG_SEQUENCE");
    }

    @Test
    void aScalarBooleanIsComparedEachTimeItBecomesALaneMask() {
        String twice = "%f:sgpr(s1) = COPY $scc; %m:vcc(s1) = COPY %f; %n:vcc(s1) = COPY %f; %r:vcc(s1) = G_XOR %m, %n";
        assertThat(selected("gfx1030", block(twice)))
                .containsPattern("%m:\\w+ = V_CMP_NE_U32")
                .containsPattern("%n:\\w+ = V_CMP_NE_U32");
    }

    @Test
    void theErrorNamesTheNearestPatternsAndWhatTheyNeed() {
        assertThat(refusal("gfx900", block("%r:sgpr(s32) = G_FADD %s, %t")))
                .contains("cannot select", "G_FADD", "'scalar-float-sum' needs the feature salu-float");
    }
}
