package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.checks.MirTests;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The pass {@code regbankselect}. */
class RegBankSelectTest {
    private static final String START = """
            %s:_(s32) = COPY $sgpr0
            %v:_(s32) = COPY $vgpr0
            %rsrc:_(<4 x s32>) = COPY $sgpr4_sgpr5_sgpr6_sgpr7
            %vrsrc:_(<4 x s32>) = COPY $vgpr4_vgpr5_vgpr6_vgpr7
            """;

    private static String function(String body) {
        return "---\nname: f\nlegalized: true\nbody: |\n  bb.0:\n" + body.indent(2) + "...\n";
    }

    private static Gisel pass(String gpu) {
        return Gisel.forGpu(gpu).withPasses("regbankselect").verifying();
    }

    static String banks(String gpu, String body) {
        return pass(gpu)
                .run(function(body))
                .getOrElseThrow(errors -> new AssertionError(errors.getLast().render()))
                .mir();
    }

    private static String gisel(String command, String body, String... flags) {
        List<String> words = new ArrayList<>(
                List.of(Project.launcher().toString(), command, "-mcpu=gfx900", "-run-pass=regbankselect", "-"));
        words.addAll(List.of(flags));
        return Outcome.of(words, Project.root(), function(body)).orThrow().stdout();
    }

    @Test
    void anOperationIsScalarUntilASourceIsNot() {
        MirTests.assertChecks(banks("gfx900", START + "%a:_(s32) = G_ADD %s, %s\n%b:_(s32) = G_ADD %a, %v"), """
                CHECK: %a:sgpr(s32) = G_ADD %s, %s
                CHECK-NEXT: [[MOVED:%[0-9]+]]:vgpr(s32) = COPY %a
                CHECK-NEXT: %b:vgpr(s32) = G_ADD [[MOVED]], %v
                """);
    }

