package dev.gisel.regbank.internal;

import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.pass.NamedRule;
import org.jspecify.annotations.Nullable;

/** One way to give banks to the operands of one instruction. */
public interface Mapping {
    NamedRule rule();

    /** Returns the bank that the operand at this index must have, or null to leave it alone. */
    @Nullable
    Bank bankAt(int index);

    /** Whether the operand at this index must be scalar, and all lanes are promised to agree on it. */
    boolean readsFirstLane(int index);

    /** Returns why the instruction is mapped this way. Asked only for a trace, and before anything changes. */
    String reason();

    /** Rewrites the instruction, whose operands are now on their banks, into what those banks can compute. */
    void lower();
}
