package dev.gisel.gmir.internal.pass;

import dev.gisel.gmir.internal.ir.MachineFunction;

/** A change to one function at a time. One instance serves all threads, so it keeps no state of a run. */
public interface Pass {
    /**
     * Runs on a verified function on which no pass has failed.
     *
     * @throws PassFailure if the function holds something that the pass cannot handle
     */
    void run(MachineFunction function, PassContext context);
}
