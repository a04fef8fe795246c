package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Value;
import org.jspecify.annotations.Nullable;

/** The other waves of a launch, as one wave meets them. */
public interface Workgroup {
    /** Returns a byte of shared memory, or null if no wave has stored it. */
    @Nullable
    Value load(Memory.Place place, boolean isAtomic);

    void store(Memory.Place place, Value value, boolean isAtomic);

    /** Returns once all waves of the workgroup have come to a barrier. */
    void await(Instr barrier);
}
