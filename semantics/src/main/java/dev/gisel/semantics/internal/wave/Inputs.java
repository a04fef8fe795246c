package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a run depends on beside the function. What is not set is zero. */
public final class Inputs {

    /** Each physical register's value in each lane; one value stands for all lanes. */
    public final Map<Reg, List<Bits>> registers = new LinkedHashMap<>();

    /** Bytes of memory, by space and address. */
    public final Map<Memory.Place, Integer> bytes = new LinkedHashMap<>();

    /** Unless 0, picks the contents of all other memory, the values of undefined bits, and the errors of approximate instructions. */
    public long seed;

    /** The lanes whose loads with TFE find their page not resident. */
    public long nonresidentLanes;

    public long stepLimit = 1_000_000;

    /** Whether a byte that another lane wrote reads as undefined, because the order of lanes is not fixed. */
    public boolean racesAreUndefined;

    /** Whether this is a pass's input, in which the pass may rely on all that LLVM IR leaves open, such as poison filling an element. */
    public boolean isOriginal;

    /** Whether this is a pass's output, run to be compared with its input. */
    public boolean isPassOutput;

    /** Null for the usual result of each instruction. */
    public @Nullable Rounding rounding;

    public Rounding.@Nullable Witness witness;

    /** The launch that the wave belongs to, if any. What it puts in a register replaces what is set here. */
    public @Nullable Dispatch dispatch;

    /** The other waves, if they run too. */
    public @Nullable Workgroup workgroup;

    /** Whether calls, inline assembly and opaque instructions run, with arbitrary results. */
    public boolean callsAreOpaque;

    /** What a call may run, by name. */
    public Map<String, Interpreter> functions = Map.of();

    /** Sets a whole number of bytes. */
    public void put(Memory.Place place, Bits value) {
        for (int index = 0; index < value.width() / 8; index++) {
            bytes.put(place.plus(index), (int) value.extract(8 * index, 8).asUnsigned());
        }
    }

    /** Null except in a proof. */
    public @Nullable Openings openings;

    /** Returns a copy of just what the flags of {@code gisel run} spell. */
    public Inputs asFlagsGive() {
        Inputs copy = new Inputs();
        copy.registers.putAll(registers);
        copy.bytes.putAll(bytes);
        copy.seed = seed;
        copy.dispatch = dispatch;
        copy.callsAreOpaque = callsAreOpaque;
        copy.nonresidentLanes = nonresidentLanes;
        return copy;
    }

    public Inputs copy() {
        Inputs copy = asFlagsGive();
        copy.stepLimit = stepLimit;
        copy.racesAreUndefined = racesAreUndefined;
        copy.isOriginal = isOriginal;
        copy.isPassOutput = isPassOutput;
        copy.rounding = rounding;
        copy.functions = functions;
        return copy;
    }
}
