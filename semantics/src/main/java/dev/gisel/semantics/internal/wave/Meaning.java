package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Instr;
import java.util.function.Consumer;

/** What an instruction does to a wave. */
public interface Meaning {
    void run(Wave wave, Instr instr);

    /** Returns the meaning that does the same in each running lane, or once if all its results are scalar. */
    static Meaning inEachLane(Consumer<Lane> action) {
        return (wave, instr) -> Lane.runEach(wave, instr, action);
    }
}
