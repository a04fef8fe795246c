package dev.gisel.regbank.internal.amdgpu.mapping;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One line of the table of mappings.
 *
 * @param condition when the row applies, or null for whenever it is reached
 * @param decisive what explains the choice of this row: its own condition, or else that of the row before
 */
record BankRow(
        String name,
        @Nullable BankCondition condition,
        @Nullable BankCondition decisive,
        Placements shape,
        @Nullable Consumer<Instr> lowering)
        implements NamedRule {

    /** Returns where the row wants its first register, which tells the unit. */
    Placement result() {
        return shape.first();
    }

    boolean appliesTo(Instr instr) {
        return condition == null || condition.holds(instr);
    }
}
