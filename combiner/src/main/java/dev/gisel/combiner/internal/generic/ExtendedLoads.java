package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import dev.gisel.rewrite.internal.match.Query;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Makes a load do the widest extension that its readers want. The others read a truncation. */
final class ExtendedLoads {
    private ExtendedLoads() {}

    static Optional<Plan> extend(Instr load, Bindings in) {
        int size = load.type(0).size();
        if (size < Byte.SIZE || Integer.bitCount(size) != 1) {
            return Optional.empty();
        }
        Instr best = null;
        for (Instr reader : Plans.readers(load.reg(0))) {
            if (reader.generic().isExtension() && suits(load, reader, in) && (best == null || isBetter(reader, best))) {
                best = reader;
            }
        }
        Instr chosen = best;
        return chosen == null ? Optional.empty() : Optional.of(b -> takeOver(b, load, chosen));
    }

    private static Generic loadFor(Instr extension) {
        return extension.is(G_SEXT) ? G_SEXTLOAD : extension.is(G_ZEXT) ? G_ZEXTLOAD : G_LOAD;
    }

    private static boolean suits(Instr load, Instr extension, Bindings in) {
        return (load.is(G_LOAD) || load.is(loadFor(extension)))
                && Plans.isAllowed(
                        in,
                        Query.of(loadFor(extension), extension.type(0), load.type(1))
                                .withMemory(load.memOperand()));
    }

    /** Defined high bits serve more readers, and a sign extension is dearer to redo than a zero extension. */
    private static boolean isBetter(Instr candidate, Instr best) {
        if (candidate.is(G_ANYEXT) != best.is(G_ANYEXT)) {
            return best.is(G_ANYEXT);
        }
        return candidate.type(0) == best.type(0)
                ? candidate.is(G_SEXT) && best.is(G_ZEXT)
                : candidate.type(0).size() > best.type(0).size();
    }

    private static void takeOver(Builder b, Instr load, Instr chosen) {
        Reg narrow = load.reg(0);
        Reg wide = chosen.reg(0);
        Map<Block, Reg> truncations = new HashMap<>();
        for (Operand use : narrow.uses()) {
            Instr reader = use.instr();
            boolean isServed = reader.is(chosen.opcode()) || reader.is(G_ANYEXT);
            if (reader == chosen) {
                reader.erase();
            } else if (isServed && reader.type(0) == wide.type()) {
                Combining.passOn(b.before(reader), reader.reg(0), wide);
                reader.erase();
            } else if (isServed && reader.type(0).size() > wide.size()) {
                Plans.setSource(reader, 1, wide);
            } else {
                Block place = reader.isPhi() ? reader.operand(use.index() + 1).block() : reader.block();
                Plans.setSource(
                        reader,
                        use.index(),
                        truncations.computeIfAbsent(
                                place,
                                block -> b.moveTo(block, block == load.block() ? load.next() : block.firstNonPhi())
                                        .trunc(Kinds.of(narrow), wide)));
            }
        }
        load.setOpcode(loadFor(chosen));
        Plans.setSource(load, 0, wide);
    }
}
