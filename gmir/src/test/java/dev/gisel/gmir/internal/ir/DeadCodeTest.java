package dev.gisel.gmir.internal.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.internal.text.Mir;
import org.junit.jupiter.api.Test;

class DeadCodeTest {
    @Test
    void inlineAssemblyOutlivesItsReaders() {
        MachineFunction function = Mir.block("""
                INLINEASM &"v_mov_b32 $0, 0", 0, 1245194, def %0:vgpr_32
                %1:_(s32) = COPY %0
                %2:_(s32) = G_ADD %1, %1
                """);
        DeadCode.eraseWithFeeders(function.entry().instrs().get(2));
        assertThat(Mir.instructions(function)).singleElement().asString().startsWith("INLINEASM");
    }
}
