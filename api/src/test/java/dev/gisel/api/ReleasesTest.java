package dev.gisel.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gisel.gmir.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReleasesTest {
    private static final Gisel READER = Gisel.forGpu("gfx900").withPasses();

    private static String function(String body) {
        return "name: f\nbody: |\n  bb.0:\n" + body.replace(" / ", "\n").indent(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%0:_(i32) = G_IMPLICIT_DEF",
                "%0:_(<2 x bf16>) = G_IMPLICIT_DEF",
                "%0:_(s32) = G_FCONSTANT float f0x4F800000",
                "%0:_(s32) = G_FCONSTANT float +inf",
                "%0:_(f16) = G_FCONSTANT half -qnan",
                "%0:_(f32) = G_FCONSTANT float -snan(0x1)",
                "%0:_(f64) = G_FCONSTANT double +nan(0xAB)",
                "%0:_(f32) = G_FCONSTANT float 1.000000e-01",
                "%0:_(bf16) = G_FCONSTANT bfloat 1.007810e+00",
                "%0:_(s32) = G_IMPLICIT_DEF / %1:_(s32) = G_CTTZ_ZERO_POISON %0(s32)",
                "%0:_(i32) = G_IMPLICIT_DEF / %1:_(f32) = G_BITCAST %0(i32)",
                "%0:_(p1) = G_IMPLICIT_DEF / %1:_(s32) = G_LOAD %0(p1) :: (load (f32), addrspace 1)",
                "INLINEASM &\"v_nop $0\", sideeffect attdialect, regdef:VGPR_32, def %0:vgpr_32, imm, 4"
            })
    void whatOnly23WritesIsReadWithoutAFlagAndNotAs22(String body) {
        assertThat(READER.run(function(body)).get().mir())
                .contains(body.replace(":vgpr_32", "").split(" / ", -1));
        Diagnostic error = READER.withLlvm(22).run(function(body)).getLeft().getLast();
        assertThat(error.message()).contains("belongs to LLVM 23");
        assertThat(error.line()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"; CHECK: (i32)", "INLINEASM &\"(i32)\", 1 /* sideeffect attdialect */", "S_NOP 0 ; f(i32)"})
    void commentsAndStringsDoNotChooseTheRelease(String line) {
        assertThat(READER.run(function(line + " / %0:_(s16) = G_FCONSTANT half 1.0"))
                        .get()
                        .mir())
                .contains("half 0xH3C00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %0:_(i32) = G_IMPLICIT_DEF / %1:_(i32) = G_CTTZ_ZERO_UNDEF %0 | 5 | belongs to LLVM 22
            %0:_(i32) = G_IMPLICIT_DEF / %1:_(f32) = G_FNEG %0            | 5 | %0 is i32, but %1 is f32
            %0:_(f16) = G_IMPLICIT_DEF / %1:_(bf16) = COPY %0             | 5 | type mismatch
            %0:_(f32) = G_IMPLICIT_DEF / %1:_(f32) = G_BITCAST %0         | 5 | two types
            %0:_(f32) = G_IMPLICIT_DEF / S_ENDPGM 0, implicit %0(i32)     | 5 | was f32 before
            %0:_(f24) = G_IMPLICIT_DEF                                    | 4 | no type f24
            %0:_(f32) = G_FCONSTANT float 1.0e50                          | 4 | too large
            """)
    void whatNoReleaseReadsIsALocatedError(String body, int line, String cause) {
        Diagnostic error = READER.run(function(body)).getLeft().getLast();
        assertThat(error.message()).contains(cause);
        assertThat(error.line()).isEqualTo(line);
    }

    @Test
    void aTripleOf23NamesTheGpu() {
        String sum = function("%0:_(s32) = COPY $vgpr0 / %1:_(s32) = G_ADD %0, %0 / $vgpr0 = COPY %1");
        assertThat(Gisel.forGpu("")
                        .withTriple("amdgpu9.00-amd-amdhsa")
                        .run(sum)
                        .get()
                        .mir())
                .contains("V_ADD_U32_e64");
        assertThat(Gisel.forGpu("").withTriple("amdgpu7.00").run(sum).get().mir())
                .contains("V_ADD_CO_U32_e64");
        assertThat(Gisel.forGpu("gfx1030")
                        .withTriple("amdgpu9.00")
                        .run(sum)
                        .getLeft()
                        .getLast()
                        .message())
                .contains("gfx1030 is no amdgpu9.00");
        assertThat(Gisel.forGpu("")
                        .withTriple("amdgpu9.00")
                        .withLlvm(22)
                        .run(sum)
                        .getLeft()
                        .getLast()
                        .message())
                .contains("LLVM 22 has no target");
        assertThatIllegalArgumentException().isThrownBy(() -> READER.withLlvm(21));
    }

    @Test
    void rulesMatchBySizeUnlessTheyAskForAKind() {
        Gisel gisel = Gisel.forGpu("gfx900").withPasses("legalizer").withRules("r", """
                rule floats for G_FREEZE when type0 = f32 do unsupported "a float"
                rule any for G_FREEZE when type0 = s32 do legal
                """);
        String frozen = function("%0:_(KIND) = COPY $vgpr0 / %1:_(KIND) = G_FREEZE %0 / $vgpr0 = COPY %1");
        assertThat(gisel.run(frozen.replace("KIND", "i32")).get().firedRules()).containsExactly("any");
        assertThat(gisel.run(frozen.replace("KIND", "f32")).getLeft().getLast().message())
                .contains("a float");
    }
}
