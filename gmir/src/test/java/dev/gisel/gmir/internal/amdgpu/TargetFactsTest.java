package dev.gisel.gmir.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.ir.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetFactsTest {
    private final Target target = new AmdgpuTarget();

    private Gpu gpu(String name, String features) {
        return (Gpu) target.subtarget("amdgcn", name, features);
    }

    @Test
    void everyGpuLoadsInBothWaveSizes() {
        assertThat(target.names(Target.Vocabulary.PROCESSORS)).hasSize(73).allSatisfy(name -> {
            assertThat(gpu(name, "+wavefrontsize64")
                            .operandClass(Opcodes.get("V_CMP_EQ_U32_e64"), 0)
                            .size())
                    .isEqualTo(64);
            assertThat(gpu(name, "").waveSize()).isEqualTo(gpu(name, "").generation() >= 10 ? 32 : 64);
        });
    }

    @Test
    void featuresGoOnAndOff() {
        assertThat(gpu("gfx1100", "-real-true16,+real-true16").usesTrue16()).isTrue();
        assertThat(gpu("gfx1100", "-real-true16").usesTrue16()).isFalse();
        assertThat(gpu("gfx90a", "").hasTfe()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "S_ADD_I32,SALU",
        "V_FMA_F32_e64,VOP3",
        "V_PK_ADD_F16,VOP3P",
        "BUFFER_LOAD_DWORD_OFFEN,MUBUF",
        "TBUFFER_LOAD_FORMAT_X_OFFEN,MTBUF",
        "S_LOAD_DWORD_IMM,SMEM",
        "IMAGE_SAMPLE_V1_V1,MIMG",
        "IMAGE_SAMPLE_V1_V1,NEEDS_WQM",
        "IMAGE_STORE_V1_V1,DISABLES_WQM",
        "EXP,EXPORT",
        "GLOBAL_LOAD_DWORD,FLAT",
        "DS_READ_B32,DS",
        "LDS_PARAM_LOAD,LDSDIR"
    })
    void opcodeKindsMatchTheirExamples(String opcode, OpcodeKind kind) {
        assertThat(kind.includes(Opcodes.get(opcode))).isTrue();
        assertThat(kind.includes(Opcodes.get("S_ENDPGM"))).isEqualTo(kind == OpcodeKind.SALU);
    }

    @Test
    void scalarTuplesMustBeAligned() {
        assertThat(Registers.find("vgpr1_vgpr2")).isNotNull();
        assertThat(Registers.find("sgpr1_sgpr2")).isNull();
        assertThat(Registers.part(Registers.EXEC, SubRegs.SUB0)).isSameAs(Registers.EXEC_LO);
        assertThat(RegClasses.withPart(RegClasses.get("sgpr_128"), SubRegs.get("sub1_sub2")))
                .isNull();
        assertThat(RegClasses.common(RegClasses.get("vs_32"), RegClasses.get("av_32")))
                .isSameAs(RegClasses.get("vgpr_32"));
    }
}
