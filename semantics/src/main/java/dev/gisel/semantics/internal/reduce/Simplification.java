package dev.gisel.semantics.internal.reduce;

import dev.gisel.gmir.internal.ir.Instr;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * One way to make a function simpler. It need not keep the meaning, and may even fail to be simpler.
 *
 * @param sites lists the places where it applies, in the same order for the same text
 * @param change applies it at some of them at once
 */
record Simplification<T>(Function<Workpiece, List<T>> sites, BiConsumer<Workpiece, List<T>> change) {
    /** For one that treats each instruction by itself. */
    static Simplification<Instr> ofEach(BiPredicate<Workpiece, Instr> applies, BiConsumer<Workpiece, Instr> change) {
        return new Simplification<>(
                work -> work.loose().filter(instr -> applies.test(work, instr)).toList(),
                (work, instrs) -> instrs.forEach(instr -> change.accept(work, instr)));
    }

    int siteCount(Workpiece work) {
        return sites.apply(work).size();
    }

    void apply(Workpiece work, int from, int to) {
        change.accept(work, sites.apply(work).subList(from, to));
    }
}
