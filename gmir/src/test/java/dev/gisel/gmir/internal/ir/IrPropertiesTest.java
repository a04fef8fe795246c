package dev.gisel.gmir.internal.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.text.Mir;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class IrPropertiesTest {
    @Property(seed = "1", tries = 2000)
    void floatsRoundAsJavasDo(@ForAll long bits, @ForAll byte exponent) {
        double value = Math.scalb((double) bits, 2 * exponent - 40);
        assertThat(FloatValue.of(FloatFormat.FLOAT, value).value()).isEqualTo((float) value);
    }

    @Test
    void everyHalfSurvivesWidening() {
        for (int bits = 0; bits < 1 << 16; bits++) {
            FloatValue half = new FloatValue(FloatFormat.HALF, bits);
            assertThat(FloatValue.ofDoubleBits(FloatFormat.HALF, half.doubleBits()))
                    .isEqualTo(half);
        }
    }

    @Property(seed = "2", tries = 200)
    void comparisonsInvertAndSwap(@ForAll byte left, @ForAll byte right, @ForAll Comparison comparison) {
        assertThat(comparison.inverse().inverse())
                .isEqualTo(comparison.swapped().swapped());
        if (!comparison.isFloat()) {
            boolean holds = comparison.holds(Bits.of(8, left), Bits.of(8, right));
            assertThat(comparison.inverse().holds(Bits.of(8, left), Bits.of(8, right)))
                    .isNotEqualTo(holds);
            assertThat(comparison.swapped().holds(Bits.of(8, right), Bits.of(8, left)))
                    .isEqualTo(holds);
        }
    }

    @Test
    void theEndOfThePhisFollowsEveryChange() {
        MachineFunction function = Mir.block("S_NOP 0");
        Block block = function.entry();
        Random random = new Random(4);
        for (int step = 0; step < 5000; step++) {
            List<Instr> instrs = block.instrs();
            Instr some = instrs.get(random.nextInt(instrs.size()));
            Opcode opcode = random.nextInt(5) == 0 ? Generic.COPY : Generic.PHI;
            switch (random.nextInt(4)) {
                case 0 -> some.setOpcode(opcode);
                case 1 -> block.move(some, instrs.get(random.nextInt(instrs.size())));
                default -> {
                    if (instrs.size() > random.nextInt(1, 20)) {
                        some.erase();
                    } else {
                        block.insert(function.newInstr(opcode, some.origin()), some);
                    }
                }
            }

            assertThat(block.firstNonPhi())
                    .isSameAs(block.instrs().stream()
                            .filter(instr -> !instr.isPhi())
                            .findFirst()
                            .orElse(null));
        }
    }

    @Test
    void orderAndUsesFollowManyInsertionsAtOnePlace() {
        MachineFunction function = Mir.block("%0:_(s32) = COPY $vgpr0\n$vgpr0 = COPY %0");
        Reg value = function.regs().get(0);
        Random random = new Random(3);
        Instr at = function.entry().last();
        for (int step = 0; step < 5000; step++) {
            Instr made = Builder.at(at).copy(LLT.S32, value).def();
            if (random.nextInt(4) == 0) {
                made.erase();
            } else if (random.nextBoolean()) {
                at = made;
            }
        }
        List<Instr> instrs = function.entry().instrs();
        assertThat(value.uses()).hasSize(instrs.size() - 1);
        for (int index = 1; index < instrs.size(); index++) {
            assertThat(instrs.get(index - 1).isBefore(instrs.get(index))).isTrue();
        }
    }
}
