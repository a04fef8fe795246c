package dev.gisel.test.selection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.test.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What flags, and the passes before it, mean to the selector. */
class SelectionFlagsTest {
    private static String function(String instructions) {
        return """
                name: f
                legalized: true
                regBankSelected: true
                body: |
                  bb.0:
                    %a:vgpr(s32) = COPY $vgpr0
                    %b:vgpr(s32) = COPY $vgpr1
                    %c:vgpr(s32) = COPY $vgpr2
                    %s:sgpr(s32) = COPY $sgpr0
                    %t:sgpr(s32) = COPY $sgpr1
                """ + (instructions.replace("; ", "\n") + "\nS_ENDPGM 0, implicit %r").indent(4);
    }

    @Test
    void aFunctionThatFailsStaysAsFarAsTheWalkGot() {
        String mir = function("%x:sgpr(s32) = G_FADD %s, %t; %r:sgpr(s32) = G_MUL %x, %s");
        assertThat(Cli.output("llc -mcpu=gfx900 -run-pass=instruction-select -global-isel-abort=0", mir))
                .containsPattern("failedISel: +true")
                .contains("%s:sreg_32(s32) = COPY $sgpr0", "%x:sreg_32(s32) = G_FADD", "S_MUL_I32");
    }

    @ParameterizedTest
    @CsvSource({"fiji,'',V_MOVRELS_B32_e32", "fiji,-amdgpu-vgpr-index-mode,GPR_IDX", "gfx900,'',GPR_IDX"})
    void theGpuAndTheFlagChooseHowVectorsAreIndexed(String gpu, String flag, String expected) {
        String mir =
                function("%v:vgpr(<3 x s32>) = G_BUILD_VECTOR %a, %b, %c; %r:vgpr(s32) = G_EXTRACT_VECTOR_ELT %v, %s");
        assertThat(Cli.output(("llc -run-pass=instruction-select -mcpu=" + gpu + " " + flag).strip(), mir))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "gfx900, DWORD_OFFSET, 61440",
        "gfx1030, DWORD_OFFSET, 822173696",
        "gfx1200, DWORD_VBUFFER_OFFSET, 822173696"
    })
    void withoutFlatForGlobalAUniformPointerBecomesAResource(String gpu, String form, String format) {
        String mir = """
                name: f
                body: |
                  bb.0:
                    %p:_(p1) = COPY $sgpr0_sgpr1
                    %x:_(s32) = COPY $vgpr0
                    G_STORE %x, %p :: (store (s32), addrspace 1)
                """;
        assertThat(Cli.output("llc -mattr=-flat-for-global -mcpu=" + gpu, mir))
                .containsSubsequence("S_MOV_B32 " + format, "BUFFER_STORE_" + form);
    }

    @ParameterizedTest
    @CsvSource({"gfx1030, <2 x s16>, XY_TFE", "gfx900, <4 x s16>, XYZW_TFE", "tonga, <2 x s16>, XY_gfx80_TFE"})
    void aD16LoadWithStatusSelectsToARealInstruction(String gpu, String type, String form) {
        String mir = """
                name: f
                body: |
                  bb.0:
                    %rsrc:_(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
                    %x:_(s32) = COPY $vgpr2
                    %zero:_(s32) = G_CONSTANT i32 0
                    %v:_(TYPE), %status:_(s32) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.struct.buffer.load.format), %rsrc, %x, %zero, %zero, 0 :: (dereferenceable load (TYPE), addrspace 8)
                    S_ENDPGM 0, implicit %v, implicit %status
                """;
        assertThat(Cli.output("llc -verify-machineinstrs -mcpu=" + gpu, mir.replace("TYPE", type)))
                .contains("BUFFER_LOAD_FORMAT_D16_" + form + "_IDXEN");
    }
}
