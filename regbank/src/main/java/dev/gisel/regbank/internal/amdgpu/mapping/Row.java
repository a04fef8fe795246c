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
record Row(
        String name,
        @Nullable Condition condition,
        @Nullable Condition decisive,
        Shape shape,
        @Nullable Consumer<Instr> lowering)
        implements NamedRule {

    boolean appliesTo(Instr instr) {
        return condition == null || condition.holds(instr);
    }
}
