package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Leeway;
import dev.gisel.semantics.internal.value.Value;

/** Picks a result wherever a function leaves a choice: by a fast-math flag, or by an operation that may be approximate. */
public interface Rounding {
    Value pick(Instr instr, int lane, Leeway leeway);

    /** Hears of each value that a function puts in a register, and so learns which results it has picked. */
    interface Witness {
        /** The lanes are a mask. */
        void saw(Value value, long lanes);
    }
}
