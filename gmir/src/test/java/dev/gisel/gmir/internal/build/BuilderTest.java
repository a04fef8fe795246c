package dev.gisel.gmir.internal.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.ChangeListener;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.text.Mir;
import org.junit.jupiter.api.Test;

class BuilderTest {
    private final MachineFunction function = Mir.block("""
            %0:_(s32) = COPY $vgpr0
            S_NOP 0
            %1:_(s32) = G_ADD %0, %0
            """);
    private final Reg value = function.regs().get(0);

    private Builder beforeTheNop(boolean optimizing) {
        return new Builder(function, new ReuseTable(function, optimizing))
                .replacing(function.entry().instrs().get(1));
    }

    @Test
    void reusesALaterInstructionByMovingItUp() {
        assertThat(beforeTheNop(true).add(LLT.S32, value, value))
                .isSameAs(function.regs().get(1));
        assertThat(Mir.instructions(function)).endsWith("%1:_(s32) = G_ADD %0, %0", "S_NOP 0");
    }

    @Test
    void reusesOnlyConstantsWithoutOptimization() {
        Builder builder = beforeTheNop(false);
        assertThat(builder.add(LLT.S32, value, value))
                .isNotSameAs(function.regs().get(1));
        assertThat(builder.constant(LLT.S32, 1)).isSameAs(builder.constant(LLT.S32, 1));
    }

    @Test
    void foldsConstantsButNotADivisionByZero() {
        Builder builder = beforeTheNop(true);
        Reg seven = builder.constant(LLT.S8, 7);
        assertThat(Values.directConstant(builder.shl(LLT.S8, seven, seven))).isEqualTo(Bits.of(8, -128));
        assertThat(builder.emit(Generic.G_UDIV, LLT.S8, seven, builder.constant(LLT.S8, 0))
                        .def(Generic.G_UDIV))
                .isNotNull();
    }

    @Test
    void tellsListenersAndPassesOnTheSourceLine() {
        ChangeListener listener = mock(ChangeListener.class);
        function.addListener(listener);
        Instr made = beforeTheNop(true).undef(LLT.S32).def();
        made.erase();
        verify(listener).inserted(made);
        verify(listener).erasing(made);
        verifyNoMoreInteractions(listener);
        assertThat(made.origin().text()).contains("S_NOP");
    }
}
