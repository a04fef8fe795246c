package dev.gisel.rewrite.internal.sample;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.tree.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The shapes of instruction that a rule may fire on. A shape gives each variable a value.
 *
 * @param variables those that decide types and immediates
 * @param condition holds of every shape on which the rule fires, and perhaps of more. It may name further variables
 * @param sense holds of the shapes that mean something, to which a sample keeps
 * @param constantTypes the types of the constants that bind its numbers
 */
public record Domain(
        Generic opcode, Map<String, Expr.Kind> variables, Expr condition, Expr sense, List<Expr> constantTypes) {
    /** Returns all the well-formed instructions of an opcode. The variables are its types, in order. */
    public static Domain of(Generic opcode, Target target) {
        return of(opcode, Expr.TRUE, target);
    }

    public static Domain of(Generic opcode, Expr condition, Target target) {
        Map<String, Expr.Kind> variables = new LinkedHashMap<>();
        List<Expr> types = new ArrayList<>();
        for (int index = 0; index < Query.typeCount(opcode); index++) {
            variables.put("type" + index, Expr.Kind.TYPE);
            types.add(Expr.variable(Expr.Kind.TYPE, "type" + index));
        }
        if (opcode.isIntrinsic()) {
            // Its types are not among the variables, so nothing is known of them.
            Expr unknown = Expr.variable(Expr.Kind.TYPE, "?");
            return new Domain(
                    opcode,
                    variables,
                    condition.withLeaves(leaf -> leaf.operator().equals(Expr.TYPE_INDEX) ? unknown : leaf),
                    Expr.TRUE,
                    List.of());
        }
        Expr wellFormed = WellFormed.of(opcode, types, Map.of(), target);
        return new Domain(
                opcode, variables, Expr.allOf(List.of(wellFormed, condition.withTypes(types))), Expr.TRUE, List.of());
    }

    /** Whether the condition may tell apart the address spaces from this one up. */
    public boolean namesAddressSpaceFrom(int first) {
        return condition
                .parts()
                .anyMatch(part -> part.operator().equals("addrspace")
                        || (part.atom() instanceof LLT type && type.addressSpace() >= first));
    }

    /** Returns the features that the condition names. */
    public List<String> features() {
        return condition
                .parts()
                .filter(part -> part.operator().equals(Expr.FEATURE))
                .map(part -> (String) part.atom())
                .distinct()
                .toList();
    }
}
