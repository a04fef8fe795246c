package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites of {@code G_SHUFFLE_VECTOR}. */
final class Shuffles {
    private Shuffles() {}

    /** A shuffle that moves only whole parts of two concatenations is a concatenation. */
    static Optional<Plan> concatenateParts(Instr shuffle, Bindings in) {
        Instr left = shuffle.reg(1).def(G_CONCAT_VECTORS);
        Instr right = shuffle.reg(2).def(G_CONCAT_VECTORS);
        return left != null && right != null && left.type(1) == right.type(1)
                ? concatenate(
                        shuffle,
                        Stream.concat(left.sources().stream(), right.sources().stream())
                                .toList(),
                        in)
                : Optional.empty();
    }

    static Optional<Plan> concatenateSources(Instr shuffle, Bindings in) {
        return concatenate(shuffle, shuffle.regs(1, 3), in);
    }

    private static Optional<Plan> concatenate(Instr shuffle, List<Reg> sources, Bindings in) {
        int[] mask = shuffle.operand(3).shuffleMask();
        LLT part = Kinds.of(sources.get(0));
        int each = part.count();
        if (mask.length % each != 0
                || mask.length < 2 * each
                || !Plans.isAllowed(in, G_CONCAT_VECTORS, shuffle.type(0), part.plain())) {
            return Optional.empty();
        }
        @Nullable Reg[] parts = new Reg[mask.length / each];
        for (int index = 0; index < mask.length; index++) {
            if (mask[index] >= 0) {
                Reg source = sources.get(mask[index] / each);
                if (mask[index] % each != index % each
                        || (parts[index / each] != null && parts[index / each] != source)) {
                    return Optional.empty();
                }
                parts[index / each] = source;
            }
        }
        return Plans.replacing(shuffle, b -> b.merge(shuffle.reg(0), Vectors.orUndefined(b, parts, part)));
    }

    /** What is taken from an undefined second source is undefined, and a source that nothing is taken from goes. */
    static Optional<Plan> dropSource(Instr shuffle, Bindings in) {
        int[] mask = shuffle.operand(3).shuffleMask();
        int each = shuffle.type(1).count();
        boolean readsFirst = Arrays.stream(mask).anyMatch(index -> index >= 0 && index < each);
        boolean readsSecond = Arrays.stream(mask).anyMatch(index -> index >= each);
        if (Plans.isUndefined(shuffle.reg(2))) {
            return readsSecond
                    ? Plans.replacing(
                            shuffle,
                            b -> shuffle(
                                    b,
                                    shuffle.reg(0),
                                    shuffle.reg(1),
                                    shuffle.reg(2),
                                    mask,
                                    index -> index < each ? index : -1))
                    : Optional.empty();
        }
        if (readsFirst == readsSecond || !Plans.isAllowed(in, G_SHUFFLE_VECTOR, shuffle.type(0), shuffle.type(1))) {
            return Optional.empty();
        }
        Reg kept = shuffle.reg(readsFirst ? 1 : 2);
        return Plans.replacing(
                shuffle,
                b -> shuffle(
                        b,
                        shuffle.reg(0),
                        kept,
                        b.undef(Kinds.of(kept)),
                        mask,
                        index -> index < 0 ? index : index % each));
    }

    private static void shuffle(Builder b, Reg result, Reg first, Reg second, int[] mask, IntUnaryOperator change) {
        b.instr(G_SHUFFLE_VECTOR)
                .addDef(result)
                .addUse(first)
                .addUse(second)
                .add(Operand.shuffleMask(Arrays.stream(mask).map(change).toArray()));
    }

    static Optional<Plan> listElements(Instr shuffle, Bindings in) {
        return Plans.replacing(shuffle, b -> {
            LLT element = Kinds.of(shuffle.reg(1)).element();
            int each = shuffle.type(1).count();
            List<Reg> sources = new ArrayList<>();
            for (Reg source : shuffle.regs(1, 3)) {
                sources.addAll(each == 1 ? List.of(source) : b.unmerge(element, source));
            }
            List<Reg> elements = new ArrayList<>();
            for (int index : shuffle.operand(3).shuffleMask()) {
                elements.add(index < 0 ? b.undef(element) : sources.get(index));
            }
            if (elements.size() == 1) {
                b.copy(shuffle.reg(0), elements.get(0));
            } else {
                b.buildVector(shuffle.reg(0), elements);
            }
        });
    }
}
