package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.semantics.internal.value.Floats;
import dev.gisel.semantics.internal.value.Value;

/** What a proof leaves open about a run in one lane, which a function and its inputs would otherwise settle. */
public interface Openings {
    /** Tells in one bit whether an instruction has a flag. */
    Value flag(Instr instr, int flag);

    Floats floats();

    Value load(Instr instr, Memory.Space space, Value address, int bytes);

    void store(Instr instr, Memory.Space space, Value address, Value value);

    /** Hears that an instruction has run. */
    void finish(Wave wave, Instr instr);
}
