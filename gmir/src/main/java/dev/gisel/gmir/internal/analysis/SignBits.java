package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import java.util.List;

/** The sign bits of the generic opcodes' results, where they are more than known bits show. */
final class SignBits {
    private SignBits() {}

    static int of(Instr instr, int element, BitQuery query) {
        int width = instr.type(0).elementSize();
        int count =
                switch (instr.generic()) {
                    case G_SEXT, G_TRUNC ->
                        query.signBits(instr.reg(1), element)
                                + width
                                - instr.type(1).elementSize();
                    case G_SEXT_INREG, G_ASSERT_SEXT ->
                        Math.max(query.signBits(instr.reg(1), element), width - (int) instr.imm(2) + 1);
                    case G_LOAD, G_SEXTLOAD -> {
                        int stored =
                                instr.memOperands().isEmpty() || instr.type(0).isVector()
                                        ? 0
                                        : instr.memOperand().type().size();
                        boolean fillsResult = stored != 0 && (stored == width || instr.is(Generic.G_SEXTLOAD));
                        yield fillsResult ? width - stored + ValueRanges.signBits(instr, stored) : 1;
                    }
                    case G_AND, G_OR, G_XOR, G_SMIN, G_SMAX, G_UMIN, G_UMAX -> ofBoth(instr, element, query);
                    case G_ADD, G_SUB -> ofBoth(instr, element, query) - 1;
                    case G_ASHR ->
                        query.signBits(instr.reg(1), element)
                                + query.bits(instr.reg(2), element).ones().atMost(width);
                    case G_SHL ->
                        query.signBits(instr.reg(1), element)
                                - query.bits(instr.reg(2), element)
                                        .maxUnsigned()
                                        .atMost(width);
                    case G_SELECT, G_BUILD_VECTOR, G_CONCAT_VECTORS, G_SHUFFLE_VECTOR -> moved(instr, element, query);
                    default -> 1;
                };
        return Math.max(1, Math.min(width, count));
    }

    private static int ofBoth(Instr instr, int element, BitQuery query) {
        int first = query.signBits(instr.reg(1), element);
        return first == 1 ? 1 : Math.min(first, query.signBits(instr.reg(2), element));
    }

    private static int moved(Instr instr, int element, BitQuery query) {
        List<Elements.Source> sources = Elements.sources(instr, instr.reg(0), element);
        int least = sources.isEmpty() ? 1 : Integer.MAX_VALUE;
        for (int index = 0; index < sources.size() && least > 1; index++) {
            least = Math.min(
                    least,
                    query.signBits(sources.get(index).reg(), sources.get(index).element()));
        }
        return least;
    }
}
