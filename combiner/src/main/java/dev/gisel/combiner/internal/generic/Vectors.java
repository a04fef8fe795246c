package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_EXTRACT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_INSERT_VECTOR_ELT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHUFFLE_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rewrites of vectors that are listed element by element. */
final class Vectors {
    /** A longer chain of insertions is mostly overwritten, and is left alone. */
    private static final int MOST_OVERWRITTEN = 64;

    private Vectors() {}

    static Optional<Plan> pickElement(Instr extract, Bindings in) {
        Instr source = extract.reg(1).def();
        Bits constant = Values.constant(extract.reg(2));
        int count = extract.type(1).count();
        if (source == null || constant == null || constant.atMost(count) == count) {
            return Optional.empty();
        }
        int index = constant.atMost(count);
        Reg result = extract.reg(0);
        return switch (source.generic()) {
            case G_BUILD_VECTOR -> Plans.passingOn(extract, source.reg(1 + index));
            case G_BUILD_VECTOR_TRUNC -> Plans.replacing(extract, b -> b.trunc(result, source.reg(1 + index)));
            case G_TRUNC -> {
                Instr list = source.reg(1).def(G_BUILD_VECTOR);
                yield list == null
                        ? Optional.empty()
                        : Plans.replacing(extract, b -> b.trunc(result, list.reg(1 + index)));
            }
            case G_SHUFFLE_VECTOR ->
                !Plans.isAllowed(in, G_EXTRACT_VECTOR_ELT, result.type(), source.type(1), extract.type(2))
                        ? Optional.empty()
                        : Plans.replacing(extract, b -> {
                            int picked = source.operand(3).shuffleMask()[index];
                            int each = source.type(1).count();
                            if (picked < 0) {
                                b.undef(result);
                            } else if (each == 1) {
                                b.copy(result, source.reg(1 + picked));
                            } else {
                                b.emit(
                                        G_EXTRACT_VECTOR_ELT,
                                        result,
                                        source.reg(1 + picked / each),
                                        b.constant(Kinds.of(extract.reg(2)), picked % each));
                            }
                        });
            default -> Optional.empty();
        };
    }

    static Optional<Plan> listInsertedElements(Instr last, Bindings in) {
        Reg result = last.reg(0);
        if (result.hasOneUse() && Plans.readers(result).get(0).is(G_INSERT_VECTOR_ELT)) {
            return Optional.empty();
        }
        int count = result.type().count();
        @Nullable Reg[] elements = new Reg[count];
        Reg base = result;
        int steps = 0;
        for (Instr insert = last; insert != null; insert = base.def(G_INSERT_VECTOR_ELT)) {
            Bits constant = Values.constant(insert.reg(3));
            int index = constant == null ? count : constant.atMost(count);
            if (index == count || ++steps > count + MOST_OVERWRITTEN) {
                return Optional.empty();
            }
            elements[index] = elements[index] == null ? insert.reg(2) : elements[index];
            base = insert.reg(1);
        }
        List<Reg> listed = Plans.elements(base);
        for (int index = 0; index < listed.size(); index++) {
            elements[index] = elements[index] == null ? listed.get(index) : elements[index];
        }
        return Plans.isUndefined(base) || !Arrays.asList(elements).contains(null)
                ? Plans.replacing(
                        last,
                        b -> b.buildVector(
                                result,
                                orUndefined(b, elements, Kinds.of(result).element())))
                : Optional.empty();
    }

    /** Fills the gaps with one undefined value. */
    static List<Reg> orUndefined(Builder b, @Nullable Reg[] parts, LLT type) {
        List<Reg> filled = new ArrayList<>(parts.length);
        Reg undefined = null;
        for (Reg part : parts) {
            if (part != null) {
                filled.add(part);
            } else {
                undefined = undefined == null ? b.undef(type) : undefined;
                filled.add(undefined);
            }
        }
        return filled;
    }

