package dev.gisel.selector.internal.r600;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.r600.R600Facts;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The patterns that compute nothing. They take any type and any number of operands, which a rule cannot. */
final class Moves {
    private static final String IN_REGISTERS = "values of at most 32 bits, or of 64 or 128";
    private static final String IN_CHANNELS = "parts of 32 or 64 bits";

    private Moves() {}

    static void declare(Generic opcode, PatternRows rows) {
        switch (opcode) {
            case COPY ->
                inRegisters(rows, "copy").emit((root, out) -> {
                    out.constrain(out.keepRoot().reg(0));
                    out.constrain(root.reg(1));
                });
            case G_FREEZE, G_BITCAST, G_INTTOPTR, G_PTRTOINT, G_ANYEXT, G_TRUNC ->
                inRegisters(rows, "same-bits")
                        .when("the same bits in both registers", Moves::keepsBits)
                        .emit((root, out) -> out.copy(out.constrain(root.reg(0)), out.constrain(root.reg(1))));
            case G_IMPLICIT_DEF ->
                inRegisters(rows, "undefined")
                        .emit((root, out) -> out.plain(Generic.IMPLICIT_DEF)
                                .def(out.constrain(root.reg(0)))
                                .emit());
            case G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS ->
                inRegisters(rows, "join-channels")
                        .when(IN_CHANNELS, root -> root.type(1).size() % 32 == 0)
                        .emit(Moves::regroup);
            case G_UNMERGE_VALUES ->
                inRegisters(rows, "split-channels")
                        .when(IN_CHANNELS, root -> root.type(0).size() % 32 == 0)
                        .emit(Moves::regroup);
            default -> {}
        }
    }

    private static PatternRow inRegisters(PatternRows rows, String name) {
        return rows.row(name)
                .when(
                        IN_REGISTERS,
                        root -> root.operands().stream()
                                .allMatch(operand -> !operand.isReg()
                                        || R600Classes.holds(operand.reg().size())));
    }

    private static boolean keepsBits(Instr cast) {
        LLT to = cast.type(0);
        LLT from = cast.type(1);
        return to.size() == from.size() || (to.isScalar() && from.isScalar() && Math.max(to.size(), from.size()) <= 32);
    }

    private static SubRegIndex channel(int index) {
        return R600Facts.PARTS.get("sub" + index);
    }

    /** Deals the channels of the sources out to the results. No index names two channels, so each moves alone. */
    private static void regroup(Instr root, InstrWriter out) {
        List<Reg> channels = new ArrayList<>();
        for (Reg source : root.sources()) {
            out.constrain(source);
            for (int index = 0; index < source.size() / 32; index++) {
                channels.add(source.size() == 32 ? source : out.copy(R600Classes.CHANNEL, source, channel(index)));
            }
        }
        int count = root.type(0).size() / 32;
        for (int index = 0; index < root.defCount(); index++) {
            Reg result = out.constrain(root.reg(index));
            List<Reg> own = channels.subList(index * count, (index + 1) * count);
            if (count == 1) {
                out.copy(result, own.get(0));
            } else {
                out.sequence(
                        result,
                        own,
                        IntStream.range(0, count).mapToObj(Moves::channel).toList());
            }
        }
    }
}
