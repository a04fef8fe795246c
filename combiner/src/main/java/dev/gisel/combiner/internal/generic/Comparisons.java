package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import dev.gisel.rewrite.internal.match.Replacing;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Rewrites of logic on comparisons. */
final class Comparisons {
    private static final int MOST_INVERTED = 256;

    private Comparisons() {}

    /** De Morgan's laws take a negation down to the comparisons, if those are all of integers or all of floats. */
    static Optional<Plan> invert(Instr negation, Bindings in) {
        List<Bits> masks = Plans.constants(negation.reg(2));
        if (masks.isEmpty() || !masks.stream().allMatch(mask -> mask.atMost(2) == 1)) {
            return Optional.empty();
        }
        List<Reg> values = new ArrayList<>(List.of(negation.reg(1)));
        Set<Generic> leaves = EnumSet.noneOf(Generic.class);
        for (int index = 0; index < values.size(); index++) {
            Instr def = values.get(index).def();
            if (def == null || !values.get(index).hasOneUse() || index > MOST_INVERTED) {
                return Optional.empty();
            } else if (def.is(G_AND) || def.is(G_OR)) {
                values.addAll(def.sources());
            } else if (!(def.is(G_ICMP) || def.is(G_FCMP)) || (leaves.add(def.generic()) && leaves.size() > 1)) {
                return Optional.empty();
            }
        }
        return Plans.replacing(negation, b -> {
            values.forEach(value -> invertInPlace(Objects.requireNonNull(value.def())));
            if (negation.reg(0).regClass() != null && negation.reg(1).regClass() == null) {
                negation.reg(1).setRegClass(negation.reg(0).regClass());
            }
            Combining.passOn(b, negation.reg(0), negation.reg(1));
        });
    }

    private static void invertInPlace(Instr instr) {
        if (instr.is(G_AND) || instr.is(G_OR)) {
            instr.setOpcode(instr.is(G_AND) ? G_OR : G_AND);
            instr.setFlags(Replacing.withStale(Flags.NONE, instr.flags(), instr.function()));
        } else {
            instr.setOperand(1, Operand.of(instr.operand(1).comparison().inverse()));
        }
        instr.changed();
    }

    static Optional<Plan> join(Instr logic, Bindings in) {
        Instr left = logic.reg(1).def();
        Instr right = logic.reg(2).def();
        if (left == null
                || right == null
                || !left.is(right.opcode())
                || !logic.reg(1).hasOneUse()
                || !logic.reg(2).hasOneUse()) {
            return Optional.empty();
        }
        return left.is(G_FCMP)
                ? joinFloats(logic, left, right, in)
                : left.is(G_ICMP) ? joinRanges(logic, left, right, in) : Optional.empty();
    }

    /** A predicate of floats is a set of outcomes. */
    private static Optional<Plan> joinFloats(Instr logic, Instr left, Instr right, Bindings in) {
        boolean isSwapped = left.reg(2) == right.reg(3) && left.reg(3) == right.reg(2);
        if (!(isSwapped || (left.reg(2) == right.reg(2) && left.reg(3) == right.reg(3)))
                || !logic.reg(0).hasOneUse()
                || !Plans.isAllowed(in, G_FCMP, left.type(0), left.type(2))) {
            return Optional.empty();
        }
        int first = left.operand(1).comparison().code();
        Comparison second = isSwapped
                ? right.operand(1).comparison().swapped()
                : right.operand(1).comparison();
        Comparison both = Objects.requireNonNull(
                Comparison.ofCode(logic.is(G_AND) ? first & second.code() : first | second.code()));
        return Plans.replacingAnew(
                logic,
                (b, result) -> both == Comparison.F_FALSE || both == Comparison.F_TRUE
                        ? b.constant(result, both == Comparison.F_TRUE ? 1 : 0)
                        : b.compare(both, left.flags() | right.flags(), result, left.reg(2), left.reg(3)));
    }

    /** Two ranges that touch are one, and so are two that differ in one bit once that is masked. */
    private static Optional<Plan> joinRanges(Instr logic, Instr left, Instr right, Bindings in) {
        Reg value = left.reg(2);
        Reg other = right.reg(2);
        Bits leftBound = Values.constant(left.reg(3));
        Bits rightBound = Values.constant(right.reg(3));
        LLT type = Kinds.of(value);
        if (leftBound == null
                || rightBound == null
                || !type.isScalar()
                || value.type() != other.type()
                || !Plans.isAllowed(in, G_AND, type.plain())
                || !Plans.isAllowed(in, G_ADD, type.plain())) {
            return Optional.empty();
        }
        Range first = Range.passing(left.operand(1).comparison(), leftBound);
        Range second = Range.passing(right.operand(1).comparison(), rightBound);
        if (value != other) {
            first = first.minus(addendOf(value));
            second = second.minus(addendOf(other));
            value = withoutAddend(value);
            if (value != withoutAddend(other)) {
                return Optional.empty();
            }
        }
        boolean isAnd = logic.is(G_AND);
        first = isAnd ? first.complement() : first;
        second = isAnd ? second.complement() : second;
        Range union = first.union(second);
        Bits differing = union == null ? first.bitApartFrom(second) : null;
        if (union == null && differing == null) {
            return Optional.empty();
        }
        Range joined = union != null ? union : Comparison.ULT.holds(first.start(), second.start()) ? first : second;
        Range.Test test = (isAnd ? joined.complement() : joined).asTest();
        Reg tested = value;
        return Plans.replacingAnew(logic, (b, result) -> {
            Reg input = differing == null ? tested : b.and(type, tested, b.constant(type, differing.not()));
            input = test.addend().isZero()
                    ? input
                    : b.emit(G_ADD, logic.flags(), type, input, b.constant(type, test.addend()));
            return b.compare(test.comparison(), result, input, b.constant(type, test.bound()));
        });
    }

    private static Bits addendOf(Reg value) {
        Instr sum = value.def(G_ADD);
        Bits addend = sum == null ? null : Values.constant(sum.reg(2));
        return addend == null ? Bits.zero(value.size()) : addend;
    }

    private static Reg withoutAddend(Reg value) {
        return addendOf(value).isZero()
                ? value
                : Objects.requireNonNull(value.def()).reg(1);
    }
}
