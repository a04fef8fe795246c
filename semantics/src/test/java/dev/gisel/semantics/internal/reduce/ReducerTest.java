package dev.gisel.semantics.internal.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.api.internal.FunctionsOf;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.semantics.internal.judge.Finding;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.judge.Judgement;
import dev.gisel.semantics.internal.judge.Outcome;
import dev.gisel.semantics.internal.validate.Reference;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The judge here finds fault with any valid function that matches a pattern, so what must be left is known. */
class ReducerTest {
    private static final Finding FINDING = new Finding(Finding.Kind.CRASH, List.of("legalizer"), "", "", "", null);

    private static final String LOOP_IN_A_BRANCH = """
            ---
            name: f
            tracksRegLiveness: true
            body: |
              bb.0:
                liveins: $vgpr0, $vgpr1
                %x:_(s32) = COPY $vgpr0
                %y:_(s32) = COPY $vgpr1
                %none:_(s64) = G_CONSTANT i64 0
                %c:_(s1) = G_ICMP intpred(ult), %x, %y
                %t:_(s1), %m:_(s64) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.if), %c
                G_BRCOND %t, %bb.1
                G_BR %bb.3
              bb.1:
                %i:_(s32) = G_PHI %x, %bb.0, %j, %bb.1
                %k:_(s64) = G_PHI %none, %bb.0, %l, %bb.1
                %j:_(s32) = nuw nsw G_MUL %i, %y
                %d:_(s1) = G_ICMP intpred(eq), %j, %y
                %l:_(s64) = G_INTRINSIC intrinsic(@llvm.amdgcn.if.break), %d, %k
                %e:_(s1) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.loop), %l
                G_BRCOND %e, %bb.2
                G_BR %bb.1
              bb.2:
                G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %l
              bb.3:
                %r:_(s32) = G_PHI %x, %bb.0, %j, %bb.2
                G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.end.cf), %m
                $vgpr0 = COPY %r
                SI_RETURN implicit $vgpr0
            ...
            """;

    private final Settings settings = new LlcArguments(List.of("-mcpu=gfx900", "--llvm=22")).settings();

    private Reducer.Reduced reduce(String mir, String wanted) {
        return reduce(mir, wanted, FINDING);
    }

    private Reducer.Reduced reduce(String mir, String wanted, Finding fault) {
        Judge judge = new Judge() {
            @Override
            public Judgement judge(String text) {
                return new Judgement(shows(text, fault) ? fault : new Outcome.Agrees(), Set.of());
            }

            @Override
            public boolean shows(String text, Finding finding) {
                assertThat(FunctionsOf.text(text, settings)).hasSize(1);
                return Pattern.compile(wanted, Pattern.DOTALL).matcher(text).find();
            }
        };
        return Reducer.reduce(judge, settings, mir, fault);
    }

    @Test
    void aCountedLoopDoesNotBecomeEndless() {
        String mir = """
                ---
                name: f
                body: |
                  bb.0:
                    %zero:_(s32) = G_CONSTANT i32 0
                    %one:_(s32) = G_CONSTANT i32 1
                    %three:_(s32) = G_CONSTANT i32 3
                  bb.1:
                    %i:_(s32) = G_PHI %zero, %bb.0, %next, %bb.1
                    %next:_(s32) = G_ADD %i, %one
                    %again:_(s1) = G_ICMP intpred(ult), %next, %three
                    G_BRCOND %again, %bb.1
                  bb.2:
                    $vgpr0 = COPY %i
                    SI_RETURN implicit $vgpr0
                ...
                """;
        Finding difference = new Finding(Finding.Kind.DIFFERENCE, List.of("legalizer"), "", "", "", null);

        String reduced =
                reduce(mir, "i32 3.*G_PHI.*G_ICMP.*G_BRCOND", difference).mir();

        assertThat(new Reference(FunctionsOf.text(reduced, settings).get("f"), 8, 1).passesALimit())
                .as(reduced)
                .isFalse();
    }

    @Test
    void branchesLoopsAndNeedlessFlagsGo() {
        Reducer.Reduced reduced = reduce(LOOP_IN_A_BRANCH, "nuw.*G_MUL");
        assertThat(reduced.mir()).contains("= nuw G_MUL").doesNotContain("bb.1", "amdgcn", "G_PHI");
        assertThat(reduced.instructions()).isLessThanOrEqualTo(5);
    }

    @Test
    void aDivergentLoopStaysWholeOrNotAtAll() {
        assertThat(reduce(LOOP_IN_A_BRANCH, "amdgcn\\.loop").mir())
                .contains("amdgcn.if.break", "G_CONSTANT i64 0", "G_BRCOND")
                .containsOnlyOnce("amdgcn.end.cf")
                .doesNotContain("amdgcn.if)", "G_MUL");
    }

    @Test
    void aUniformBranchGetsNoDivergentCondition() {
        String mir = """
                ---
                name: f
                body: |
                  bb.0:
                    %x:_(s32) = COPY $vgpr0
                    %u:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %x
                    %c:_(s1) = G_TRUNC %u
                    G_BRCOND %c, %bb.2
                  bb.1:
                    $vgpr0 = COPY %x
                  bb.2:
                    S_ENDPGM 0
                ...
                """;
        assertThat(reduce(mir, "COPY \\$vgpr.*G_TRUNC.*G_BRCOND").mir()).contains("COPY $sgpr");
    }

    @Test
    void typesBecomePlain() {
        String mir = """
                ---
                name: f
                body: |
                  bb.0:
                    %x:_(<3 x s32>) = COPY $vgpr4_vgpr5_vgpr6
                    %a:_(<3 x s17>) = G_TRUNC %x
                    %b:_(<3 x s17>) = G_SMAX %a, %a
                    %r:_(<3 x s32>) = G_ZEXT %b
                    $vgpr8_vgpr9_vgpr10 = COPY %r
                ...
                """;
        assertThat(reduce(mir, "COPY \\$.*G_SMAX.* = COPY %").mir())
                .contains("_(s32) = G_SMAX", "COPY $vgpr0\n", "$vgpr0 = COPY")
                .doesNotContain("s17", " x ");
    }

    @Test
    void theModuleKeepsOnlyWhatIsNeededAndAllThatThisNames() {
        String mir = """
                --- |
                  @unused = global i32 0
                  define amdgpu_ps void @f(ptr addrspace(1) %p) #0 {
                  entry:
                    call void @other()
                    ret void
                  }
                  define void @other() #1 {
                    ret void
                  }
                  attributes #0 = { nounwind "amdgpu-ieee"="false" "needed"="yes" }
                  attributes #1 = { nounwind }
                ...
                ---
                name: f
                alignment: 4
                body: |
                  bb.0.entry:
                    %p:_(p1) = COPY $vgpr0_vgpr1
                    %x:_(s32) = G_LOAD %p :: (volatile load (s32) from %ir.p, addrspace 1)
                    $vgpr0 = COPY %x
                ...
                """;
        assertThat(reduce(mir, "needed.*G_LOAD").mir())
                .contains("@f(ptr addrspace(1) %p) #0", "attributes #0 = { \"needed\"=\"yes\" }")
                .doesNotContain("other", "unused", "#1", "%ir", "alignment", "volatile");
    }
}
