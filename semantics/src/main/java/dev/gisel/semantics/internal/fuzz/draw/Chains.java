package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.LLT;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Chains of instructions that rules in Java look for, and that chance would seldom make. */
final class Chains {
    private Chains() {}

    /** Each stands under the opcode at which its rules start. */
    static Map<String, Figure> figures() {
        Map<String, Figure> figures = new TreeMap<>();
        figures.put(
                "G_CONSTANT", sketch -> sketch.offer(sketch.operands.constant(sketch.sorts.draw(Sorts.Sort.INT, 1))));
        figures.put(
                "G_FCONSTANT",
                sketch -> sketch.offer(sketch.operands.constant(sketch.sorts.draw(Sorts.Sort.FLOAT, 1))));
        figures.put("G_OR", sketch -> {
            Drawn joined = Accesses.loadInParts(sketch);
            if (joined != null) {
                sketch.offer(joined);
            }
        });
        figures.put(
                "G_BUILD_VECTOR", sketch -> rejoin(sketch, sketch.sorts.draw(Sorts.Sort.INT, sketch.sorts.length())));
        figures.put("G_MERGE_VALUES", sketch -> rejoin(sketch, Sorts.integer(sketch.dice.among(32, 64, 64, 128))));
        figures.put("G_INSERT_VECTOR_ELT", Chains::insertions);
        return figures;
    }

    /** Splits a value and joins the parts again: perhaps truncated, in another order, or with gaps after them. */
    private static void rejoin(Sketch sketch, LLT whole) {
        Dice dice = sketch.dice;
        LLT part = whole.isVector() ? whole.element() : Sorts.integer(whole.size() / 2);
        List<LLT> types = Collections.nCopies(whole.size() / part.size(), part);
        List<Drawn> parts = sketch.add(types, "G_UNMERGE_VALUES", List.of(sketch.operands.any(whole)), true, true);
        if (dice.oneIn(3)) {
            Collections.rotate(parts, 1);
        }
        if (whole.isVector() && part.size() > 1 && dice.oneIn(2)) {
            parts.replaceAll(value -> sketch.compute(Sorts.integer(part.size() / 2), "G_TRUNC", value));
        }
        LLT element = parts.get(0).type();
        if (whole.isVector() && whole.count() <= 4 && dice.oneIn(3)) {
            parts.addAll(Collections.nCopies(parts.size(), sketch.operands.undefined(element)));
        }
        sketch.offer(
                whole.isVector()
                        ? sketch.compute(element.withCount(parts.size()), "G_BUILD_VECTOR", parts.toArray())
                        : sketch.compute(whole, "G_MERGE_VALUES", parts.toArray()));
    }

    private static void insertions(Sketch sketch) {
        LLT type = sketch.sorts.draw(Sorts.Sort.NUMBER, sketch.dice.between(2, 4));
        Drawn vector = sketch.dice.oneIn(2) ? sketch.operands.undefined(type) : sketch.operands.any(type);
        for (int count = sketch.dice.between(1, 4); count > 0; count--) {
            Drawn element = sketch.operands.any(type.element());
            Drawn index = sketch.operands.number(Sorts.I32, count % type.count());
            vector = sketch.compute(type, "G_INSERT_VECTOR_ELT", vector, element, index);
        }
        sketch.offer(vector);
    }
}
