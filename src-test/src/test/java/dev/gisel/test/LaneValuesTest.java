package dev.gisel.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each lane gets its own value where scalars meet divergent control flow, and where scalar booleans look like masks. */
class LaneValuesTest {
    private static final String WITH_LOWERING =
            "legalizer,amdgpu-global-isel-divergence-lowering,regbankselect,instruction-select";
    private static final String WITHOUT_LOWERING = "legalizer,regbankselect,instruction-select";

    /** The lane whose {@code $vgpr0} is N leaves in round N, in which {@code %first} is N too. */
    private static final String LOOP = """
            name: f
            tracksRegLiveness: true
            body: |
              bb.0:
                liveins: $vgpr0, $sgpr0, $sgpr1
                %x:_(s32) = COPY $vgpr0
                %s:_(s32) = COPY $sgpr0
                %t:_(s32) = COPY $sgpr1
                %zero:_(s32) = G_CONSTANT i32 0
                %two:_(s32) = G_CONSTANT i32 2
              bb.1:
                successors: %bb.2, %bb.1
                %before:_(s32) = G_PHI %zero, %bb.0, %left, %bb.1
                %swapped:_(s32) = G_PHI %s, %bb.0, %t, %bb.1
                %first:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %x
                %done:_(s1) = G_ICMP intpred(eq), %first, %x
                INSIDE
                %left:sreg_32_xm0_xexec(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.if.break), %done, %before
                SI_LOOP %left, %bb.1, implicit-def $exec, implicit-def $scc, implicit $exec
                G_BR %bb.2
              bb.2:
                PHI
                G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %left
                AFTER
                $vgpr0 = COPY %r
            """;

    private static final String JOIN = """
            name: f
            tracksRegLiveness: true
            body: |
              bb.0:
                successors: %bb.1, %bb.2
                liveins: $vgpr0, $sgpr0, $sgpr1
                %x:_(s32) = COPY $vgpr0
                %s:_(s32) = COPY $sgpr0
                %t:_(s32) = COPY $sgpr1
                %two:_(s32) = G_CONSTANT i32 2
                %skipped:_(s1) = G_ICMP intpred(eq), %x, %two
                %c:sreg_32_xm0_xexec(s1) = G_ICMP intpred(ne), %x, %two
                %saved:sreg_32_xm0_xexec(s32) = SI_IF %c, %bb.2, implicit-def $exec, implicit-def $scc, implicit $exec
                G_BR %bb.1
              bb.1:
                INSIDE
              bb.2:
                PHI
                G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %saved
                AFTER
                $vgpr0 = COPY %r
            """;

    private static String lines(String instrs) {
        return instrs.replace("; ", "\n    ");
    }

    private static String filled(String frame, String inside, String phi, String after) {
        return frame.replace("INSIDE", lines(inside))
                .replace("  PHI\n", "  " + phi + "\n")
                .replace("AFTER", lines(after));
    }

    private static String run(String flags, String mir) {
        return Cli.output("run " + flags + " --print vgpr0", mir)
                .replace(" -", "")
                .strip();
    }

