package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.legalizer.internal.amdgpu.Snippet.call;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntrinsicsTest {
    private static Snippet imageLoad(String gpu, int mask) {
        return Snippet.on(
                gpu,
                "%v:_(<4 x s32>), %status:_(s32) = " + call("image.load.2d") + ", " + mask
                        + ", %x, %y, %image, 1, 0 :: (load (<4 x s32>), addrspace 8)\n"
                        + "S_NOP 0, implicit %v, implicit %status");
    }

    @ParameterizedTest
    @CsvSource({"0, 2", "5, 3", "15, 5"})
    void anImageLoadDefinesItsChannelsAndTheStatus(int mask, int dwords) {
        assertThat(imageLoad("gfx900", mask).legalized())
                .contains("(<" + dwords + " x s32>) = G_AMDGPU_INTRIN_IMAGE_LOAD ");
    }

    @Test
    void imageAddressesStayApartOnlyWithNsa() {
        assertThat(imageLoad("gfx900", 15).legalized()).contains("(<2 x s32>), $noreg, %image");
        assertThat(imageLoad("gfx1200", 15).legalized()).contains("%x(s32), %y(s32), %image");
    }

    @Test
    void anImageLoadWithStatusNeedsTfe() {
        assertThat(imageLoad("gfx90a", 15).refusal()).contains("gfx90a has no TFE");
    }

    @Test
    void aLaneIsReadADwordAtATime() {
        Snippet read = Snippet.on("gfx900", """
                %v:_(p1) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readlane), %global, %zero
                S_NOP 0, implicit %v
                """);
        assertThat(read.linesWith("readlane")).hasSize(2).allMatch(line -> line.matches("%\\d+:_\\(s32\\).*%zero.*"));
    }

    private static Snippet conditional(String afterwards) {
        return Snippet.on(
                "gfx900",
                "%c:_(s1) = G_ICMP intpred(eq), %x, %y\n%taken:_(s1), %mask:_(s64) = " + call("if") + ", %c\n"
                        + afterwards);
    }

    @Test
    void aDivergentBranchJumpsWhereItsConditionIsFalse() {
        assertThat(conditional("G_BRCOND %taken, %bb.1\nG_BR %bb.2\nbb.1:\nS_NOP 0\nbb.2:\nS_NOP 1")
                        .legalized())
                .contains("SI_IF %c(s1), %bb.2", "G_BR %bb.1")
                .doesNotContain("G_BRCOND");
    }

    @Test
    void aDivergentConditionWithoutItsBranchIsRefused() {
        assertThat(conditional("S_NOP 0, implicit %taken").refusal()).contains("no branch of its block");
    }

    @Test
    void aLiveInWhoseCopyWasDroppedGetsItsType() {
        Snippet read = Snippet.on("gfx900", """
                        %p:_(p4) = G_INTRINSIC intrinsic(@llvm.amdgcn.dispatch.ptr)
                        S_NOP 0, implicit %p
                        """).withHeading("""
                        registers:
                          - { id: 0, class: sgpr_64 }
                        liveins:
                          - { reg: '$sgpr4_sgpr5', virtual-reg: '%0' }
                        """);
        assertThat(read.legalized()).contains("%0:sgpr_64(p4) = COPY $sgpr4_sgpr5");
    }

    @Test
    void aCalleeFindsItsWorkItemIdsInOneRegister() {
        Snippet read = Snippet.on("gfx900", """
                %id:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.y)
                S_NOP 0, implicit %id
                """);
        assertThat(read.legalized()).contains("COPY $vgpr31", "G_CONSTANT i32 10\n", "G_CONSTANT i32 1023");
    }

    @Test
    void aTrapWithoutAHandlerEndsTheWave() {
        Snippet trap = Snippet.on("gfx900", "G_TRAP\nS_NOP 7");
        assertThat(trap.legalized()).contains("S_TRAP 2");
        assertThat(trap.under("amdpal").legalized())
                .containsSubsequence("S_CBRANCH_EXECNZ %bb.2", "bb.1:", "S_NOP 7", "bb.2:", "S_ENDPGM 0");
    }

    @Test
    void theBlockAfterATrapStandsForTheSameIrBlock() {
        String mir = """
                --- |
                  define void @f() {
                  entry:
                    ret void
                  }
                ...
                ---
                name: f
                body: |
                  bb.0.entry (align 16):
                    G_TRAP
                    S_NOP 7
                ...
                """;
        assertThat(Snippet.legalize("amdgcn-amd-amdpal", "gfx900", mir)).contains("bb.1.entry:");
        assertThat(Snippet.legalize(
                        "amdgcn-amd-amdpal",
                        "gfx900",
                        mir.replace("  entry:", "").replace(".entry (", " (%ir-block.0, ")))
                .contains("bb.1 (%ir-block.0):");
    }
}
