package dev.gisel.selector.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntrinsicSelectionTest {
    private static String calling(String result, String opcode, String intrinsic, String arguments) {
        return """
                %%a:vgpr(s32) = COPY $vgpr0
                %%b:vgpr(s32) = COPY $vgpr1
                %%s:sgpr(s32) = COPY $sgpr0
                %%t:sgpr(s32) = COPY $sgpr1
                %%minus:vgpr(s32) = G_FNEG %%a
                %%seventy:sgpr(s32) = G_CONSTANT i32 70
                %%same:vcc(s1) = G_ICMP intpred(eq), %%a, %%b
                %%differ:vcc(s1) = G_XOR %%same, %%same
                %%r:%s = G_INTRINSIC%s intrinsic(@llvm.amdgcn.%s), %s
                S_ENDPGM 0, implicit %%r
                """.formatted(result, opcode == null ? "" : opcode, intrinsic, arguments);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx900  | vgpr(s32) |             | rcp        | %minus              | V_RCP_F32_e64 1, %a,
            gfx1200 | sgpr(s32) |             | rcp        | %s                  | V_S_RCP_F32_e64 0, %s,
            gfx900  | vgpr(s32) |             | fmad.ftz   | %a, %a, %b          | V_MAC_F32_e64
            gfx900  | vgpr(s32) |             | fmad.ftz   | %a, %minus, %b      | V_MAD_F32_e64 0, %a, 1, %a, 0, %b,
            gfx906  | vgpr(s32) |             | udot4      | %a, %b, %a, -1      | V_DOT4_U32_U8 8, %a, 8, %b, 8, %a, -1,
            gfx1100 | vgpr(s32) |             | sudot4     | 0, %a, -1, %b, %a, 0 | V_DOT4_I32_IU8 8, %a, 9, %b,
            gfx900  | vgpr(s32) |             | interp.p1  | %a, 1, 2, %s        | V_INTERP_P1_F32 %a, 2, 1,
            gfx900  | vgpr(s32) | _CONVERGENT | writelane  | %s, %t, %a          | V_WRITELANE_B32 %s, $m0, %a
            gfx900  | vgpr(s32) | _CONVERGENT | writelane  | %s, %seventy, %a    | V_WRITELANE_B32 %s, 6, %a
            gfx1030 | vgpr(s32) | _CONVERGENT | writelane  | %s, %t, %a          | V_WRITELANE_B32 %s, %t, %a
            gfx1030 | vgpr(s32) | _CONVERGENT | permlane16 | %a, %b, %s, %t, 0, -1 | V_PERMLANE16_B32_e64 0, %b, 4, %s, 0, %t, %a,
            gfx900  | sgpr(s64) | _CONVERGENT | icmp       | %a, %b, 40          | V_CMP_LT_I32_e64 %a, %b
            gfx900  | sgpr(s64) | _CONVERGENT | ballot     | %differ             | S_AND_B64 %differ, $exec
            gfx942  | vgpr(s32) |             | cvt.f32.fp8 | %a, 2              | V_CVT_F32_FP8_sdwa 0, %a, 0, 0, 2,
            """)
    void placesEachArgument(
            String gpu, String result, String opcode, String intrinsic, String arguments, String expected) {
        assertThat(Selecting.selected(gpu, calling(result, opcode, intrinsic, arguments)))
                .contains(expected);
    }

    @Test
    void takesACompareAsItsOwnBallot() {
        assertThat(Selecting.selected("gfx900", calling("sgpr(s64)", "_CONVERGENT", "ballot", "%same")))
                .contains("V_CMP_EQ_U32_e64")
                .doesNotContain("S_AND_B64");
    }

    @Test
    void exportsAllFourChannels() {
        assertThat(Selecting.selected("gfx900", """
                        %a:vgpr(s32) = COPY $vgpr0
                        %b:vgpr(s32) = COPY $vgpr1
                        G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.exp), 12, 15, %a, %a, %a, %b, -1, 0
                        S_ENDPGM 0
                        """)).contains("EXP_DONE 12, %a, %a, %a, %b, 0, 0, 15");
    }

    @Test
    void namesAnUndeclaredSymbolAsExternal() {
        assertThat(Selecting.selected("gfx900", """
                        %size:sgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.groupstaticsize)
                        S_ENDPGM 0, implicit %size
                        """))
                .contains("target-flags(amdgpu-abs32-lo) &llvm.amdgcn.groupstaticsize");
    }

    @Test
    void declaresTheSymbolOfARelocatedConstant() {
        String mir = """
                --- |
                  define void @f() { ret void }
                  declare i32 @llvm.amdgcn.reloc.constant(metadata)
                  !0 = !{!"table.size"}
                ...
                ---
                name: f
                legalized: true
                regBankSelected: true
                body: |
                  bb.0:
                    %size:sgpr(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.reloc.constant), !0
                    S_ENDPGM 0, implicit %size
                """;
        assertThat(Selecting.file("gfx900", "", mir))
                .contains("@table.size = external global i32", "target-flags(amdgpu-abs32-lo) @table.size");
    }

    @Test
    void picksTheHalfOfAWideShuffleByTheLaneNumber() {
        String mir = "---\nname: f\nlegalized: true\nregBankSelected: true\nbody: |\n  bb.0:\n"
                + calling("vgpr(s32)", "_CONVERGENT", "wave.shuffle", "%a, %b").indent(4);
        assertThat(Selecting.file("gfx1100", "+wavefrontsize64", mir))
                .contains("V_PERMLANE64_B32")
                .containsPattern("V_XOR_B32_e64 %\\d+, %b,");
    }

    @Test
    void alignsTheDataOfAWaveBarrierWherePairsAreAligned() {
        assertThat(Selecting.selected("gfx90a", """
                        %count:vgpr(s32) = COPY $vgpr0
                        %resource:sgpr(s32) = G_CONSTANT i32 3
                        G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.ds.gws.init), %count, %resource :: (store (s32) into custom "GWSResource")
                        S_ENDPGM 0
                        """))
                .contains("av_64_align2 = REG_SEQUENCE %count", "$m0 = S_MOV_B32 0");
    }

    @Test
    void keepsTheFlagsOnTheCopyToAFixedRegister() {
        String body =
                calling("vgpr(s32)", "", "div.fmas", "%a, %b, %a, %same").replace("G_INTRINSIC", "arcp G_INTRINSIC");
        assertThat(Selecting.selected("gfx900", body)).contains("$vcc = arcp COPY %same");
    }

    @Test
    void copiesTheReturnAddressAtTheLocationThatAsksForIt() {
        assertThat(Selecting.selected("gfx900", """
                        %address:sgpr(p0) = G_INTRINSIC intrinsic(@llvm.returnaddress), 0, debug-location !7
                        S_ENDPGM 0, implicit %address
                        """)).contains("COPY $sgpr30_sgpr31, debug-location !7");
    }

    @Test
    void namesTheFeatureThatTheGpuLacks() {
        assertThat(Selecting.refusal("gfx900", calling("vgpr(s32)", "", "udot4", "%a, %b, %a, 0")))
                .contains("dot7-insts");
    }

    @ParameterizedTest
    @CsvSource({
        "1.0, 'V_WMMA_F32_16X16X16_F16_w32_threeaddr 8, %m, 8, %m, 8, 1065353216,'",
        "3.0, V_WMMA_F32_16X16X16_F16_w32_twoaddr"
    })
    void putsAnInlineAddendIntoTheMatrixInstruction(String element, String expected) {
        assertThat(Selecting.selected("gfx1200", """
                        %%m:vgpr(<8 x s16>) = COPY $vgpr0_vgpr1_vgpr2_vgpr3
                        %%e:vgpr(s32) = G_FCONSTANT float %s
                        %%c:vgpr(<8 x s32>) = G_BUILD_VECTOR %%e, %%e, %%e, %%e, %%e, %%e, %%e, %%e
                        %%r:vgpr(<8 x s32>) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.wmma.f32.16x16x16.f16), %%m, %%m, %%c
                        S_ENDPGM 0, implicit %%r
                        """.formatted(element))).contains(expected);
    }
}