    private static void assertLanes(String mir, String values) {
        String flags =
                "-mcpu=gfx1030 --set exec=7 vgpr0=1,2,3 sgpr0=0x50 sgpr1=0x60 global[0:16]=0x0d0000000c0000000b0000000a";
        assertThat(run(flags, mir)).isEqualTo("vgpr0 = " + values);
        for (String passes : List.of(WITH_LOWERING, WITHOUT_LOWERING)) {
            String selected = Cli.output("llc -mcpu=gfx1030 -verify-machineinstrs -run-pass=" + passes, mir);
            assertThat(run(flags, selected)).as(passes).isEqualTo("vgpr0 = " + values);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''  | '' | %r:_(s32) = G_ADD %first, %first | 0x2 0x4 0x6
            ''  | %r:_(s32) = G_PHI %first, %bb.1 | '' | 0x1 0x2 0x3
            ''  | %r:_(s32) = G_PHI %swapped, %bb.1 | '' | 0x50 0x60 0x60
            %b:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.ballot), %done | '' | %r:_(s32) = COPY %b | 0x1 0x2 0x4
            %f:_(s32) = G_UBFX %first, %zero(s32), %two | '' | %r:_(s32) = G_MUL %f, %f | 0x1 0x4 0x9
            %w:_(s64) = G_MERGE_VALUES %s, %first | '' | %l:_(s32), %r:_(s32) = G_UNMERGE_VALUES %w | 0x1 0x2 0x3
            %c:_(s1) = G_ICMP intpred(eq), %first, %two | '' | %r:_(s32) = G_ZEXT %c | 0x0 0x1 0x0
            %c:_(s1) = G_ICMP intpred(eq), %x, %two | '' | %r:_(s32) = G_ZEXT %c | 0x0 0x1 0x0
            %c:_(s1) = G_ICMP intpred(eq), %first, %two | %p:_(s1) = G_PHI %c, %bb.1 | %r:_(s32) = G_ZEXT %p | 0x0 0x1 0x0
            %n:_(s32) = G_FNEG %first; %u:_(s32) = G_SELECT %done, %n, %x | '' | %r:_(s32) = G_FABS %u | 0x1 0x2 0x3
            %o:_(s32) = G_SHL %first, %two; %w:_(s64) = G_ZEXT %o; %p:_(p1) = G_INTTOPTR %w | '' | %r:_(s32) = G_LOAD %p :: (load (s32), addrspace 1) | 0xb 0xc 0xd
            %o:_(s32) = G_SHL %first, %two; %w:_(s64) = G_ZEXT %o; %p:_(p1) = G_INTTOPTR %w; %h:_(s32) = G_LSHR %x, %two; %i:_(s64) = G_ZEXT %h; %q:_(p1) = G_PTR_ADD %p, %i | '' | %r:_(s32) = G_LOAD %q :: (load (s32), addrspace 1) | 0xb 0xc 0xd
            """)
    void aLaneLeavesALoopWithItsOwnRoundsValue(String inside, String phi, String after, String values) {
        assertLanes(filled(LOOP, inside, phi, after), values);
    }

    @Test
    void aValueThatNoRoundChangesStaysScalar() {
        String mir = filled(LOOP, "%sum:_(s32) = G_ADD %s, %t", "", "%r:_(s32) = G_MUL %sum, %sum");
        for (String passes : List.of(WITH_LOWERING, WITHOUT_LOWERING)) {
            assertThat(Cli.output("llc -mcpu=gfx1030 -run-pass=" + passes, mir)).contains("S_MUL_I32");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %f:_(s32) = G_UBFX %t, %two(s32), %two; %g:_(s32) = G_UBFX %t, %two(s32), %f | %r:_(s32) = G_PHI %s, %bb.0, %g, %bb.1 | '' | 0x0 0x50 0x0
            %d:_(s1) = G_ICMP intpred(ugt), %x, %two | %p:_(s1) = G_PHI %skipped, %bb.0, %d, %bb.1 | %r:_(s32) = G_ZEXT %p | 0x0 0x1 0x1
            %d:_(s1) = G_ICMP intpred(eq), %s, %t | %p:_(s1) = G_PHI %skipped, %bb.0, %d, %bb.1 | %r:_(s32) = G_ZEXT %p | 0x0 0x1 0x0
            """)
    void lanesBringTheirOwnValuesToAJoin(String inside, String phi, String after, String values) {
        assertLanes(filled(JOIN, inside, phi, after), values);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%y:sgpr(s1) = G_FREEZE %bit; %r:sgpr(s32) = G_SEXT %y",
                "%y:sgpr(s1) = COPY %bit; %z:sgpr(s1) = G_FREEZE %y; %r:sgpr(s32) = G_SEXT %z",
                "%y:sgpr(s1) = G_FREEZE %bit; %m:vcc(s1) = COPY %y; %e:sgpr(s32) = G_SEXT %y; %v:vgpr(s32) = COPY %e; %r:vgpr(s32) = G_SELECT %m, %v, %x",
                "%y:sgpr(s1) = COPY %bit; %v:vgpr(s1) = COPY %y; %e:sgpr(s32) = G_SEXT %y; %w:vgpr(s32) = G_SEXT %v; %r:vgpr(s32) = G_AND %w, %e",
                "%m:vcc(s1) = G_TRUNC %s; %v:vgpr(s32) = G_CONSTANT i32 -1; %r:vgpr(s32) = G_SELECT %m, %v, %x",
                "%m:vcc(s1) = COPY %p; %e:sgpr(s32) = G_SEXT %p; %v:vgpr(s32) = COPY %e; %r:vgpr(s32) = G_SELECT %m, %v, %x"
            })
    void aScalarBooleanHoldsWithLaneZeroOff(String instrs) {
        String mir = """
                name: f
                legalized: true
                regBankSelected: true
                body: |
                  bb.0:
                    %s:sgpr(s32) = COPY $sgpr0
                    %x:vgpr(s32) = COPY $vgpr1
                    %bit:sgpr(s1) = G_TRUNC %s
                  bb.1:
                    %p:sgpr(s1) = G_PHI %bit, %bb.0
                    INSTRS
                    $vgpr0 = COPY %r
                """.replace("INSTRS", lines(instrs));
        for (String gpu : List.of("gfx1030", "gfx900")) {
            String selected = Cli.output("llc -run-pass=instruction-select -mcpu=" + gpu, mir);
            assertThat(run("-mcpu=" + gpu + " --set exec=6 sgpr0=1", selected))
                    .as(gpu)
                    .isEqualTo("vgpr0 = 0xffffffff");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reports/loop-exit-readfirstlane   | gfx1030 | exec=7 vgpr0=1,2,3               | 0x2 0x4 0x6
            reports/ballot-s32-wave64         | gfx900  | exec=0x100000006 vgpr0=0         | 0x6
            reports/bitop3-same-operand       | gfx950  | vgpr0=0xf0 vgpr1=0xcc vgpr2=0xaa | 0xc8
            corrections/ballot-inactive-lanes | gfx900  | exec=6 vgpr0=1 vgpr1=2           | 0x6
            """)
    void anExampleRunsToItsValue(String name, String gpu, String inputs, String values) {
        String passes = name.startsWith("reports") ? WITH_LOWERING : "instruction-select";
        String selected =
                Cli.output("llc -mcpu=" + gpu + " -run-pass=" + passes, Cli.text("examples/" + name + ".mir"));
        assertThat(run("-mcpu=" + gpu + " --set " + inputs, selected)).isEqualTo("vgpr0 = " + values);
    }

    @ParameterizedTest
    @CsvSource({"sgpr16, S_LSHL_B32 %p", "vgpr0, V_READFIRSTLANE_B32 %p"})
    void theStackIsRestoredFromEitherBank(String pointer, String selected) {
        String mir = "name: f\nbody: |\n  bb.0:\n    %p:_(p5) = COPY $" + pointer + "\n    G_STACKRESTORE %p\n";
        assertThat(Cli.output("llc -mcpu=gfx900", mir)).containsSubsequence(selected, "$sgpr32 = COPY");
    }
}
