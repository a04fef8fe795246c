package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Target;
import java.util.stream.Stream;

/** What the reducer needs to know of a target. */
public interface ReductionTarget extends Target.Part {
    /** Whether the instruction turns lanes off or on, or keeps the masks for that. Such instructions stay or go together. */
    boolean steersLanes(Instr instr);

    /** Returns the physical registers of this many dwords in which a value may come or go, the plainest first. */
    Stream<Reg> ports(boolean isUniform, int dwords);
}
