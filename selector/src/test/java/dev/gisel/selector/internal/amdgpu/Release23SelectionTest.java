package dev.gisel.selector.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gisel.gmir.internal.ir.Release;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Release23SelectionTest {
    private static final String VALUES = """
            %i:vgpr(i32) = COPY $vgpr0
            %f:vgpr(f32) = COPY $vgpr1
            %s:vgpr(s32) = COPY $vgpr2
            %bb:vgpr(<2 x bf16>) = COPY $vgpr3
            %p:vgpr(p1) = COPY $vgpr4_vgpr5
            %short:vgpr(i16) = G_TRUNC %i
            %b:vgpr(bf16) = G_BITCAST %short
            %h:vgpr(f16) = G_BITCAST %short
            """;

    private static String selected(String gpu, String lines) {
        String body = VALUES + lines.replace("; ", "\n") + "\nS_ENDPGM 0, implicit %r\n";
        return Selecting.file(Release.LLVM_23, gpu, "", Selecting.function("", body));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx900  | %r:vgpr(i32) = G_AMDGPU_SMIN3 %i, %i, %i                       | V_MIN3_I32_e64
            gfx900  | %r:vgpr(s32) = G_UMIN %s, %s                                   | V_MIN_U32_e64
            gfx900  | %r:vgpr(f32) = G_AMDGPU_CVT_F32_UBYTE0 %i                      | V_CVT_F32_UBYTE0_e64
            gfx900  | %r:vgpr(i16) = G_FPTOSI_SAT %f                                 | V_MOV_B32_e32 -32768
            gfx906  | %x:vgpr(f32) = G_FPEXT %h; %r:vgpr(f32) = G_FADD %f, %x        | V_FMA_MIX_F32 8, %i, 8, 15360, 0, %f
            gfx1170 | %d:vgpr(f64) = G_FPEXT %f; %r:vgpr(f64) = G_FCANONICALIZE %d   | V_MAX_NUM_F64_e64
            gfx1200 | %r:sgpr(i32) = G_AMDGPU_SPONENTRY                              | GET_STACK_BASE
            gfx900  | %r:vgpr(bf16) = G_FNEG %b                                      | S_MOV_B32 32768
            gfx900  | %r:sgpr(bf16) = G_FCONSTANT bfloat 1.5                         | S_MOV_B32 16320
            gfx1250 | %r:vgpr(<2 x bf16>) = G_FADD %bb, %bb                          | V_PK_ADD_BF16
            gfx1250 | %r:vgpr(bf16) = G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %b    | V_RCP_BF16
            gfx1250 | %r:vgpr(f16) = G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %h     | V_RCP_F16
            gfx1250 | %r:vgpr(i16) = G_LOAD %p :: (load (i16), addrspace 1)          | GLOBAL_LOAD_USHORT %p
            gfx950  | %r:vgpr(<2 x bf16>) = G_ATOMICRMW_FADD %p, %bb :: (load store monotonic (<2 x bf16>), addrspace 1) | PK_ADD_BF16
            """)
    void itSelects(String gpu, String lines, String expected) {
        assertThat(selected(gpu, lines)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx900  | %r:vgpr(bf16) = G_FADD %b, %b
            gfx900  | %r:vgpr(<2 x bf16>) = G_FMUL %bb, %bb
            gfx900  | %r:vcc(i1) = G_FCMP floatpred(olt), %b, %b
            gfx906  | %x:vgpr(f32) = G_FPEXT %b; %r:vgpr(f32) = G_FMA %x, %f, %f
            gfx906  | %x:vgpr(f32) = G_FMUL %f, %f; %r:vgpr(bf16) = G_FPTRUNC %x
            gfx1200 | %r:vgpr(bf16) = G_INTRINSIC intrinsic(@llvm.amdgcn.rcp), %b
            gfx90a  | %r:vgpr(<2 x bf16>) = G_ATOMICRMW_FADD %p, %bb :: (load store monotonic (<2 x bf16>), addrspace 1)
            gfx1200 | %r:vcc(i1) = G_STRICT_FCMP floatpred(olt), %f, %f
            """)
    void whatHasNoInstructionIsRefused(String gpu, String lines) {
        assertThatThrownBy(() -> selected(gpu, lines)).hasMessageContaining("cannot select");
    }
}
