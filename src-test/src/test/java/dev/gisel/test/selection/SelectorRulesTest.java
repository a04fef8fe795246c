package dev.gisel.test.selection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.gmir.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorRulesTest {
    private static final String SHIFT = """
            %0:vgpr(s32) = COPY $vgpr0
            %1:sgpr(s32) = G_CONSTANT i32 1
            %2:vgpr(s32) = COPY %1
            %3:vgpr(s32) = G_SHL %0, %2
            $vgpr0 = COPY %3
            """;
    private static final String SCALARS = """
            %0:sgpr(s32) = COPY $sgpr0
            %1:sgpr(s32) = COPY $sgpr1
            %2:sgpr(s32) = G_ADD %0, %1
            %3:vgpr(s32) = G_SUB %0, %1
            S_ENDPGM 0, implicit %2, implicit %3
            """;

    private static String doubling(String into) {
        return "rule twice in selector\n match\n  %one = G_CONSTANT 1\n  %r:vgpr(s32) = G_SHL %x, %one\n into\n" + into;
    }

    private static Gisel with(String gpu, String rules) {
        return Gisel.forGpu(gpu)
                .withTriple("amdgcn")
                .withPasses("instruction-select")
                .verifying()
                .withRules("my.rules", rules);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx900  | %r = V_ADD_U32_e64 %x, %x, 0 | %3:vgpr_32 = V_ADD_U32_e64 %0, %0, 0, implicit $exec
            gfx900  | %r = V_ADD3_U32 %x, %x, 0    | V_ADD3_U32_e64 %0, %0, 0, implicit $exec
            gfx600  | %r = V_ADD_CO_U32 %x, %x     | %3:vgpr_32, dead %4:sreg_64 = V_ADD_CO_U32_e64 %0, %0, 0,
            gfx900  | %r = V_PK_ADD_U16 %x, %x     | V_PK_ADD_U16 8, %0, 8, %0, 0,
            gfx900  | %r = G_ADD %x, %x            | V_ADD_U32_e64 %0, %0, 0, implicit $exec
            """)
    void aUsersRuleGoesFirst(String gpu, String into, String expected) {
        assertThat(selected(with(gpu, doubling(into)), SHIFT))
                .contains(expected)
                .doesNotContain("V_LSHL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx600 | %r = V_ADD3_U32 %x, %x, 0      | gfx600 has no V_ADD3_U32
            gfx803 | %r = V_ADD3_U32_e64 %x, %x, 0  | gfx803 has no V_ADD3_U32_e64, which needs the feature gfx9-insts
            gfx900 | %r = V_XNOR_B32 %x, %x         | needs the feature dl-insts
            gfx803 | %r = V_ADD_U32_e64 %x, %x, 0   | gfx803 has no V_ADD_U32_e64
            gfx900 | %r = V_ADD_U32_e64 %x, %x, %x  | operand 3 of V_ADD_U32_e64 must be a number
            gfx900 | %r = V_ADD3_U32 %x, %x, 1000   | has room for no number beyond the inline constants
            gfx900 | %r = S_ADD_I32 %x, %x          | a value for each lane into a scalar register
            gfx900 | %r = V_ADDC_U32_e32 %x, %x     | which no earlier line sets
            gfx900 | %r = G_SHL %x, %one            | in a cycle of the rules 'twice' (my.rules:1)
            """)
    void whatTheGpuCannotRunIsRefused(String gpu, String into, String expected) {
        assertThat(refusal(with(gpu, doubling(into)), SHIFT)).contains("'twice'", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %r = V_ADD3_U23 %x, %x, 0   | unknown opcode 'V_ADD3_U23'
            %r = V_ADD3_U32 %x, %x      | V_ADD3_U32 takes 3 operand(s) (src0, src1, src2), not 2
            %r = V_ADD_F32.mod %x, %x   | unknown option '.mod'
            %r = V_AND_B32.clamp %x, %x | V_AND_B32 cannot clamp
            """)
    void aLineThatNoGpuTakesIsRefusedWhenRead(String into, String expected) {
        assertThat(refusal(with("gfx900", doubling(into)), SHIFT)).contains("my.rules:6", expected);
    }

    @Test
    void aRuleJoinsAndSplitsRegisters() {
        String into = """
                %pair:_(s64) = REG_SEQUENCE %x, %x
                %shifted:_(s64) = V_LSHLREV_B64 1, %pair
                %r = COPY.sub0 %shifted
                """;
        assertThat(selected(with("gfx900", doubling(into)), SHIFT))
                .contains("REG_SEQUENCE %0, %subreg.sub0, %0, %subreg.sub1")
                .containsPattern("%3:vgpr_32 = COPY %\\d+.sub0");
    }

    @Test
    void theConstantBusIsMinded() {
        String rule = "rule r in selector\n match %r:vgpr = G_SUB %a, %b\n into %r = V_SUB_U32 %a, %b";
        assertThat(refusal(with("gfx900", rule), SCALARS)).contains("would read 2 scalar values");
        assertThat(selected(with("gfx1030", rule), SCALARS)).contains("V_SUB_U32_e64 %0, %1");
    }

    @Test
    void aCarryThatALaterLineReadsIsAlive() {
        String rule = """
                rule r in selector
                  match %r:sgpr(s32) = G_ADD %a, %b
                  into
                    %sum:_(s32) = S_ADD_U32 %a, 0
                    %r = S_ADDC_U32 %sum, %b
                """;
        assertThat(selected(with("gfx1030", rule), SCALARS))
                .contains("S_ADD_U32 %0, 0, implicit-def $scc", "implicit-def dead $scc, implicit $scc");
    }

    @Test
    void aDirectMatchStopsAtCopies() {
        String body = """
                %0:sgpr(s32) = COPY $sgpr0
                %1:sgpr(s32) = G_MUL %0, %0
                %2:vgpr(s32) = COPY %1
                %3:vgpr(s32) = G_SUB %2, %2
                $vgpr0 = COPY %3
                """;
        String rule =
                "rule r in selector\n match %s\n%%p = G_MUL %%a, %%b\n%%r = G_SUB %%p, %%p\n into %%r = V_MOV_B32_e32 0";
        assertThat(selected(with("gfx900", rule.formatted("")), body)).doesNotContain("V_SUB");
        assertThat(selected(with("gfx900", rule.formatted("directly")), body)).contains("V_SUB");
    }

    @Test
    void aRowInJavaCanBeSwitchedOff() {
        assertThat(refusal(with("gfx900", "disable scalar-constant"), SHIFT)).contains("cannot select", "G_CONSTANT");
    }

    private static String selected(Gisel gisel, String body) {
        return gisel.run(function(body))
                .getOrElseThrow(errors -> new AssertionError(errors.getLast().render()))
                .mir();
    }

    private static String refusal(Gisel gisel, String body) {
        return gisel.run(function(body)).getLeft().collect(Diagnostic::render).makeString("");
    }

    private static String function(String body) {
        return "---\nname: f\nlegalized: true\nregBankSelected: true\nbody: |\n  bb.0:\n" + body.indent(4);
    }
}
