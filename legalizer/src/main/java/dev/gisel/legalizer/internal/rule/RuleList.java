package dev.gisel.legalizer.internal.rule;

import static dev.gisel.legalizer.internal.rule.Conditions.any;
import static dev.gisel.legalizer.internal.rule.Conditions.countAbove;
import static dev.gisel.legalizer.internal.rule.Conditions.countBelow;
import static dev.gisel.legalizer.internal.rule.Conditions.countNotMultipleOf;
import static dev.gisel.legalizer.internal.rule.Conditions.elementNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.elementWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.isScalar;
import static dev.gisel.legalizer.internal.rule.Conditions.isVector;
import static dev.gisel.legalizer.internal.rule.Conditions.isVectorOf;
import static dev.gisel.legalizer.internal.rule.Conditions.largerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.not;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarNarrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarNotMultipleOf;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarNotPow2;
import static dev.gisel.legalizer.internal.rule.Conditions.scalarWiderThan;
import static dev.gisel.legalizer.internal.rule.Conditions.smallerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.TypeChanges.to;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toCount;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toCountMultipleOf;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toElement;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toElementSizeOf;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toElementsOf;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toMultipleOf;
import static dev.gisel.legalizer.internal.rule.TypeChanges.toPow2Elements;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rules of some opcodes or intrinsics, in the order in which they are tried. Each call adds one or two. */
public final class RuleList {
    private final RuleTable table;
    private final List<Rule> rules = new ArrayList<>();
    private Rule.@Nullable Gap gap;

    RuleList(RuleTable table) {
        this.table = table;
    }

    Rule[] rules() {
        return rules.toArray(new Rule[0]);
    }

    RuleList followedBy(RuleList others) {
        RuleList both = new RuleList(table);
        both.rules.addAll(rules);
        both.rules.addAll(others.rules);
        return both;
    }

    private RuleList add(
            String name, Condition condition, Action action, @Nullable TypeChange change, @Nullable Rewrite rewrite) {
        Rule rule = new Rule(name, condition, action, change, rewrite, table.nextPlace());
        rule.setGap(gap);
        rules.add(rule);
        return this;
    }

    /** Says that LLVM gives up on these instructions, so the rules that follow take them only by the correction. */
    public RuleList beyondLlvm(Correction correction, Predicate<Query> which) {
        gap = new Rule.Gap(correction, which);
        return this;
    }

    /** Says that LLVM has no rules for these of the list's opcodes, or for all if none is named. */
    public RuleList unknownToLlvm(Generic... opcodes) {
        List<Generic> unknown = List.of(opcodes);
        return beyondLlvm(Correction.MORE_ARITHMETIC, query -> unknown.isEmpty() || unknown.contains(query.opcode()));
    }

    /** Adds rules only on some GPUs: {@code .onlyIf(packed, list -> list.legalFor(...))}. */
    public RuleList onlyIf(boolean wanted, Consumer<RuleList> more) {
        if (wanted) {
            more.accept(this);
        }
        return this;
    }

    public RuleList legal(String name) {
        return legalIf(name, Condition.ALWAYS);
    }

    public RuleList legalIf(String name, Condition condition) {
        return add(name, condition, Action.LEGAL, null, null);
    }

    /** Legal if type 0 is one of these. */
    public RuleList legalFor(String name, LLT... types) {
        return legalIf(name, typeIs(0, types));
    }

    public RuleList legalFor(String name, List<LLT> types) {
        return legalIf(name, typeIs(0, types));
    }

    /** Legal if any of these holds, such as {@code types(S32, S64)}. */
    public RuleList legalFor(String name, Condition... choices) {
        return legalIf(name, any(choices));
    }

    public RuleList lower(String name) {
        return lowerIf(name, Condition.ALWAYS);
    }

    public RuleList lowerIf(String name, Condition condition) {
        return add(name, condition, Action.LOWER, null, null);
    }

    public RuleList lowerFor(String name, LLT... types) {
        return lowerIf(name, typeIs(0, types));
    }

    public RuleList lowerFor(String name, Condition... choices) {
        return lowerIf(name, any(choices));
    }

    public RuleList custom(String name, Rewrite rewrite) {
        return customIf(name, Condition.ALWAYS, rewrite);
    }

    public RuleList customIf(String name, Condition condition, Rewrite rewrite) {
        return add(name, condition, Action.CUSTOM, null, rewrite);
    }

    public RuleList customFor(String name, Rewrite rewrite, LLT... types) {
        return customIf(name, typeIs(0, types), rewrite);
    }

