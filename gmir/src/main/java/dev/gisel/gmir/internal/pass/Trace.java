package dev.gisel.gmir.internal.pass;

import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import java.util.List;

/** Hears why a pass does what it does. What it did, a trace learns by listening to the function. */
public interface Trace {
    Trace OFF = new Trace() {
        @Override
        public boolean isOn() {
            return false;
        }

        @Override
        public void step(NamedRule rule, Instr subject) {}

        @Override
        public void note(Instr subject, String reason) {}
    };

    /** Whether anyone listens. A pass asks before it builds the text of a note. */
    boolean isOn();

    /** The rule is about to work on the instruction; all changes until the next step are its work. */
    void step(NamedRule rule, Instr subject);

    /**
     * The rule of the current step matched just these instructions beside its subject. Where a rule does not tell, as
     * one in Java cannot, a trace learns it from the values that the step's result reads.
     */
    default void matched(List<Instr> others) {}

    /** Adds a reason to the current step, such as why a register got its bank. */
    void note(Instr subject, String reason);

    /** The next step is being chosen, so the corrections until then belong to it. */
    default void choosing() {}

    /** No step was chosen for the instruction, so the corrections since {@link #choosing} are why it stays. */
    default void left(Instr subject) {}

    /** The current step differs from LLVM's on purpose. */
    default void corrected(Correction correction) {}
}
