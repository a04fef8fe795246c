package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;

/** What a target knows of how its instructions treat the lanes of a wave. */
public interface TargetUniformity {
    enum Behaviour {
        /** The results differ between lanes only if an operand does. */
        FOLLOWS_OPERANDS,
        ALWAYS_UNIFORM,
        ALWAYS_DIVERGENT,
        /** Always divergent, but for LLVM it follows its operands. */
        DIVERGENT_BY_CORRECTION
    }

    Behaviour behaviour(Instr instr);

    /** Whether the register's bank or class has room for only one value for the whole wave. */
    boolean holdsOneValue(Reg reg);
}