    public RuleList customFor(String name, Rewrite rewrite, Condition... choices) {
        return customIf(name, any(choices), rewrite);
    }

    public RuleList unsupported(String name) {
        return unsupportedIf(name, Condition.ALWAYS);
    }

    public RuleList unsupportedIf(String name, Condition condition) {
        return add(name, condition, Action.UNSUPPORTED, null, null);
    }

    /** Refuses with a reason of its own, such as "this GPU has no TFE". */
    public RuleList unsupportedIf(String name, Condition condition, String reason) {
        return add(name, condition, Action.UNSUPPORTED, null, (b, instr) -> {
            throw new Refusal(reason);
        });
    }

    public RuleList widenIf(String name, Condition condition, TypeChange change) {
        return add(name, condition, Action.WIDEN, change, null);
    }

    public RuleList narrowIf(String name, Condition condition, TypeChange change) {
        return add(name, condition, Action.NARROW, change, null);
    }

    public RuleList fewerElementsIf(String name, Condition condition, TypeChange change) {
        return add(name, condition, Action.FEWER_ELEMENTS, change, null);
    }

    public RuleList moreElementsIf(String name, Condition condition, TypeChange change) {
        return add(name, condition, Action.MORE_ELEMENTS, change, null);
    }

    public RuleList bitcastIf(String name, Condition condition, TypeChange change) {
        return add(name, condition, Action.BITCAST, change, null);
    }

    public RuleList minScalar(String name, int index, LLT min) {
        return widenIf(name, scalarNarrowerThan(index, min.size()), to(index, min));
    }

    public RuleList maxScalar(String name, int index, LLT max) {
        return narrowIf(name, scalarWiderThan(index, max.size()), to(index, max));
    }

    public RuleList clampScalar(String name, int index, LLT min, LLT max) {
        return minScalar(name, index, min).maxScalar(name, index, max);
    }

    /** Widens a scalar, or a vector's elements. */
    public RuleList minElement(String name, int index, LLT min) {
        return widenIf(name, elementNarrowerThan(index, min.size()), toElementsOf(index, min));
    }

    public RuleList maxElement(String name, int index, LLT max) {
        return narrowIf(name, elementWiderThan(index, max.size()), toElementsOf(index, max));
    }

    /** Widens or narrows a scalar to the size of another type's element. */
    public RuleList scalarSameSizeAs(String name, int index, int other) {
        return scalarSameSizeAs(name, index, other, toElementSizeOf(index, other));
    }

    /** Does the same, to a type of no definite kind. */
    public RuleList anyScalarSameSizeAs(String name, int index, int other) {
        return scalarSameSizeAs(
                name, index, other, toElementSizeOf(index, other).ofAnyKind());
    }

    private RuleList scalarSameSizeAs(String name, int index, int other, TypeChange change) {
        Condition scalars = isScalar(index).and(not(isVector(other)));
        return widenIf(name, scalars.and(smallerThan(index, other)), change)
                .narrowIf(name, scalars.and(largerThan(index, other)), change);
    }

    public RuleList widenToPow2(String name, int index) {
        return widenToPow2(name, index, 1);
    }

    /** Widens a scalar whose size is no power of two to one that is, of at least so many bits. */
    public RuleList widenToPow2(String name, int index, int minBits) {
        return widenIf(name, scalarNotPow2(index), toPow2Elements(index, minBits));
    }

    public RuleList widenToMultiple(String name, int index, int bits) {
        return widenIf(name, scalarNotMultipleOf(index, bits), toMultipleOf(index, bits));
    }

    public RuleList scalarize(String name, int index) {
        return fewerElementsIf(name, isVector(index), toElement(index));
    }

    /** Splits longer vectors of the element into pieces of this length; the last may be shorter. */
    public RuleList maxCount(String name, int index, LLT element, int count) {
        return fewerElementsIf(name, isVectorOf(index, element).and(countAbove(index, count)), toCount(index, count));
    }

    public RuleList minCount(String name, int index, LLT element, int count) {
        return moreElementsIf(name, isVectorOf(index, element).and(countBelow(index, count)), toCount(index, count));
    }

    /** Pads and splits vectors of the element into pieces of exactly this length. */
    public RuleList exactCount(String name, int index, LLT element, int count) {
        return moreElementsIf(
                        name,
                        isVectorOf(index, element).and(countNotMultipleOf(index, count)),
                        toCountMultipleOf(index, count))
                .maxCount(name, index, element, count);
    }
}
