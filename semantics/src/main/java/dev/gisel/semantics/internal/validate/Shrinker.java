package dev.gisel.semantics.internal.validate;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.wave.Inputs;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Makes inputs as small as it can while they still show a difference: one lane, no seed, few bits set. */
final class Shrinker {
    private final Reg exec;
    private final Predicate<Inputs> stillDiffers;
    private final Predicate<Reg> isArgument;
    private Inputs best = new Inputs();

    Shrinker(Reg exec, Predicate<Reg> isArgument, Predicate<Inputs> stillDiffers) {
        this.exec = exec;
        this.isArgument = isArgument;
        this.stillDiffers = stillDiffers;
    }

    Inputs shrink(Inputs inputs, int lane, boolean fully) {
        best = inputs;
        attempt(smaller -> smaller.registers.put(exec, List.of(Bits.oneBit(exec.size(), lane))));
        if (!fully) {
            return best;
        }
        attempt(smaller -> smaller.registers.replaceAll((reg, values) -> List.of(values.get(lane % values.size()))));
        attempt(smaller -> smaller.registers.put(exec, List.of(Bits.oneBit(exec.size(), 0))));
        attempt(smaller -> smaller.nonresidentLanes = 0);
        for (Reg reg : inputs.registers.keySet()) {
            if (reg != exec && !attempt(smaller -> smaller.registers.put(reg, List.of(Bits.zero(reg.size()))))) {
                clearBits(reg);
            }
        }
        // What is not set is zero, but a zero that the original reads is worth showing.
        for (Reg reg : inputs.registers.keySet()) {
            if (reg != exec && !isArgument.test(reg)) {
                attempt(smaller -> smaller.registers.remove(reg));
            }
        }
        attempt(smaller -> smaller.seed = 0);
        attempt(smaller -> smaller.registers.remove(exec));
        return best;
    }

    private void clearBits(Reg reg) {
        for (int bit = reg.size() - 1; bit >= 0; bit--) {
            Bits one = Bits.oneBit(reg.size(), bit);
            List<Bits> values = best.registers.getOrDefault(reg, List.of());
            if (values.stream().anyMatch(value -> !value.and(one).isZero())) {
                attempt(smaller -> smaller.registers.put(
                        reg, values.stream().map(value -> value.and(one.not())).toList()));
            }
        }
    }

    private boolean attempt(Consumer<Inputs> change) {
        Inputs smaller = best.copy();
        change.accept(smaller);
        boolean differs = stillDiffers.test(smaller);
        best = differs ? smaller : best;
        return differs;
    }
}
