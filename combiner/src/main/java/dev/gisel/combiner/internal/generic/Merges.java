package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Rewrites of values that are split into parts or joined from them. */
final class Merges {
    private Merges() {}

    private static Reg wholeOf(Instr split) {
        return split.reg(split.defCount());
    }

    /** The parts of what was joined from as many, of a constant, or of an undefined value. */
    static Optional<Plan> takeKnownParts(Instr split, Bindings in) {
        Reg whole = wholeOf(split);
        if (Plans.isUndefined(whole)) {
            return Plans.replacing(split, b -> split.results().forEach(b::undef));
        }
        Instr constant = whole.def(G_CONSTANT) != null ? whole.def() : whole.def(G_FCONSTANT);
        if (constant != null && !split.type(0).isVector()) {
            Bits value = Objects.requireNonNull(Values.anyConstant(whole));
            int size = split.type(0).size();
            return Plans.replacing(split, b -> {
                for (int index = 0; index < split.defCount(); index++) {
                    b.constant(split.reg(index), value.extract(index * size, size));
                }
            });
        }
        for (Instr cast = whole.def(G_BITCAST); cast != null; cast = whole.def(G_BITCAST)) {
            whole = cast.reg(1);
        }
        Instr join = Values.defThroughCopies(whole);
        if (join == null
                || !(join.is(G_MERGE_VALUES) || join.is(G_BUILD_VECTOR) || join.is(G_CONCAT_VECTORS))
                || join.type(1).size() != split.type(0).size()
                || !castsInOneStep(join.type(1), split.type(0))) {
            return Optional.empty();
        }
        return Plans.replacing(split, b -> {
            for (int index = 0; index < split.defCount(); index++) {
                takePart(b, split.reg(index), join.reg(1 + index));
            }
        });
    }

    private static boolean castsInOneStep(LLT from, LLT to) {
        boolean fromPointers = from.element().isPointer();
        boolean toPointers = to.element().isPointer();
        return from == to || (fromPointers == toPointers ? !fromPointers : from.count() == to.count());
    }

    private static void takePart(Builder b, Reg result, Reg part) {
        Reg value = result.bank() == null || result.bank() == part.bank()
                ? part
                : b.copy(new Bank.Typed(result.bank(), Kinds.of(part)), part);
        if (result.type() == part.type()) {
            Combining.passOn(b, result, value);
        } else {
            b.cast(result, value);
        }
    }

    static Optional<Plan> truncateToLowPart(Instr split, Bindings in) {
        return split.regs(1, split.defCount()).stream().anyMatch(Reg::isUsed)
                ? Optional.empty()
                : Plans.replacing(split, b -> b.trunc(split.reg(0), wholeOf(split)));
    }

    static Optional<Plan> splitZeroExtension(Instr split, Bindings in) {
        Instr extension = wholeOf(split).def(G_ZEXT);
        if (extension == null || extension.type(1).size() > split.type(0).size()) {
            return Optional.empty();
        }
        return Plans.replacing(split, b -> {
            if (extension.type(1).size() < split.type(0).size()) {
                b.zext(split.reg(0), extension.reg(1));
            } else {
                Combining.passOn(b, split.reg(0), extension.reg(1));
            }
            Reg zero = b.constant(Kinds.of(split.reg(0)), 0);
            split.regs(1, split.defCount()).forEach(part -> Combining.passOn(b, part, zero));
        });
    }

    static Optional<Plan> takeSplitValue(Instr merge, Bindings in) {
        Instr split = merge.reg(1).def(G_UNMERGE_VALUES);
        return split != null
                        && split.results().equals(merge.sources())
                        && wholeOf(split).type() == merge.type(0)
                ? Plans.passingOn(merge, wholeOf(split))
                : Optional.empty();
    }

    /** Each part of an any-extended list is a shorter list of extended elements. */
    static Optional<Plan> extendListedParts(Instr split, Bindings in) {
        Instr extension = Plans.soleDef(wholeOf(split), G_ANYEXT);
        Instr list = extension == null ? null : Plans.soleDef(extension.reg(1), G_BUILD_VECTOR);
        LLT part = split.type(0);
        if (list == null
                || part.element() != wholeOf(split).type().element()
                || !Plans.isAllowed(in, G_BUILD_VECTOR, part, part.element())
                || !Plans.isAllowed(in, G_ANYEXT, part.element(), list.type(1))) {
            return Optional.empty();
        }
        LLT wide = Kinds.of(split.reg(0)).element();
        return Plans.replacing(split, b -> {
            for (int index = 0; index < split.defCount(); index++) {
                List<Reg> narrow = list.regs(1 + index * part.count(), 1 + (index + 1) * part.count());
                b.buildVector(
                        split.reg(index),
                        narrow.stream().map(element -> b.anyext(wide, element)).toList());
            }
        });
    }
}
