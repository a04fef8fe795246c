package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import java.util.ArrayList;
import java.util.List;

/** Finds where the value of an instruction that only moves values comes from. */
final class Elements {
    /** A register, and one of its elements or {@link BitQuery#ALL}. */
    record Source(Reg reg, int element) {}

    private Elements() {}

    /** Returns the values of which the result's element is one, or none if that is not known. */
    static List<Source> sources(Instr instr, Reg result, int element) {
        List<Source> sources = new ArrayList<>();
        LLT type = result.type();
        switch (instr.generic()) {
            case G_SELECT -> {
                sources.add(new Source(instr.reg(2), element));
                sources.add(new Source(instr.reg(3), element));
            }
            case G_PHI, PHI -> {
                for (int index = 1; index < instr.operandCount(); index += 2) {
                    if (!BitQuery.hasShapeOf(instr.operand(index), type)) {
                        return List.of();
                    }
                    sources.add(new Source(instr.reg(index), element));
                }
            }
            case G_BUILD_VECTOR, G_CONCAT_VECTORS -> {
                int each = instr.type(1).count();
                if (element != BitQuery.ALL) {
                    return List.of(new Source(instr.reg(1 + element / each), element % each));
                }
                for (Reg part : instr.sources()) {
                    sources.add(new Source(part, BitQuery.ALL));
                }
            }
            case G_EXTRACT_VECTOR_ELT -> {
                Bits index = Values.directConstant(instr.reg(2));
                int count = instr.type(1).count();
                boolean exact = index != null && index.atMost(count) < count;
                sources.add(new Source(instr.reg(1), index != null && exact ? index.atMost(count) : BitQuery.ALL));
            }
            case G_SHUFFLE_VECTOR -> {
                int[] mask = instr.operand(3).shuffleMask();
                int count = instr.type(1).count();
                for (int index = 0; index < mask.length; index++) {
                    if (element == BitQuery.ALL || element == index) {
                        if (mask[index] < 0) {
                            return List.of();
                        }
                        sources.add(new Source(instr.reg(1 + mask[index] / count), mask[index] % count));
                    }
                }
            }
            case G_UNMERGE_VALUES -> {
                Reg whole = instr.reg(instr.defCount());
                int first = instr.results().indexOf(result) * type.count();
                for (int index = 0; index < type.count() && whole.type().isVector(); index++) {
                    if (element == BitQuery.ALL || element == index) {
                        sources.add(new Source(whole, first + index));
                    }
                }
            }
            default -> {}
        }
        return !sources.isEmpty() && sources.get(0).reg().type().elementSize() == type.elementSize()
                ? sources
                : List.of();
    }
}
