package dev.gisel.semantics.internal.prove;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The flags that make an integer result poison when what they promise is not so. */
final class Promises {
    private static final Map<Opcode, Integer> MODELLED = new HashMap<>();

    /** Flags that say nothing about the result. */
    private static final int HARMLESS = Stream.of("frame-setup", "frame-destroy", "unpredictable", "nofpexcept")
            .mapToInt(Flags::named)
            .sum();

    static {
        Stream.of(G_ADD, G_SUB, G_MUL, G_SHL, G_TRUNC).forEach(opcode -> MODELLED.put(opcode, Flags.NUW | Flags.NSW));
        Stream.of(G_SDIV, G_UDIV, G_LSHR, G_ASHR).forEach(opcode -> MODELLED.put(opcode, Flags.EXACT));
        MODELLED.putAll(Map.of(G_OR, Flags.DISJOINT, G_ZEXT, Flags.NNEG, G_ICMP, Flags.SAMESIGN, G_PTR_ADD, Flags.NUW));
    }

    private Promises() {}

    /** Returns each set of them that an opcode may have, the empty one first. */
    static List<Integer> choices(Opcode opcode) {
        int all = MODELLED.getOrDefault(opcode, Flags.NONE);
        int lowest = Integer.lowestOneBit(all);
        return Stream.of(Flags.NONE, lowest, all & ~lowest, all).distinct().toList();
    }

    /** Returns the instruction's flags whose meaning the solver is not told. */
    static int unmodelled(Instr instr) {
        return instr.flags() & ~HARMLESS & ~MODELLED.getOrDefault(instr.opcode(), Flags.NONE);
    }
}
