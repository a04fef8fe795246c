package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.rewrite.internal.tree.Expr;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Weakens a rule's condition to what can be decided before there is an instruction. */
final class Hopes {
    private static final Expr FALSE = Expr.leaf(Expr.Kind.TRUTH, Expr.LITERAL, false);
    private static final Set<String> KNOWN_LEAVES = Set.of(Expr.LITERAL, Expr.FEATURE, "llvm");

    private Hopes() {}

    /** Returns a condition that holds wherever this one may. Beside constants, features and the release, it asks only about the given leaves. */
    static Expr of(Expr condition, Predicate<Expr> isGiven) {
        return weakened(condition, isGiven, true);
    }

    private static Expr weakened(Expr condition, Predicate<Expr> isGiven, boolean wanted) {
        String operator = condition.operator();
        if (operator.equals("and") || operator.equals("or") || operator.equals("not")) {
            List<Expr> operands = condition.operands().stream()
                    .map(operand -> weakened(operand, isGiven, wanted != operator.equals("not")))
                    .toList();
            return new Expr(condition.kind(), operator, operands, condition.atom());
        }
        return isDecidable(condition, isGiven) ? condition : wanted ? Expr.TRUE : FALSE;
    }

    static boolean isDecidable(Expr expr, Predicate<Expr> isGiven) {
        return expr.parts()
                .noneMatch(part -> part.isFact()
                        || (part.operands().isEmpty()
                                && !KNOWN_LEAVES.contains(part.operator())
                                && !isGiven.test(part)));
    }
}
