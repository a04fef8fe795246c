package dev.gisel.gmir.internal.pass;

import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrModule;

/** A change to one function at a time. One instance serves all threads, so it keeps no state of a run. */
public interface Pass {
    /**
     * Runs on a verified function on which no pass has failed.
     *
     * @throws PassFailure if the function holds something that the pass cannot handle
     */
    void run(MachineFunction function, PassContext context);

    /** Builds the tables that any run needs. A spare core does this at start-up, while earlier passes work. */
    default void preload(Subtarget subtarget) {}

    /** Returns the module with whatever the pass's output may refer to. It is printed before any function is read. */
    default IrModule prepare(IrModule module, Target target) {
        return module;
    }
}
