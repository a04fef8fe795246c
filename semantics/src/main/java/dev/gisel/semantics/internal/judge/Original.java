package dev.gisel.semantics.internal.judge;

import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.validate.Reference;
import dev.gisel.semantics.internal.validate.Verdict;
import java.util.concurrent.CancellationException;

/** A function as it was read, to which its compiled forms are held. */
final class Original {
    /** Of the inputs, a form that is only a stage on the way gets one in so many. */
    private static final int GLANCE = 4;

    private final Reference full;
    private final Reference brief;

    Original(MachineFunction function, int inputs, long seed) {
        full = new Reference(function, inputs, seed);
        brief = new Reference(function, Math.max(1, inputs / GLANCE), seed);
    }

    Reference reference() {
        return full;
    }

    /** Tries the first few of the inputs. */
    boolean differsAtAGlance(MachineFunction form) {
        return check(brief, form, false) instanceof Verdict.Differs;
    }

    boolean differs(MachineFunction form) {
        return check(form, false) instanceof Verdict.Differs;
    }

    Verdict check(MachineFunction form, boolean shrinks) {
        return check(full, form, shrinks);
    }

    private static Verdict check(Reference reference, MachineFunction form, boolean shrinks) {
        try {
            return reference.check(form, shrinks);
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            // One function must not end a search through a million.
            return new Verdict.Unknown("the interpreter failed: " + Finding.generalized(e.toString()));
        }
    }

    static Outcome outcomeOf(Verdict noDifference) {
        return noDifference instanceof Verdict.Unknown unknown
                ? new Outcome.Undecided(unknown.reason())
                : new Outcome.Agrees();
    }
}
