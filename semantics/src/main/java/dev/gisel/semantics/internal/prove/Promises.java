package dev.gisel.semantics.internal.prove;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.semantics.internal.generic.FastMath;
import dev.gisel.semantics.internal.wave.WaveModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which flags an instruction may have, and which of them the solver is told of. */
final class Promises {
    /** These let a pass change a float's value, in ways that LangRef does not spell out. */
    static final int LOOSE = Flags.ARCP | Flags.CONTRACT | Flags.AFN | Flags.REASSOC;

    /** Only patterns are tried with these. */
    private static final int OF_OBJECTS = Flags.NUSW | Flags.INBOUNDS;

    private static final Map<Opcode, Integer> OF_INTEGERS = new HashMap<>();

    /** Flags that say nothing about the result. */
    private static final int HARMLESS = Stream.of("frame-setup", "frame-destroy", "unpredictable", "nofpexcept")
            .mapToInt(Flags::named)
            .sum();

    static {
        Stream.of(G_ADD, G_SUB, G_MUL, G_SHL, G_TRUNC)
                .forEach(opcode -> OF_INTEGERS.put(opcode, Flags.NUW | Flags.NSW));
        Stream.of(G_SDIV, G_UDIV, G_LSHR, G_ASHR).forEach(opcode -> OF_INTEGERS.put(opcode, Flags.EXACT));
        Stream.of(G_ZEXT, G_UITOFP).forEach(opcode -> OF_INTEGERS.put(opcode, Flags.NNEG));
        OF_INTEGERS.putAll(Map.of(G_OR, Flags.DISJOINT, G_ICMP, Flags.SAMESIGN, G_PTR_ADD, Flags.NUW));
    }

    private Promises() {}

    /** Returns each set of integer flags that an opcode may have, the empty one first. */
    static List<Integer> choices(Opcode opcode) {
        int all = OF_INTEGERS.getOrDefault(opcode, Flags.NONE);
        int lowest = Integer.lowestOneBit(all);
        return Stream.of(Flags.NONE, lowest, all & ~lowest, all).distinct().toList();
    }

    /** Returns the flags that make the instruction's result poison, or leave it open. */
    static int modelled(Instr instr) {
        boolean takesFastMath = instr.generic().isIntrinsic()
                ? instr.function().target().part(WaveModel.class).computesWithFloats(instr)
                : instr.is(G_SELECT) || (instr.opcode().floatTypes() != 0 && !instr.is(G_FCONSTANT));
        return OF_INTEGERS.getOrDefault(instr.opcode(), Flags.NONE)
                | (instr.is(G_PTR_ADD) ? OF_OBJECTS : Flags.NONE)
                | (takesFastMath ? FastMath.FLAGS : Flags.NONE);
    }

    /** Returns the flags that the instruction has, and whose meaning the solver is not told. */
    static int unmodelled(Instr instr) {
        return instr.isGeneric() ? instr.flags() & ~HARMLESS & ~modelled(instr) : Flags.NONE;
    }

    static IntStream each(int flags) {
        return IntStream.range(0, Flags.NAMES.size())
                .map(bit -> flags & 1 << bit)
                .filter(flag -> flag != Flags.NONE);
    }

    static String nameOf(int flags) {
        return "'" + Flags.NAMES.get(Integer.numberOfTrailingZeros(flags)) + "'";
    }
}
