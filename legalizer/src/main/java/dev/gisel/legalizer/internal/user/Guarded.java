package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.TypeChange;
import dev.gisel.rewrite.internal.match.Guard;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;

/** The legalizer's actions, checked as users' rules need them. */
public final class Guarded {
    private Guarded() {}

    public static Rewrite around(Rewrite rewrite) {
        return (b, instr) -> Guard.run(instr, () -> rewrite.apply(b, instr));
    }

    /** Makes a rule that does a generic action, once it has seen that the new type goes the action's way. */
    public static Rule retyping(String name, Condition condition, Action action, TypeChange change, String place) {
        Rewrite rewrite = (b, instr) -> retype(b, instr, action, change.index(), change.newType(Query.of(instr)));
        return new Rule(name, condition, action, change, around(rewrite), () -> place);
    }

    /** For widening and narrowing a vector, a scalar stands for the elements. */
    public static void retype(Rewriter b, Instr instr, Action action, int index, LLT wanted) {
        LLT old = Query.of(instr).type(index);
        Refusal.unless(old.isValid(), "it has no type" + index);
        boolean resizes = action == Action.WIDEN || action == Action.NARROW;
        LLT type = resizes && !wanted.isVector() ? old.withElement(wanted) : wanted;
        boolean grows = action == Action.WIDEN || action == Action.MORE_ELEMENTS;
        boolean sensible = action == Action.BITCAST
                ? type.size() == old.size()
                : grows == type.size() > old.size()
                        && (resizes
                                ? type.count() == old.count() && type.element().isScalar()
                                : type.element() == old.element());
        Refusal.unless(sensible && type != old, "'" + action + "' cannot turn " + old + " into " + type);
        b.retype(action, instr, index, type);
    }
}
