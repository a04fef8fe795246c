package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Instr;
import java.util.function.Consumer;

/** What an instruction does to a wave. */
public interface Meaning {
    /** For hints, which change nothing whatever their operands are. */
    Meaning NO_EFFECT = (wave, instr) ->
            instr.operands().stream().filter(operand -> !operand.isDef()).forEach(wave::accept);

    void run(Wave wave, Instr instr);

    /** Returns the meaning that does the same in each running lane, or once if all its results are scalar. */
    static Meaning inEachLane(Consumer<Lane> action) {
        return (wave, instr) -> Lane.runEach(wave, instr, action);
    }
}
