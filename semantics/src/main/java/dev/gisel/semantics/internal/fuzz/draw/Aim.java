package dev.gisel.semantics.internal.fuzz.draw;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What to draw so that a rule may fire: an instance of its pattern, or else one of its opcodes. */
public final class Aim {
    private final List<String> subjects;
    private final Instance.@Nullable Plan plan;
    private final Expr condition;

    private Aim(List<String> subjects, Instance.@Nullable Plan plan, Expr condition) {
        this.subjects = subjects;
        this.plan = plan;
        this.condition = condition;
    }

    /** Aims at a rule in Java, of which only the opcode or intrinsic is known. */
    public static Aim at(String subject) {
        return new Aim(List.of(subject), null, Expr.TRUE);
    }

    public static Aim at(RuleTree rule) {
        PatternRule pattern = rule.pattern();
        return new Aim(
                List.copyOf(new TreeSet<>(rule.subjects())),
                pattern == null
                        ? null
                        : new Instance.Plan(pattern, rule.stages().contains(Stage.SELECTOR)),
                Hopes.of(
                        rule.condition(),
                        leaf -> pattern == null && leaf.operator().equals(Expr.TYPE_INDEX)));
    }

    /** Whether the rule's condition can hold on a processor. */
    public boolean isPossibleOn(Subtarget subtarget) {
        return Hopes.of(plan == null ? condition : plan.condition, leaf -> false)
                .holds(new Bindings(Query.of(Generic.OTHER), subtarget));
    }

    /** Whether the catalog has what it needs. */
    public boolean canBeDrawn(Catalog catalog) {
        return subjects.stream().anyMatch(catalog::has);
    }

    /** Whether the function would be left without a verdict. */
    public boolean isUnjudged(Catalog catalog) {
        return plan == null
                ? subjects.stream().allMatch(catalog::isUnjudged)
                : plan.names().anyMatch(catalog::isUnjudged);
    }

    void addTo(Sketch sketch) {
        if (plan != null && Instance.addTo(sketch, plan)) {
            return;
        }
        String subject = sketch.dice.pick(subjects);
        Figure figure = sketch.catalog.figure(subject, sketch.dice);
        if (sketch.catalog.isUnjudged(subject) && !sketch.isUnjudged) {
            return;
        }
        if (figure instanceof Operation operation && plan == null) {
            operation.addIf(sketch, types -> {
                Query query = operation.query(types);
                return query == null || condition.holds(new Bindings(query, sketch.catalog.subtarget));
            });
        } else if (figure != null) {
            figure.addTo(sketch);
        }
    }
}
