package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A name, a condition and an action. */
public final class Rule implements NamedRule {
    private final String name;
    private final Condition condition;
    private final Action action;
    private final @Nullable TypeChange change;
    private final @Nullable Rewrite rewrite;
    private final Supplier<String> place;
    private @Nullable Gap gap;

    /** The instructions on which LLVM gives up, and the correction by which a rule takes them. */
    record Gap(Correction correction, Predicate<Query> covers) {}

    /** An action that changes a type needs the change, and a custom one the rewrite, which for others replaces the generic way. */
    public Rule(
            String name,
            Condition condition,
            Action action,
            @Nullable TypeChange change,
            @Nullable Rewrite rewrite,
            Supplier<String> place) {
        this.name = name;
        this.condition = condition;
        this.action = action;
        this.change = change;
        this.rewrite = rewrite;
        this.place = place;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String declaredAt() {
        return place.get();
    }

    public Condition condition() {
        return condition;
    }

    public Action action() {
        return action;
    }

    public @Nullable TypeChange change() {
        return change;
    }

    void setGap(@Nullable Gap gap) {
        this.gap = gap;
    }

    /** Does the action on an instruction for which the condition holds. */
    public void apply(Rewriter b, Instr instr, Query query) {
        if (gap != null && gap.covers.test(query)) {
            b.require(gap.correction);
        }
        if (rewrite != null) {
            rewrite.apply(b, instr);
        } else if (change != null) {
            b.retype(action, instr, change.index(), change.newType(query).withKind(change.kind()));
        } else if (action == Action.LOWER) {
            b.lower(instr);
        } else if (action == Action.UNSUPPORTED) {
            throw new Refusal("it calls this unsupported");
        }
    }

    @Override
    public String toString() {
        return name + ": " + action + (change == null ? "" : " " + change)
                + (condition == Condition.ALWAYS ? "" : " when " + condition);
    }
}
