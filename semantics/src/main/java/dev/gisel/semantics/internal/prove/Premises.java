package dev.gisel.semantics.internal.prove;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.sample.Specimen;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.semantics.internal.value.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * What a claim leaves unknown beside its inputs, and what the rule's condition says of that: constants, facts, flags and
 * the floating-point mode.
 *
 * @param widths the bits of each unknown
 * @param constants those that are a matched constant's value
 * @param facts what those stand for that are facts
 * @param matched the constants of the first program that depend on the unknowns
 * @param emitted those of the second
 */
record Premises(
        Bindings known,
        Map<String, Integer> widths,
        Set<String> constants,
        Map<String, Expr> facts,
        Expr condition,
        Map<Reg, Expr> matched,
        Map<Reg, Expr> emitted) {

    /**
     * What follows from values of the unknowns. The conditions have one bit.
     *
     * @param registers the constants' values
     * @param facts the facts' values
     * @param fires whether the rule matches and does its work
     * @param fails whether it matches, and a constant of the replacement has no value
     * @param isInexact whether nothing can be told, because of {@link Formula#LONGEST_SHIFT}
     */
    record Case(Map<Reg, Value> registers, Map<Expr, Value> facts, Value fires, Value fails, Value isInexact) {}

    /** For a claim that has none. */
    static Premises none(Specimen specimen) {
        Bindings known =
                new Bindings(Query.of(specimen.subject()), specimen.function().subtarget());
        return new Premises(known, Map.of(), Set.of(), Map.of(), Expr.TRUE, Map.of(), Map.of());
    }

    Map<String, Value> draw(IntFunction<Value> numbers) {
        Map<String, Value> variables = new LinkedHashMap<>();
        widths.forEach((name, width) -> variables.put(name, numbers.apply(width)));
        return variables;
    }

    Case at(Map<String, Value> variables) {
        Formula formula = Formula.exact(known, variables);
        Map<Expr, Value> answers = new LinkedHashMap<>();
        Value holds = Value.TRUE;
        for (Map.Entry<String, Expr> entry : facts.entrySet()) {
            Expr fact = entry.getValue();
            if (fact.kind() == Expr.Kind.NUMBER || fact.kind() == Expr.Kind.TRUTH) {
                Value answer = formula.value(Expr.variable(fact.kind(), entry.getKey()), Value.TRUE);
                answers.put(fact, answer);
                holds = holds.and(FactMeanings.isInRange(fact, answer, known));
            }
        }
        holds = holds.and(formula.value(condition, holds));
        Map<Reg, Value> registers = new HashMap<>();
        for (Map.Entry<Reg, Expr> constant : matched.entrySet()) {
            registers.put(constant.getKey(), fill(constant.getKey().type(), formula.value(constant.getValue(), holds)));
        }
        Value matches = holds.and(formula.lacksValue().not());
        emitted.forEach((reg, expr) -> registers.put(reg, fill(reg.type(), formula.value(expr, matches))));
        Value exactly = matches.and(formula.shiftsTooFar().not());
        return new Case(
                registers,
                answers,
                exactly.and(formula.lacksValue().not()),
                exactly.and(formula.lacksValue()),
                formula.shiftsTooFar());
    }

    private static Value fill(LLT type, Value number) {
        return Value.join(Collections.nCopies(type.count(), number.sext(type.elementSize())));
    }
}
