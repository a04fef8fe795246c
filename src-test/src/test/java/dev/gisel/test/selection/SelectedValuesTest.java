package dev.gisel.test.selection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.test.Cli;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Selected code computes what the generic code did, on the inputs that LLVM gets wrong or cannot select. */
class SelectedValuesTest {
    private static void assertAgrees(String flags, String heading, String body) {
        String mir = "---\nname: f\n" + heading + "body: |\n  bb.0:\n" + body.indent(4);
        assertThat(Cli.output("validate " + flags, mir)).contains("f: agrees on ");
    }

    private static void assertSelectionAgrees(String gpu, String body) {
        assertAgrees("-run-pass=instruction-select -mcpu=" + gpu, "legalized: true\nregBankSelected: true\n", body);
    }

    @ParameterizedTest
    @CsvSource({"G_SADDE,vgpr", "G_SSUBE,vgpr", "G_SADDE,sgpr", "G_SSUBE,sgpr"})
    void signedOverflowAfterACarry(String opcode, String bank) {
        assertAgrees("-mcpu=gfx900", "", """
                %a:_(s64) = COPY $BANK0_BANK1
                %b:_(s64) = COPY $BANK2_BANK3
                %w:_(s32) = COPY $BANK4
                %c:_(s1) = G_TRUNC %w
                %d:_(s64), %o:_(s1) = OPCODE %a, %b, %c
                %r:_(s32) = G_ZEXT %o
                $vgpr0_vgpr1 = COPY %d
                $vgpr2 = COPY %r
                """.replace("BANK", bank).replace("OPCODE", opcode));
    }

    @ParameterizedTest
    @CsvSource({"s16,vgpr", "s16,sgpr", "s32,vgpr", "s32,sgpr"})
    void aComparisonThroughABooleanPhi(String type, String bank) {
        assertAgrees("-mcpu=gfx1030", "", """
                %a:_(s64) = COPY $BANK0_BANK1
                %b:_(s64) = COPY $BANK2_BANK3
                %x:_(TYPE) = G_TRUNC %a
                %y:_(TYPE) = G_TRUNC %b
                %c:_(s1) = G_ICMP intpred(slt), %x, %y
                G_BR %bb.1
                bb.1:
                %p:_(s1) = G_PHI %c, %bb.0
                %r:_(s32) = G_SEXT %p
                $vgpr0 = COPY %r
                """.replace("BANK", bank).replace("TYPE", type));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 32, 33, 48, 63})
    void aScalarSignExtensionOfAnyWidth(int width) {
        assertSelectionAgrees("gfx900", """
                %a:sgpr(s64) = COPY $sgpr0_sgpr1
                %r:sgpr(s64) = G_SEXT_INREG %a, WIDTH
                $sgpr0_sgpr1 = COPY %r
                """.replace("WIDTH", Integer.toString(width)));
    }

    @ParameterizedTest
    @CsvSource({"gfx900,vgpr", "gfx900,sgpr", "fiji,sgpr", "gfx1100,vgpr", "gfx1100,sgpr"})
    void halvesSplitAndMergedInAnotherOrder(String gpu, String bank) {
        assertSelectionAgrees(gpu, """
                %a:BANK(s64) = COPY $BANK0_BANK1
                %p:BANK(s16), %q:BANK(s16), %s:BANK(s16), %t:BANK(s16) = G_UNMERGE_VALUES %a
                %r:BANK(s64) = G_MERGE_VALUES %t, %p, %q, %s
                $BANK0_BANK1 = COPY %r
                """.replace("BANK", bank));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tahiti", "fiji", "gfx900"})
    void aSaturatingAdditionWithOrWithoutAClamp(String gpu) {
        assertSelectionAgrees(gpu, """
                %a:vgpr(s32) = COPY $vgpr0
                %b:vgpr(s32) = COPY $vgpr1
                %r:vgpr(s32) = G_UADDSAT %a, %b
                $vgpr0 = COPY %r
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfx900", "gfx1200"})
    void anUnalignedPartOfAScalarTuple(String gpu) {
        assertSelectionAgrees(gpu, """
                %a:sgpr(s128) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
                %r:sgpr(s64) = G_EXTRACT %a, 32
                $sgpr0_sgpr1 = COPY %r
                """);
    }
}
