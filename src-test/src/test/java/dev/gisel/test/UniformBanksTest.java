package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.checks.MirTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The divergence lowering and the two passes that assign banks by uniformity. */
class UniformBanksTest {
    private static final String LANES = "amdgpu-global-isel-divergence-lowering";
    private static final String[] BANKS = {LANES, "amdgpu-regbankselect", "amdgpu-regbanklegalize"};
    private static final String START = """
            bb.0:
              %s:_(s32) = COPY $sgpr0
              %v:_(s32) = COPY $vgpr0
              %rsrc:_(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7
            """;
    private static final String JOIN = """
              %c:sreg_64_xexec(s1) = G_ICMP intpred(eq), %v, %s
              %saved:sreg_64_xexec(s64) = SI_IF %c, %bb.2, implicit-def $exec, implicit-def $scc, implicit $exec
              G_BR %bb.1
            bb.1:
              %d:_(s1) = G_ICMP intpred(ult), %v, %s
            bb.2:
              %p:_(s1) = G_PHI %c, %bb.0, %d, %bb.1
              %r:_(s32) = G_ZEXT %p
            """;

    private static String function(String body) {
        return "---\nname: f\nlegalized: true\nbody: |\n" + (START + body).indent(2) + "...\n";
    }

    private static String run(String gpu, String body, String... passes) {
        return Gisel.forGpu(gpu)
                .withPasses(passes)
                .verifying()
                .run(function(body))
                .getOrElseThrow(errors -> new AssertionError(errors.getLast().render()))
                .mir();
    }

    @Test
    void aBooleanPhiKeepsTheLanesThatSkippedABlock() {
        MirTests.assertChecks(run("gfx900", JOIN, LANES), """
                CHECK: [[FIRST:%[0-9]+]]:sreg_64(s1) = COPY %c
                CHECK: [[BEFORE:%[0-9]+]]:sreg_64(s1) = COPY [[FIRST]]
                CHECK: bb.1:
                CHECK: [[KEPT:%[0-9]+]]:sreg_64(s1) = S_ANDN2_B64 [[BEFORE]](s1), $exec
                CHECK: [[BOTH:%[0-9]+]]:sreg_64(s1) = S_OR_B64 [[KEPT]]
                CHECK: = PHI [[FIRST]](s1), %bb.0, [[BOTH]](s1), %bb.1
                """);
    }

    @Test
    void aDivergentBooleanPhiIsRefusedWithoutTheLowering() {
        assertThat(Gisel.forGpu("gfx900")
                        .withPasses(BANKS[1], BANKS[2])
                        .run(function(JOIN))
                        .getLeft()
                        .getLast()
                        .render())
                .contains("G_PHI %c", LANES);
    }

    @Test
    void uniformValuesAreKeptForEachLaneThatLeavesALoop() {
        String loop = """
                bb.1:
                  %i:_(s32) = G_PHI %s, %bb.0, %next, %bb.1
                  %next:_(s32) = G_ADD %i, %s
                  %odd:_(s1) = G_TRUNC %next
                  %more:_(s1) = G_ICMP intpred(ult), %next, %v
                  G_BRCOND %more, %bb.1
                bb.2:
                  %r:_(s32) = G_SELECT %odd, %next, %v
                """;

        // The block before the loop lists no successors, and must still be the first predecessor.
        MirTests.assertChecks(
                run("gfx1030", loop.replace("bb.1:\n", "bb.1:\n  successors: %bb.1, %bb.2\n"), BANKS), """
                CHECK: = PHI {{%[0-9]+}}(s1), %bb.0, [[MASK:%[0-9]+]](s1), %bb.1
                CHECK: %next:sgpr(s32) = G_ADD
                CHECK: [[KEPT:%[0-9]+]]:vgpr(s32) = COPY %next(s32), implicit $exec_lo
                CHECK: [[MASK]]:sreg_32(s1) = S_OR_B32
                CHECK: [[ODD:%[0-9]+]]:vcc(s1) = COPY [[MASK]]
                CHECK: %r:vgpr(s32) = G_SELECT [[ODD]](s1), [[KEPT]], %v
                """);
    }

    @ParameterizedTest
    @CsvSource({"gfx900, G_AMDGPU_READANYLANE", "gfx1200, G_FADD"})
    void aUniformFloatComesFromTheVectorUnitOnlyWhereItMust(String gpu, String opcode) {
        assertThat(run(gpu, "  %r:_(s32) = G_FADD %s, %s\n", BANKS)).contains("%r:sgpr(s32) = " + opcode);
    }

    @Test
    void aChainOfUniformFloatsStaysOnTheVectorUnit() {
        String body = "  %a:_(s32) = G_FADD %s, %s\n  %b:_(s32) = G_FMUL %a, %a\n  $vgpr0 = COPY %b\n";

        assertThat(run("gfx900", body, BANKS)).contains("G_FMUL").doesNotContain("READANYLANE");
    }

    @Test
    void onlyTheLowBitOfATruncatedScalarBecomesALaneMask() {
        MirTests.assertChecks(
                run("gfx900", "  %c:_(s1) = G_TRUNC %s\n  %r:_(s32) = G_SELECT %c, %v, %s\n", BANKS), """
                CHECK: [[ONE:%[0-9]+]]:sgpr(s32) = G_CONSTANT i32 1
                CHECK: [[BIT:%[0-9]+]]:sgpr(s32) = G_AND %s, [[ONE]]
                CHECK: G_AMDGPU_COPY_VCC_SCC [[BIT]]
                """);
    }

    @Test
    void aStoreWithADivergentScalarOffsetGetsAWaterfallLoop() {
        String body = "  G_AMDGPU_BUFFER_STORE %v, %rsrc, %v, %v, %v, 0, 0, 0 :: (store (s32), addrspace 8)\n";

        assertThat(run("gfx900", body, BANKS)).contains("llvm.amdgcn.readfirstlane", "SI_WATERFALL_LOOP");
    }

    @ParameterizedTest
    @CsvSource({
        "LOAD_FORMAT_TFE, <5 x s32>, vgpr",
        "LOAD_FORMAT_D16_TFE, <2 x s32>, vgpr",
        "LOAD_FORMAT_D16, s16, sgpr",
        "LOAD_FORMAT_D16, <4 x s16>, sgpr"
    })
    void bufferLoadsThatLlvmHasNoRowForGetBanks(String load, String type, String bank) {
        String body = "  %r:_(" + type + ") = G_AMDGPU_BUFFER_" + load
                + " %rsrc, %s, %s, %s, 0, 0, 0 :: (load (s16), addrspace 8)\n  S_NOP 0, implicit %r\n";

        assertThat(run("gfx1030", body, BANKS))
                .contains(":vgpr(" + type + ") = G_AMDGPU_BUFFER_" + load, "%r:" + bank + "(");
    }

    @Test
    void inactiveLanesSurviveUniformOperands() {
        String body = """
                  %all:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.set.inactive), %s, %s
                  %r:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wwm), %all
                """;

        assertThat(run("gfx900", body, BANKS)).contains("%all:vgpr", "%r:vgpr").doesNotContain("READANYLANE");
    }
}