    static Optional<Plan> listConcatenatedElements(Instr concat, Bindings in) {
        Reg result = concat.reg(0);
        int each = concat.type(1).count();
        @Nullable Reg[] elements = new Reg[result.type().count()];
        for (int part = 0; part < concat.operandCount() - 1; part++) {
            Reg source = concat.reg(1 + part);
            List<Reg> listed = Plans.elements(source);
            if (!source.hasOneUse() || (listed.isEmpty() && !Plans.isUndefined(source))) {
                return Optional.empty();
            }
            for (int index = 0; index < listed.size(); index++) {
                elements[part * each + index] = listed.get(index);
            }
        }
        return Plans.isAllowed(in, G_BUILD_VECTOR, result.type(), result.type().element())
                ? Plans.replacingAnew(
                        concat, (b, type) -> b.buildVector(type, orUndefined(b, elements, type.element())))
                : Optional.empty();
    }

    static Optional<Plan> truncateEachElement(Instr trunc, Bindings in) {
        Instr list = Plans.soleDef(trunc.reg(1), G_BUILD_VECTOR);
        LLT narrow = trunc.type(0).element();
        if (list == null
                || !Costs.of(in.subtarget()).isFreeTruncation(list.type(1), narrow)
                || !Plans.isAllowed(in, G_BUILD_VECTOR, trunc.type(0), narrow)
                || !Plans.isAllowed(in, G_TRUNC, narrow, list.type(1))) {
            return Optional.empty();
        }
        LLT kinded = Kinds.of(trunc.reg(0)).element();
        return Plans.replacing(
                trunc,
                b -> b.buildVector(
                        trunc.reg(0),
                        list.sources().stream()
                                .map(element -> b.trunc(kinded, element))
                                .toList()));
    }

    /** The list has a vector's truncated elements in their order, and then perhaps undefined ones. */
    static Optional<Plan> truncateWholeVector(Instr list, Bindings in) {
        Instr first = list.reg(1).def(G_TRUNC);
        Instr split = first == null ? null : first.reg(1).def(G_UNMERGE_VALUES);
        if (split == null) {
            return Optional.empty();
        }
        int count = split.defCount();
        Reg whole = split.reg(count);
        LLT type = list.type(0);
        if (whole.type().count() != count || type.count() % count != 0) {
            return Optional.empty();
        }
        boolean isInOrder = true;
        for (int index = 0; index < type.count(); index++) {
            Instr trunc = list.reg(1 + index).def(G_TRUNC);
            if (index < count
                    ? trunc == null || trunc.reg(1).def() != split
                    : !Plans.isUndefined(list.reg(1 + index))) {
                return Optional.empty();
            }
            isInOrder &= trunc == null || trunc.reg(1) == split.reg(index);
        }
        LLT wide = Kinds.of(whole).withCount(type.count());
        if (!Plans.isAllowed(in, G_TRUNC, type, wide.plain())
                || (type.count() > count && !Plans.isAllowed(in, G_CONCAT_VECTORS, wide.plain(), whole.type()))
                || (!isInOrder && list.function().corrects(Correction.ELEMENT_ORDER))) {
            return Optional.empty();
        }
        @Nullable Reg[] parts = new Reg[type.count() / count];
        parts[0] = whole;
        return Plans.replacing(
                list,
                b -> b.trunc(
                        list.reg(0),
                        parts.length == 1 ? whole : b.merge(wide, orUndefined(b, parts, Kinds.of(whole)))));
    }

    static Optional<Plan> padWholeVector(Instr list, Bindings in) {
        Instr split = list.reg(1).def(G_UNMERGE_VALUES);
        int count = split == null ? 0 : split.defCount();
        if (split == null
                || list.type(0).count() != 2 * count
                || split.type(count) != list.type(0).withCount(count)
                || !list.regs(1, 1 + count).equals(split.results())
                || !list.regs(1 + count, list.operandCount()).stream().allMatch(Plans::isUndefined)
                || !Plans.isAllowed(in, G_CONCAT_VECTORS, list.type(0), split.type(count))) {
            return Optional.empty();
        }
        return Plans.replacing(list, b -> b.merge(list.reg(0), split.reg(count), b.undef(Kinds.of(split.reg(count)))));
    }

    static Optional<Plan> undefineVector(Instr instr, Bindings in) {
        boolean isUndefined = instr.registersRead().stream().allMatch(Plans::isUndefined)
                || (instr.is(G_SHUFFLE_VECTOR)
                        && Arrays.stream(instr.operand(3).shuffleMask()).allMatch(index -> index < 0));
        return isUndefined ? Plans.replacing(instr, b -> b.undef(instr.reg(0))) : Optional.empty();
    }
}
