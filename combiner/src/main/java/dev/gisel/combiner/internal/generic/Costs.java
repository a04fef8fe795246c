package dev.gisel.combiner.internal.generic;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;

/** What the generic combines ask of a target before they think a change worth making. */
public interface Costs extends Target.Part {
    boolean isFreeTruncation(LLT from, LLT to);

    boolean isFreeZeroExtension(LLT from, LLT to);

    /** Returns the type that the target likes for the amount of a shift of a type. */
    LLT amountType(Subtarget subtarget, LLT shifted);

    /** Whether the high half of a signed product is cheaper than a division. */
    boolean hasCheapHighProduct(LLT type);

    /** Whether an access of a type has room for a constant offset. */
    boolean foldsOffset(Subtarget subtarget, int addressSpace, LLT type, long offset);

    boolean isFastAccess(Subtarget subtarget, MemOperand access);

    static Costs of(Subtarget subtarget) {
        return subtarget.table(Costs.class, unused -> subtarget.target().part(Costs.class));
    }
}
