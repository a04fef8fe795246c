package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.Gisel;
import dev.gisel.checks.MirTests;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The passes {@code si-wqm}, {@code si-pre-allocate-wwm-regs} and {@code gisel-expand-wave-modes}. */
class WaveModesTest {
    private static final String WQM = "si-wqm";
    private static final String ALLOCATE = "si-pre-allocate-wwm-regs";
    private static final String EXPAND = "gisel-expand-wave-modes";
    private static final String ARGUMENTS = """
            %x:vgpr_32 = COPY $vgpr0
            %rs:sgpr_128 = COPY $sgpr0_sgpr1_sgpr2_sgpr3
            """;
    private static final String STORE_OF_QUAD_SUM = """
            %y:vgpr_32 = V_ADD_U32_e32 %x, %x, implicit $exec
            %q:vgpr_32 = WQM %y, implicit $exec
            BUFFER_STORE_DWORD_OFFEN_exact %q, %x, %rs, 0, 0, 0, 0, implicit $exec
            S_ENDPGM 0
            """;

    private static String shader(String body) {
        return """
                --- |
                  define amdgpu_ps void @f() { ret void }
                ...
                ---
                name: f
                tracksRegLiveness: true
                body: |
                  bb.0:
                    liveins: $vgpr0, $sgpr0_sgpr1_sgpr2_sgpr3, $sgpr4
                """ + body.indent(2) + "...\n";
    }

    private static String run(String gpu, String mir, String... passes) {
        return Gisel.forGpu(gpu)
                .withPasses(passes)
                .verifying()
                .run(mir)
                .getOrElseThrow(errors -> new AssertionError(errors.getLast().render()))
                .mir();
    }

    private static String llc(String gpu, String pass, String mir) {
        List<String> flags =
                List.of("-mtriple=amdgcn", "-mcpu=" + gpu, "-x=mir", "-run-pass=" + pass, "-verify-machineinstrs");
        return Llvm.llc(flags, mir).orThrow().stdout();
    }

