package dev.gisel.test.random;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.ir.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Draws the operations that take values apart, put them together or move them through memory. */
final class Structures {
    private Structures() {}

    static void addTo(Map<String, Shape> shapes) {
        shapes.put("G_CONSTANT", Structures::constant);
        shapes.put("G_MERGE_VALUES", (draft, opcode) -> join(draft, opcode, draft.integer(1), false));
        shapes.put("G_BUILD_VECTOR", (draft, opcode) -> join(draft, opcode, draft.anyType(1), true));
        shapes.put(
                "G_CONCAT_VECTORS", (draft, opcode) -> join(draft, opcode, draft.anyType(draft.between(2, 8)), true));
        shapes.put("G_UNMERGE_VALUES", Structures::unmerge);
        shapes.put("G_BITCAST", Structures::bitcast);
        shapes.put("G_EXTRACT", Structures::field);
        shapes.put("G_INSERT", Structures::field);
        shapes.put("G_EXTRACT_VECTOR_ELT", Structures::element);
        shapes.put("G_INSERT_VECTOR_ELT", Structures::element);
        shapes.put("G_SHUFFLE_VECTOR", Structures::shuffle);
        shapes.put("G_PHI", Structures::phi);
        for (String name : List.of("UBFX", "SBFX")) {
            shapes.put("G_" + name, Structures::bitField);
        }
        for (String name : List.of("ADD", "MUL", "XOR", "SMIN", "UMAX", "FMUL", "FMAX", "FMINIMUM")) {
            shapes.put("G_VECREDUCE_" + name, Structures::reduction);
        }
        for (String name : List.of("LOAD", "ZEXTLOAD", "SEXTLOAD", "STORE")) {
            shapes.put("G_" + name, Structures::access);
        }
    }

    private static void constant(Draft draft, String opcode) {
        LLT type = draft.integer(1);
        draft.output(draft.emit(type, opcode + " " + Bits.of(type.size(), draft.between(-1000, 1000))));
    }

    private static LLT repeated(LLT part, int times, boolean asVector) {
        return asVector ? part.withCount(part.count() * times) : LLT.scalar(part.size() * times);
    }

    private static int times(Draft draft, LLT part, boolean asVector) {
        return Math.max(2, Math.min(draft.between(2, 4), (asVector ? 1056 : 300) / part.size()));
    }

    private static void join(Draft draft, String opcode, LLT drawn, boolean asVector) {
        LLT part = asVector ? drawn : LLT.scalar(Math.min(150, drawn.size()));
        int times = times(draft, part, asVector);
        List<Draft.Value> parts = new ArrayList<>();
        for (int index = 0; index < times; index++) {
            parts.add(draft.operand(part));
        }
        draft.output(draft.emit(repeated(part, times, asVector), opcode + " " + Draft.list(parts)));
    }

    private static void unmerge(Draft draft, String opcode) {
        boolean asVector = draft.oneIn(2);
        LLT part = asVector
                ? draft.anyType(draft.between(1, 4))
                : LLT.scalar(Math.min(150, draft.integer(1).size()));
        int times = times(draft, part, asVector);
        draft.emit(Collections.nCopies(times, part), opcode + " " + draft.input(repeated(part, times, asVector)))
                .forEach(draft::output);
    }

    private static void bitcast(Draft draft, String opcode) {
        int width = draft.pick(List.of(1, 4, 8, 8, 16, 16, 24, 32, 32));
        int factor = draft.between(2, 4);
        LLT coarse = LLT.vector(draft.between(1, 8), LLT.scalar(width * factor));
        LLT fine = LLT.vector(coarse.count() * factor, LLT.scalar(width));
        boolean splits = draft.oneIn(2);
        draft.output(draft.emit(splits ? fine : coarse, opcode + " " + draft.input(splits ? coarse : fine)));
    }

