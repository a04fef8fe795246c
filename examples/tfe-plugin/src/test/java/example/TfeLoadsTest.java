package example;

import static dev.gisel.checks.MirTests.assertChecks;
import static dev.gisel.checks.MirTests.assertRuleFires;

import dev.gisel.api.Gisel;
import org.junit.jupiter.api.Test;

class TfeLoadsTest {
    private static final String LOAD = """
            ---
            name: load
            body: |
              bb.0:
                %resource:_(<4 x s32>) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
                %index:_(s32) = COPY $vgpr0
                %zero:_(s32) = G_CONSTANT i32 0
                %value:_(s32), %status:_(s32) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.struct.buffer.load.format), %resource, %index, %zero, %zero, 0 :: (load (s32), addrspace 8)
                $vgpr0 = COPY %value
                $vgpr1 = COPY %status
            ...
            """;

    private final Gisel gisel = Gisel.forGpu("gfx1030").withPlugin(new TfeLoads()).verifying();

    @Test
    void aFailedLoadGivesZero() {
        assertChecks(assertRuleFires("tfe-zero-on-failure", gisel.withPasses("legalizer"), LOAD), """
                CHECK: [[LOADED:%[0-9]+]]:_(<2 x s32>) = G_AMDGPU_BUFFER_LOAD_FORMAT_TFE %resource
                CHECK: [[DATA:%[0-9]+]]:_(s32), {{.*}} = G_UNMERGE_VALUES [[LOADED]]
                CHECK: [[FINE:%[0-9]+]]:_(s1) = G_ICMP intpred(eq), %status
                CHECK: %value:_(s32) = G_SELECT [[FINE]](s1), [[DATA]]
                """);
    }

    @Test
    void theResultCanBeSelected() {
        assertChecks(assertRuleFires("tfe-zero-on-failure", gisel, LOAD), """
                CHECK: BUFFER_LOAD_FORMAT_X_TFE
                CHECK: V_CNDMASK_B32
                """);
    }
}