    private static List<String> body(String mir) {
        return mir.substring(mir.indexOf("body:"))
                .lines()
                .skip(1)
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    @Test
    void nestedStrictValuesAreComputedBetweenASaveAndARestore() {
        String selected =
                run("gfx900", shader("""
                  %x:_(s32) = COPY $vgpr0
                  %limit:_(s32) = COPY $sgpr4
                  %c:sreg_64_xexec(s1) = G_ICMP intpred(ult), %x, %limit
                  %saved:sreg_64_xexec(s64) = SI_IF %c, %bb.2, implicit-def $exec, implicit-def $scc, implicit $exec
                  G_BR %bb.1
                bb.1:
                  %zero:_(s32) = G_CONSTANT i32 0
                  %all:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.set.inactive), %x, %zero
                  %square:_(s32) = G_FMUL %all, %all
                  %wave:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wwm), %square
                  %sum:_(s32) = G_FADD %wave, %wave
                  %quad:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.strict.wqm), %sum
                bb.2:
                  %r:_(s32) = G_PHI %x, %bb.0, %quad, %bb.1
                  G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %saved
                  $vgpr0 = COPY %r
                  SI_RETURN_TO_EPILOG implicit $vgpr0
                """), "legalizer", "regbankselect", "instruction-select", WQM, ALLOCATE, EXPAND);
        MirTests.assertChecks(selected, """
                CHECK: SI_IF
                CHECK: bb.1:
                CHECK: [[WAVE:%[0-9]+]]:{{.*}} = S_OR_SAVEEXEC_B64 -1
                CHECK-NOT: $exec =
                CHECK: [[ALL:[$]vgpr[0-9]+]] = V_SET_INACTIVE_B32
                CHECK-NEXT: [[SQUARE:[$]vgpr[0-9]+]] = {{.*}}V_MUL_F32_e64 0, [[ALL]]
                CHECK-NEXT: $exec = S_MOV_B64 [[WAVE]]
                CHECK-NEXT: [[QUADS:%[0-9]+]]:sreg_64 = S_MOV_B64 $exec
                CHECK-NEXT: $exec = S_WQM_B64 $exec
                CHECK-NEXT: V_MOV_B32_e32 [[SQUARE]]
                CHECK-NEXT: [[SUM:[$]vgpr[0-9]+]] = {{.*}}V_ADD_F32
                CHECK-NEXT: $exec = S_MOV_B64 [[QUADS]]
                CHECK-NEXT: %quad:vgpr_32 = V_MOV_B32_e32 [[SUM]]
                CHECK: %r:vgpr_32 = PHI %x, %bb.0, %quad, %bb.1
                """);
        assertThat(llc("gfx900", "none", selected)).contains("wwmReservedRegs:");
    }

    @ParameterizedTest
    @CsvSource({"gfx900,$sgpr6_sgpr7,$exec", "gfx1030,$sgpr6,$exec_lo"})
    void theExpansionIsLlvms(String gpu, String saved, String exec) {
        String region = """
                renamable SAVED = ENTER_STRICT_MODE -1, implicit-def $exec, implicit-def dead $scc, implicit $exec
                $vgpr1 = V_MOV_B32_e32 $vgpr0, implicit $exec
                EXEC = EXIT_STRICT_MODE killed renamable SAVED
                """.replace("SAVED", saved).replace("EXEC", exec);
        String mir = shader(region.replace("MODE", "WWM") + region.replace("MODE", "WQM") + "S_ENDPGM 0");
        assertThat(body(run(gpu, mir, EXPAND)))
                .isEqualTo(body(llc(gpu, "postrapseudos", mir)))
                .noneMatch(line -> line.contains("STRICT"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ARGUMENTS SI_INIT_EXEC 5, implicit-def $exec\n",
                "SI_INIT_EXEC 5, implicit-def $exec\n ARGUMENTS",
                "$exec_lo = S_MOV_B32 5\n ARGUMENTS",
                "ARGUMENTS %n:sreg_32 = COPY $sgpr4\n SI_INIT_EXEC_FROM_INPUT %n, 0, implicit-def $exec\n",
                "ARGUMENTS bb.1:\n SI_INIT_EXEC 5, implicit-def $exec\n"
            })
    void theLiveMaskIsSavedAfterExecIsSetAndBeforeItIsWidened(String start) {
        MirTests.assertChecks(
                run("gfx1030", shader(start.replace("ARGUMENTS", ARGUMENTS) + STORE_OF_QUAD_SUM), WQM), """
                CHECK: $exec_lo = {{S_MOV_B32 5|S_CMOV_B32}}
                CHECK-NEXT: [[LIVE:%[0-9]+]]:sreg_32 = COPY $exec_lo
                CHECK: S_WQM_B32
                CHECK: V_ADD_U32
                CHECK: $exec_lo = S_AND_B32 $exec_lo, [[LIVE]]
                CHECK-NEXT: BUFFER_STORE
                """);
    }

    @Test
    void aDemandGoesThroughAPhiWhichStaysVirtual() {
        MirTests.assertChecks(run("gfx900", shader(ARGUMENTS + """
                  %a:vgpr_32 = V_NOT_B32_e32 %x, implicit $exec
                bb.1:
                  %p:vgpr_32 = PHI %a, %bb.0
                  early-clobber %r:vgpr_32 = STRICT_WWM %p, implicit $exec
                  S_ENDPGM 0, implicit %r
                """), WQM, ALLOCATE), """
                CHECK: ENTER_STRICT_WWM
                CHECK: %a:vgpr_32 = V_NOT_B32_e32 $vgpr1
                CHECK-NEXT: EXIT_STRICT_WWM
                CHECK: %p:vgpr_32 = PHI %a
                """);
    }

    @Test
    void aDemandReachesOnlyTheWritesOfThePartThatIsRead() {
        MirTests.assertChecks(run("gfx900", shader("""
                undef %pair.sub0:vreg_64 = V_MOV_B32_e32 1, implicit $exec
                %pair.sub1:vreg_64 = V_MOV_B32_e32 2, implicit $exec
                early-clobber %r:vgpr_32 = STRICT_WWM %pair.sub0, implicit $exec
                """), WQM), """
                CHECK: ENTER_STRICT_WWM
                CHECK-NEXT: V_MOV_B32_e32 1
                CHECK-NEXT: EXIT_STRICT_WWM
                CHECK-NEXT: V_MOV_B32_e32 2
                """);
    }

    @Test
    void aLiveSccSurvivesASwitch() {
        MirTests.assertChecks(run("gfx900", shader("""
                S_CMP_EQ_U32 $sgpr4, 0, implicit-def $scc
                %before:vgpr_32 = V_MOV_B32_e32 1, implicit $exec
                %inside:vgpr_32 = V_MOV_B32_e32 2, implicit $exec
                early-clobber %r:vgpr_32 = STRICT_WWM %inside, implicit $exec
                %chosen:sreg_32 = S_CSELECT_B32 1, 2, implicit $scc
                """), WQM), """
                CHECK: [[SCC:%[0-9]+]]:sreg_32_xm0 = COPY $scc
                CHECK-NEXT: ENTER_STRICT_WWM
                CHECK-NEXT: $scc = COPY [[SCC]]
                """);
    }

    @ParameterizedTest
    @CsvSource({"4,NGT", "20,NGT", "7,U", "8,O"})
    void aKillEndsTheLanesThatFailItsComparison(int code, String dying) {
        String kill = "SI_KILL_F32_COND_IMM_PSEUDO %x, 0, " + code + ", implicit-def $vcc, implicit $exec\n";
        String lowered = run("gfx900", shader(ARGUMENTS + kill + "S_ENDPGM 0"), WQM);
        MirTests.assertChecks(llc("gfx900", "none", lowered), """
                CHECK: V_CMP_%s_F32_e32 0, %%x
                CHECK-NEXT: S_ANDN2_B64
                CHECK-NEXT: SI_EARLY_TERMINATE_SCC0
                CHECK-NEXT: $exec = S_ANDN2_B64_term $exec, $vcc
                CHECK: bb.1:
                """.formatted(dying));
    }

    @Test
    void strictValuesShareARegisterOnlyIfTheyAreNotLiveTogether() {
        MirTests.assertChecks(run("gfx900", shader(ARGUMENTS + """
                %saved:sreg_64 = ENTER_STRICT_WWM -1, implicit-def $exec, implicit-def $scc, implicit $exec
                %a:vgpr_32 = V_MOV_B32_e32 1, implicit $exec
                %b:vgpr_32 = V_MOV_B32_e32 2, implicit $exec
                %c:vgpr_32 = V_ADD_U32_e32 %a, %b, implicit $exec
                $exec = EXIT_STRICT_WWM %saved
                S_ENDPGM 0, implicit %c
                """), ALLOCATE), """
                CHECK: wwmReservedRegs:
                CHECK-NEXT: '$vgpr1'
                CHECK-NEXT: '$vgpr2'
                CHECK: $vgpr1 = V_ADD_U32_e32 $vgpr1, $vgpr2
                """);
    }

    @Test
    void tiedAndAssembledStrictValuesAreWrittenInPlace() {
        String allocated = run("gfx900", shader(ARGUMENTS + """
                %old:vgpr_32 = V_MOV_B32_e32 0, implicit $exec
                %moved:vgpr_32 = V_MOV_B32_dpp %old, %x, 1, 15, 15, 0, implicit $exec
                %pair:vreg_64 = REG_SEQUENCE %moved, %subreg.sub0, %old, %subreg.sub1
                early-clobber %r:vreg_64 = STRICT_WWM %pair, implicit $exec
                S_ENDPGM 0, implicit %r
                """), WQM, ALLOCATE);
        MirTests.assertChecks(llc("gfx900", "none", allocated), """
                CHECK: [[OLD:[$]vgpr[0-9]+]] = V_MOV_B32_e32 0
                CHECK-NEXT: [[MOVED:[$]vgpr[0-9]+]] = COPY [[OLD]]
                CHECK-NEXT: [[MOVED]] = V_MOV_B32_dpp [[MOVED]],
                CHECK-NEXT: = COPY [[MOVED]]
                CHECK-NEXT: = COPY [[OLD]]
                CHECK-NEXT: EXIT_STRICT_WWM
                """);
    }

    @Test
    void tooManyStrictValuesAreALocatedError() {
        StringBuilder body = new StringBuilder(
                "$vcc = ENTER_STRICT_WWM -1, implicit-def $exec, implicit-def $scc, implicit $exec\n");
        StringBuilder end = new StringBuilder("S_ENDPGM 0");
        for (int value = 0; value <= 256; value++) {
            body.append("%v" + value + ":vgpr_32 = V_MOV_B32_e32 0, implicit $exec\n");
            end.append(", implicit %v" + value);
        }
        assertThat(Gisel.forGpu("gfx900")
                        .withPasses(ALLOCATE)
                        .run(shader(body.append(end).toString()))
                        .getLeft()
                        .getOnly()
                        .render())
                .contains("no unused VGPR is left for %v256");
    }

    @Test
    void explainGivesEachModeWithItsChainOfUses() {
        List<String> command =
                List.of(Project.launcher().toString(), "explain", "-mcpu=gfx900", "-run-pass=" + WQM, "-");
        assertThat(Outcome.of(command, Project.root(), shader(ARGUMENTS + STORE_OF_QUAD_SUM))
                        .orThrow()
                        .stdout())
                .contains(
                        "runs in whole quad mode: it feeds V_ADD_U32_e32 on line 12, which feeds WQM on line 13",
                        "runs in exact mode: helper lanes must not do it");
    }
}