    private static void field(Draft draft, String opcode) {
        LLT drawn = draft.integer(draft.count());
        LLT whole = drawn == S1 ? S32 : drawn;
        int unit = whole.isVector() ? whole.elementSize() : 1;
        int units = draft.between(1, whole.size() / unit - 1);
        LLT part = whole.isVector() ? whole.withCount(units) : LLT.scalar(units);
        int offset = unit * draft.between(0, whole.size() / unit - units);
        boolean inserts = opcode.equals("G_INSERT");
        String sources = draft.input(whole) + (inserts ? ", " + draft.operand(part) : "");
        draft.output(draft.emit(inserts ? whole : part, opcode + " " + sources + ", " + offset));
    }

    private static void element(Draft draft, String opcode) {
        LLT vector = draft.anyType(draft.length());
        boolean inserts = opcode.equals("G_INSERT_VECTOR_ELT");
        String sources = draft.input(vector) + (inserts ? ", " + draft.operand(vector.element()) : "");
        Draft.Value index = draft.oneIn(2)
                ? draft.emit(S32, "G_CONSTANT i32 " + draft.between(0, vector.count() - 1))
                : draft.input(S32);
        draft.output(draft.emit(inserts ? vector : vector.element(), opcode + " " + sources + ", " + index));
    }

    private static void shuffle(Draft draft, String opcode) {
        LLT source = draft.anyType(draft.length());
        LLT result = source.withCount(draft.between(2, source.count() + 2));
        List<String> mask = new ArrayList<>();
        for (int index = 0; index < result.count(); index++) {
            mask.add(draft.oneIn(8) ? "undef" : Integer.toString(draft.between(0, 2 * source.count() - 1)));
        }
        String sources = draft.input(source) + ", " + draft.operand(source);
        draft.output(draft.emit(result, opcode + " " + sources + ", shufflemask(" + Draft.list(mask) + ")"));
    }

    private static void phi(Draft draft, String opcode) {
        LLT type = draft.anyType(draft.count());
        draft.line("successors: %bb.1, %bb.2");
        Draft.Value first = draft.input(type);
        Draft.Value second = draft.operand(type);
        Draft.Value selector = draft.emit(S32, "COPY " + Draft.BRANCH_INPUT);
        Draft.Value zero = draft.emit(S32, "G_CONSTANT i32 0");
        draft.line("G_BRCOND " + draft.emit(S1, "G_ICMP intpred(eq), " + selector + ", " + zero) + ", %bb.1");
        draft.line("G_BR %bb.2");
        draft.line("bb.1:");
        draft.line("G_BR %bb.2");
        draft.line("bb.2:");
        draft.output(draft.emit(type, opcode + " " + first + ", %bb.0, " + second + ", %bb.1"));
    }

    private static void bitField(Draft draft, String opcode) {
        LLT type = draft.integer(1);
        LLT position = draft.pick(List.of(S16, S32, S32, S64));
        List<Draft.Value> sources = List.of(draft.input(type), draft.input(position), draft.input(position));
        draft.output(draft.emit(type, opcode + " " + Draft.list(sources)));
    }

    private static void reduction(Draft draft, String opcode) {
        LLT type = opcode.contains("_F") ? draft.floating(draft.length()) : draft.integer(draft.length());
        draft.output(draft.emit(type.element(), opcode + " " + draft.input(type)));
    }

    private static void access(Draft draft, String opcode) {
        boolean stores = opcode.equals("G_STORE");
        boolean extending = opcode.endsWith("EXTLOAD");
        LLT memory = extending ? LLT.scalar(draft.pick(List.of(1, 8, 16, 24))) : draft.anyType(draft.count());
        int space = draft.pick(stores ? List.of(0, 1, 3, 5) : List.of(0, 1, 3, 4, 5, 6));
        Draft.Value address = draft.input(AddressSpace.pointer(space));
        String where = "(" + memory + "), align " + (1 << draft.between(0, 4)) + ", addrspace " + space + ")";
        if (stores) {
            draft.line(opcode + " " + draft.input(memory) + ", " + address + " :: (store " + where);
        } else {
            LLT type = extending ? draft.pick(List.of(S32, S64)) : memory;
            draft.output(draft.emit(type, opcode + " " + address + " :: (load " + where));
        }
    }
}
