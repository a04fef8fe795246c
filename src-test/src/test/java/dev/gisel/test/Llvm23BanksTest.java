package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Banks for what LLVM 23 added or does in another way. */
class Llvm23BanksTest {
    private static final String BY_UNIFORMITY = "amdgpu-regbankselect,amdgpu-regbanklegalize";

    private static String banks(String gpu, String passes, String body) {
        return Bodies.output(
                Gisel.forGpu(gpu).withLlvm(23).withPasses(passes.split(",", 0)).verifying(), body);
    }

    @ParameterizedTest
    @ValueSource(strings = {"regbankselect", BY_UNIFORMITY})
    void theScalarUnitComputesHalvesButNoBfloats(String passes) {
        String body = """
                %s:_(i32) = COPY $sgpr0
                %bits:_(i16) = G_TRUNC %s
                %x:_(TYPE) = G_BITCAST %bits
                %sum:_(TYPE) = G_FADD %x, %x
                %r:_(f32) = G_FPEXT %sum
                $vgpr0 = COPY %r
                """;
        assertThat(banks("gfx1250", passes, body.replace("TYPE", "f16"))).contains("sgpr(f16) = G_FADD");
        assertThat(banks("gfx1250", passes, body.replace("TYPE", "bf16")))
                .contains("vgpr(bf16) = G_FADD", "vgpr(f32) = G_FPEXT");
    }

    /** The hardware counts: to nearest, up, down, to zero; floats in the low two bits. */
    @ParameterizedTest
    @CsvSource({"0,15", "1,0", "2,5", "3,10", "8,4", "19,11"})
    void aRoundingModeBecomesTheHardwaresBits(int number, int bits) {
        assertThat(banks("gfx900", "regbankselect", "%m:_(i32) = G_CONSTANT i32 " + number + "\nG_SET_ROUNDING %m"))
                .containsPattern("G_CONSTANT i32 " + bits + "\\s+G_INTRINSIC.*s.setreg\\), 6145");
    }

    @Test
    void aLoadToLdsFromADivergentResourceGetsALoop() {
        assertThat(banks("gfx900", BY_UNIFORMITY, """
                %rsrc:_(<4 x i32>) = COPY $vgpr0_vgpr1_vgpr2_vgpr3
                %lds:_(p3) = COPY $sgpr0
                %s:_(i32) = COPY $sgpr1
                G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.raw.buffer.load.lds), %rsrc, %lds, 4, %s, %s, 0, 0
                """)).contains("SI_WATERFALL_LOOP");
    }

    @ParameterizedTest
    @CsvSource({"sgpr,sgpr", "vgpr,sgpr", "sgpr,vgpr", "vgpr,vgpr"})
    void loweringsKeepValues(String data, String index) {
        String body = """
                %a:_(i64) = COPY $DATA2_DATA3
                %b:_(i64) = COPY $DATA4_DATA5
                %any:_(i32) = COPY $INDEX0
                %one:_(i32) = G_CONSTANT i32 1
                %at:_(i32) = G_AND %any, %one
                %pair:_(<2 x i64>) = G_BUILD_VECTOR %a, %b
                %sum:_(i64), %carry:_(s1) = G_AMDGPU_MAD_U64_U32 %any, %any, %a
                %changed:_(<2 x i64>) = G_INSERT_VECTOR_ELT %pair, %sum, %at
                %first:_(i64), %second:_(i64) = G_UNMERGE_VALUES %changed
                %element:_(i64) = G_EXTRACT_VECTOR_ELT %pair, %at
                %product:_(i64) = G_MUL %element, %second
                %ones:_(i32) = G_CTPOP %first
                %short:_(i16) = G_TRUNC %any
                %other:_(i16) = G_TRUNC %a
                %less:_(i1) = G_ICMP intpred(slt), %short, %other
                %r:_(i32) = G_SELECT %less, %ones, %any
                $vgpr0_vgpr1 = COPY %product
                $vgpr2 = COPY %r
                """.replace("DATA", data).replace("INDEX", index);
        assertThat(Cli.output("validate --llvm=23 -mcpu=gfx900 -run-pass=" + BY_UNIFORMITY, Bodies.function(body)))
                .contains("f: agrees on ");
    }
}
