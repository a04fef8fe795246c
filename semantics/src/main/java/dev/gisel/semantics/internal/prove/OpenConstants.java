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
import java.util.function.IntFunction;

/**
 * The variables of a pattern that stand for any constant which meets its condition.
 *
 * @param widths the bits of each variable
 * @param matched the constants of the first program that depend on them
 * @param emitted those of the second
 */
record OpenConstants(
        Bindings known, Map<String, Integer> widths, Expr condition, Map<Reg, Expr> matched, Map<Reg, Expr> emitted) {
    /**
     * What follows from values of the variables. The conditions have one bit.
     *
     * @param registers the constants' values
     * @param fires whether the rule matches and does its work
     * @param fails whether it matches, and a constant of the replacement has no value
     * @param isInexact whether nothing can be told, because of {@link Formula#LONGEST_SHIFT}
     */
    record Case(Map<Reg, Value> registers, Value fires, Value fails, Value isInexact) {}

    /** For a claim that has none. */
    static OpenConstants none(Specimen specimen) {
        Bindings known =
                new Bindings(Query.of(specimen.subject()), specimen.function().subtarget());
        return new OpenConstants(known, Map.of(), Expr.TRUE, Map.of(), Map.of());
    }

    Map<String, Value> draw(IntFunction<Value> numbers) {
        Map<String, Value> variables = new LinkedHashMap<>();
        widths.forEach((name, width) -> variables.put(name, numbers.apply(width)));
        return variables;
    }

    Case at(Map<String, Value> variables) {
        Formula formula = Formula.exact(known, variables);
        Map<Reg, Value> registers = new HashMap<>();
        Value holds = formula.value(condition, Value.TRUE);
        matched.forEach((reg, expr) -> registers.put(reg, fill(reg.type(), formula.value(expr, holds))));
        Value matches = holds.and(formula.lacksValue().not());
        emitted.forEach((reg, expr) -> registers.put(reg, fill(reg.type(), formula.value(expr, matches))));
        Value exactly = matches.and(formula.shiftsTooFar().not());
        return new Case(
                registers,
                exactly.and(formula.lacksValue().not()),
                exactly.and(formula.lacksValue()),
                formula.shiftsTooFar());
    }

    private static Value fill(LLT type, Value number) {
        return Value.join(Collections.nCopies(type.count(), number.sext(type.elementSize())));
    }
}
