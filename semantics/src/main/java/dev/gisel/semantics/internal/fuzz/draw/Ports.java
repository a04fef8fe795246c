package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Brings values of any type into a function and out of it, in registers. */
public final class Ports {
    private final Sketch sketch;
    private final List<String> copies = new ArrayList<>();
    private final Set<String> liveIns = new LinkedHashSet<>();
    private final List<String> outputs = new ArrayList<>();
    private final int[] nextInput = new int[2];
    private int nextOutput;

    Ports(Sketch sketch) {
        this.sketch = sketch;
    }

    /** Returns the lines that start the entry block. */
    List<String> prologue() {
        List<String> lines = new ArrayList<>();
        if (!liveIns.isEmpty()) {
            lines.add("    liveins: " + String.join(", ", liveIns));
        }
        lines.addAll(copies);
        return lines;
    }

    String ending() {
        return sketch.catalog.repertoire.ending(outputs);
    }

    public Drawn input(LLT type) {
        boolean uniform =
                sketch.lanes == Sketch.Lanes.UNIFORM || (sketch.lanes == Sketch.Lanes.MIXED && sketch.dice.oneIn(2));
        return input(type, uniform);
    }

    public Drawn input(LLT type, boolean uniform) {
        if (holds(type)) {
            int dwords = type.size() / 32;
            int file = uniform ? 0 : 1;
            String source = sketch.catalog.repertoire.input(uniform, nextInput[file], dwords);
            nextInput[file] += (dwords + 3) / 4 * 4;
            liveIns.add(source);
            Drawn value = sketch.fresh(type, uniform, true);
            copies.add(sketch.lineOf(List.of(value), "COPY", List.of(source)));
            return value;
        }
        if (type.isVector() && (type.element().isPointer() || !holds(inDwords(type)))) {
            return sketch.operands.listOf(type, () -> input(type.element(), uniform));
        }
        LLT integer = Sorts.integerLike(type);
        if (type.isPointer()) {
            return sketch.compute(type, "G_INTTOPTR", input(integer, uniform));
        }
        if (integer.size() % 32 == 0 && integer.isScalar()) {
            Object[] dwords = new Object[integer.size() / 32];
            Arrays.setAll(dwords, unused -> input(Sorts.I32, uniform));
            return sketch.as(type, sketch.compute(integer, "G_MERGE_VALUES", dwords));
        }
        return sketch.as(type, sketch.compute(integer, "G_TRUNC", input(inDwords(type), uniform)));
    }

    /** Makes a value an output, whatever else reads it. */
    void keep(Drawn value) {
        sketch.offer(sketch.compute(value.type(), "COPY", value));
    }

    void output(Drawn value) {
        LLT type = value.type();
        if (holds(type)) {
            int dwords = type.size() / 32;
            String register = sketch.catalog.repertoire.output(nextOutput, dwords);
            nextOutput += (dwords + 3) / 4 * 4;
            outputs.add(register);
            sketch.perform(register + " = COPY", value);
        } else if (type.isVector() && (type.element().isPointer() || !holds(inDwords(type)) || sketch.dice.oneIn(3))) {
            outputParts(value, type.element());
        } else if (type.isPointer()) {
            output(sketch.compute(Sorts.integerLike(type), "G_PTRTOINT", value));
        } else if (type.size() % 32 == 0 && type.isScalar()) {
            outputParts(sketch.as(Sorts.integerLike(type), value), Sorts.I32);
        } else {
            String extension = sketch.dice.pick(List.of("G_ANYEXT", "G_ZEXT", "G_SEXT"));
            output(sketch.compute(inDwords(type), extension, sketch.as(Sorts.integerLike(type), value)));
        }
    }

    private void outputParts(Drawn value, LLT part) {
        List<LLT> parts = Collections.nCopies(value.type().size() / part.size(), part);
        sketch.add(parts, "G_UNMERGE_VALUES", List.of(value), true, true).forEach(this::output);
    }

    private boolean holds(LLT type) {
        return sketch.catalog.repertoire.holds(type);
    }

    private static LLT inDwords(LLT type) {
        return type.withElement(Sorts.integer((type.elementSize() + 31) / 32 * 32));
    }
}
