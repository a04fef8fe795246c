package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that a run depends on beside the function. What is not set is zero. */
public final class Inputs {
    /** Each physical register's value in each lane; one value stands for all lanes. */
    public final Map<Reg, List<Bits>> registers = new LinkedHashMap<>();

    /** Bytes of memory, by space and address. */
    public final Map<Memory.Place, Integer> bytes = new HashMap<>();

    /** Unless 0, picks the contents of all other memory, and the values of undefined bits. */
    public long seed;

    /** The lanes whose loads with TFE find their page not resident. */
    public long nonresidentLanes;

    public long stepLimit = 1_000_000;

    /** Whether a byte that another lane wrote reads as undefined, because the order of lanes is not fixed. */
    public boolean racesAreUndefined;

    /** Whether this is a pass's input, in which the pass may rely on all that LLVM IR leaves open, such as poison filling an element. */
    public boolean isOriginal;

    public Inputs copy() {
        Inputs copy = new Inputs();
        copy.registers.putAll(registers);
        copy.bytes.putAll(bytes);
        copy.seed = seed;
        copy.nonresidentLanes = nonresidentLanes;
        copy.stepLimit = stepLimit;
        copy.racesAreUndefined = racesAreUndefined;
        copy.isOriginal = isOriginal;
        return copy;
    }
}