    @ParameterizedTest
    @CsvSource({"gfx1100,vgpr", "gfx1150,sgpr"})
    void floatsAreScalarWhereTheGpuCan(String gpu, String bank) {
        assertThat(banks(gpu, START + "%r:_(s32) = G_FADD %s, %s")).contains("%r:" + bank);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wqm", "softwqm", "wwm", "strict.wwm", "strict.wqm"})
    void waveModeValuesLiveInVgprs(String name) {
        String opcode = name.endsWith("wwm") || name.startsWith("strict") ? "G_INTRINSIC_CONVERGENT" : "G_INTRINSIC";
        String call = "%r:_(s32) = " + opcode + " intrinsic(@llvm.amdgcn." + name + "), %s";
        assertThat(banks("gfx900", START + call)).contains("vgpr(s32) = COPY %s", "%r:vgpr(s32)");
    }

    @Test
    void eachDivergentResourceGetsItsOwnLoop() {
        String load = "%%%s:_(<2 x s32>) = G_AMDGPU_BUFFER_LOAD_FORMAT_D16_TFE %%vrsrc, %%v, %%v, %%s, 0, 0, 0\n";
        String body = START + load.formatted("a") + "%sum:_(s32) = G_ADD %v, %v\n" + load.formatted("b") + "S_ENDPGM 0";
        MirTests.assertChecks(banks("gfx1030", body), """
                CHECK: [[SAVED:%[0-9]+]]:sreg_32_xm0_xexec = S_MOV_B32 $exec_lo
                CHECK: bb.1:
                CHECK-COUNT-4: V_READFIRSTLANE_B32
                CHECK: [[FIRST:%[0-9]+]]:sgpr(<4 x s32>) = G_BUILD_VECTOR
                CHECK: S_AND_SAVEEXEC_B32
                CHECK: %a:vgpr(<2 x s32>) = G_AMDGPU_BUFFER_LOAD_FORMAT_D16_TFE [[FIRST]]
                CHECK: SI_WATERFALL_LOOP %bb.1
                CHECK: $exec_lo = S_MOV_B32_term [[SAVED]]
                CHECK: bb.4:
                CHECK: %sum:
                CHECK: bb.6:
                CHECK: %b:
                CHECK: SI_WATERFALL_LOOP %bb.5
                CHECK: bb.8:
                CHECK-NEXT: S_ENDPGM
                """);
    }

    @Test
    void aCallThroughAVgprTakesItsArgumentsAndResultsIntoTheLoop() {
        MirTests.assertChecks(banks("gfx900", START + """
                %callee:_(p0) = COPY $vgpr2_vgpr3
                ADJCALLSTACKUP 0, 0, implicit-def $scc
                $vgpr0 = COPY %v
                $sgpr30_sgpr31 = G_SI_CALL %callee, 0, csr_amdgpu, implicit $vgpr0, implicit-def $vgpr0
                %r:_(s32) = COPY $vgpr0
                ADJCALLSTACKDOWN 0, 0, implicit-def $scc
                """), """
                CHECK: ADJCALLSTACKUP
                CHECK: S_AND_SAVEEXEC_B64
                CHECK: $vgpr0 = COPY %v
                CHECK-NEXT: G_SI_CALL
                CHECK-NEXT: %r:vgpr(s32) = COPY $vgpr0
                CHECK: SI_WATERFALL_LOOP
                CHECK: ADJCALLSTACKDOWN
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            load (s32) from constant-pool                                 | sgpr
            load (s32) from constant-pool, align 2                        | vgpr
            load monotonic (s32) from constant-pool                       | vgpr
            load (s32), addrspace 4                                       | vgpr
            load (s32), addrspace 6                                       | vgpr
            load (s32) from `ptr addrspace(1) null`, addrspace 1           | vgpr
            invariant load (s32) from `ptr addrspace(1) null`, addrspace 1 | sgpr
            """)
    void aLoadIsScalarOnlyWhereTheMemoryAllows(String access, String bank) {
        String body = "%p:_(p4) = COPY $sgpr0_sgpr1\n%r:_(s32) = G_LOAD %p :: (" + access + ")";
        assertThat(banks("gfx900", body)).contains("%r:" + bank);
    }

    @ParameterizedTest
    @CsvSource({"load,2", "load monotonic,1"})
    void aWideVectorLoadIsSplitUnlessItIsAtomic(String kind, int loads) {
        String body =
                "%p:_(p1) = COPY $vgpr0_vgpr1\n%r:_(<8 x s32>) = G_LOAD %p :: (" + kind + " (<8 x s32>), addrspace 1)";
        assertThat(banks("gfx900", body).lines().filter(line -> line.contains("G_LOAD")))
                .hasSize(loads);
    }

    @Test
    void aScalarBufferLoadAtADivergentOffsetBecomesAVectorLoad() {
        assertThat(banks("gfx900", START + """
                %c:_(s32) = G_CONSTANT i32 20
                %o:_(s32) = G_ADD %v, %c
                %r:_(s32) = G_AMDGPU_S_BUFFER_LOAD %rsrc, %o, 0
                """))
                .containsPattern("%r:vgpr\\(s32\\) = G_AMDGPU_BUFFER_LOAD %rsrc.*, %v, %\\d+, 20, 0, 0");
    }

    @Test
    void aPairIsInsertedAtItsWholeIndex() {
        assertThat(banks("gfx900", START + """
                %vector:_(<8 x s64>) = G_IMPLICIT_DEF
                %pair:_(s64) = COPY $vgpr2_vgpr3
                %two:_(s32) = G_CONSTANT i32 2
                %index:_(s32) = G_ADD %s, %two
                %r:_(<8 x s64>) = G_INSERT_VECTOR_ELT %vector, %pair, %index
                """)).contains("= G_SHL %index,");
    }

    @Test
    void aWidenedOperationPromisesNothingOfItsHighBits() {
        assertThat(banks("gfx900", START + """
                %h:_(s16) = G_TRUNC %s
                %a:_(s16) = nuw nsw G_SUB %h, %h
                %b:_(s16) = disjoint G_OR %h, %a
                """)).contains("(s32) = G_SUB", "(s32) = G_OR");
    }

    @Test
    void aLaneMaskThatComesRoundALoopIsSelectedIntoItsPhi() {
        MirTests.assertChecks(banks("gfx900", START + """
                  %t:_(s1) = G_TRUNC %s
                bb.1:
                  %p:_(s1) = G_PHI %t, %bb.0, %q, %bb.1
                  %q:_(s1) = G_FCMP floatpred(olt), %s, %s
                  G_BRCOND %t, %bb.1
                bb.2:
                """), """
                CHECK: G_PHI {{.*}}, %bb.0, [[BACK:%[0-9]+]](s32), %bb.1
                CHECK: [[BACK]]:vgpr(s32) = G_SELECT %q
                """);
    }

    @Test
    void anUnreachableBlockGetsBanksToo() {
        assertThat(banks("gfx900", "S_ENDPGM 0\nbb.1:\n%r:_(s32) = G_CONSTANT i32 1"))
                .contains("%r:sgpr");
    }

    @Test
    void theGreedyModeSparesACopyThatTheFastOneMakes() {
        String body = "%r:vgpr(s32) = G_CONSTANT i32 7";
        assertThat(gisel("llc", body, "-regbankselect-fast")).contains("%r:vgpr(s32) = COPY");
        assertThat(gisel("llc", body, "-regbankselect-greedy")).contains("%r:vgpr(s32) = G_CONSTANT");
    }

    @Test
    void explainGivesTheReasonsForBanksAndLoops() {
        assertThat(gisel("explain", START + """
                %a:_(s32) = G_ADD %s, %v
                %r:_(s32) = G_AMDGPU_BUFFER_LOAD %rsrc, %v, %v, %a, 0, 0, 0
                """))
                .contains("%a gets vgpr: %v is on vgpr", "operand 4 (%a) must be scalar but is on vgpr");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %r:_(s32) = G_UDIV %v, %v                                    | G_UDIV has no register bank mapping
            %r:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x) | workitem.id.x has no register bank mapping
            %r:_(<4 x s32>) = G_UBFX %rsrc, %s, %s                       | no bank computes G_UBFX on these types
            $sgpr1 = COPY %v                                             | %v is on vgpr, with a value for each lane
            """)
    void whatHasNoMappingIsALocatedError(String instr, String reason) {
        assertThat(pass("gfx900")
                        .run("in.mir", function(START + instr))
                        .getLeft()
                        .getOnly()
                        .render())
                .startsWith("in.mir:10:")
                .contains("unable to map instruction", reason, instr);
    }
}
