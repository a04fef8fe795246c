package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import java.util.Optional;

/** A rewrite that a tree cannot say. Planning changes nothing; the plan does all the work, and erases what it replaces. */
public interface Planner {
    Optional<Plan> plan(Instr instr, Bindings in);

    /** The builder stands before the instruction. A plan calls {@link Instr#changed()} on what it changes in place. */
    interface Plan {
        void apply(Builder b);
    }
}
