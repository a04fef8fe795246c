package dev.gisel.legalizer.internal.survey;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S128;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.S8;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The types over which rules are swept. */
final class TypeGrid {
    private static final int ADDRESS_SPACES = 10;

    private TypeGrid() {}

    /** Few enough to print, and to legalize each instruction to the end. */
    static List<LLT> coarse(Target target) {
        List<LLT> types = new ArrayList<>(Specimen.TYPES);
        types.sort(Comparator.comparing(LLT::isVector)
                .thenComparing(LLT::elementSize)
                .thenComparing(LLT::count));
        IntStream.of(0, 1, 3, 4, 5).forEach(space -> types.add(pointer(target, space)));
        return types;
    }

    /** Enough to reach each corner of a condition. */
    static List<LLT> fine(Target target) {
        List<LLT> types = new ArrayList<>();
        IntStream.of(
                        1, 2, 7, 8, 12, 16, 24, 32, 33, 48, 64, 65, 96, 128, 160, 256, 288, 416, 512, 544, 1024, 1056,
                        2048)
                .forEach(bits -> types.add(LLT.scalar(bits)));
        IntStream.range(0, ADDRESS_SPACES).forEach(space -> types.add(pointer(target, space)));
        for (LLT element : List.of(
                S1,
                S8,
                S16,
                LLT.scalar(24),
                S32,
                S64,
                S128,
                pointer(target, 1),
                pointer(target, 3),
                pointer(target, 5),
                pointer(target, 8))) {
            IntStream.of(2, 3, 4, 13, 16, 20, 33, 64, 128).forEach(count -> types.add(LLT.vector(count, element)));
        }
        return types;
    }

    private static LLT pointer(Target target, int space) {
        return LLT.pointer(space, target.pointerSize(space));
    }

    /** Returns each choice of the opcode's types. A third one is an index or a carry, so only a few are tried for it. */
    static List<Query> queries(Generic opcode, List<LLT> types) {
        int count = Query.typeCount(opcode);
        List<Query> queries =
                List.of(Query.of(opcode, Collections.nCopies(count, LLT.NONE).toArray(LLT[]::new)));
        for (int index = 0; index < count; index++) {
            List<Query> longer = new ArrayList<>();
            for (Query query : queries) {
                for (LLT type : index < 2 ? types : List.of(S16, S32, S64)) {
                    longer.add(query.withType(index, type));
                }
            }
            queries = longer;
        }
        return queries;
    }

    /** Returns the query itself or, for a memory access, one for each of several sizes and alignments. */
    static List<Query> accesses(Query query) {
        OpcodeInfo info = query.opcode().info();
        if (!(info.is(OpcodeInfo.Trait.MAY_LOAD) || info.is(OpcodeInfo.Trait.MAY_STORE)) || query.typeCount() < 2) {
            return List.of(query);
        }
        LLT address = query.type(query.typeCount() - 1);
        List<Query> accesses = new ArrayList<>();
        for (LLT memory : address.isPointer() ? List.of(query.type(0), S1, S8, S16, S32) : List.<LLT>of()) {
            for (int align : new int[] {1, 4, 64}) {
                accesses.add(query.withMemory(MemOperand.of(
                        info.is(OpcodeInfo.Trait.MAY_LOAD) ? MemOperand.LOAD : MemOperand.STORE,
                        memory,
                        MemOperand.Pointer.unknown(address.addressSpace()),
                        align)));
            }
        }
        return accesses;
    }
}
