package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.legalizer.internal.LegalizerPass;
import dev.gisel.legalizer.internal.TargetRules;
import dev.gisel.legalizer.internal.action.GenericActions;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Rewrite;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.TypeChange;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.match.Legality;
import dev.gisel.rewrite.internal.match.Matcher;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.Replacing;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.sample.Instances;
import dev.gisel.rewrite.internal.tree.DoClause;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes the legalizer's rules of the trees that users write, and answers what the rule language asks of the legalizer. */
public abstract class LegalizerHost implements Host, Legality {
    @Override
    public final Set<Stage> stages() {
        return Set.of(Stage.LEGALIZER);
    }

    @Override
    public final boolean isLegal(Query query, Subtarget subtarget, PassOptions options) {
        UserRules users = options.extension() instanceof UserRules given ? given : null;
        Rule rule = Query.isAskedAbout(query.opcode())
                ? LegalizerPass.rulesFor(subtarget, users).decide(query)
                : null;
        return !Query.isAskedAbout(query.opcode()) || (rule != null && rule.action() == Action.LEGAL);
    }

    @Override
    public final Set<String> builtInNames(Target target, String wanted) {
        TargetRules part = target.part(TargetRules.class);
        Set<String> names = new TreeSet<>();
        for (Release release : Release.ALL) {
            for (String processor : target.in(release).names(Target.Vocabulary.PROCESSORS)) {
                for (String triple : names.contains(wanted) ? List.<String>of() : part.tellingTriples()) {
                    names.addAll(part.rulesFor(target.in(release).subtarget(triple, processor, ""))
                            .names());
                }
            }
        }
        return names;
    }

    @Override
    public final void check(RuleTree rule, Target target) {
        if (rule.body() instanceof DoClause clause) {
            Action action = actionOf(clause);
            ActionTable actions = GenericActions.table();
            for (Opcode opcode : rule.opcodes()) {
                if ((action.changesType() || action == Action.LOWER)
                        && actions.find(action, (Generic) opcode) == null) {
                    throw clause.place()
                            .error(
                                    opcode + " has no action '" + clause.action() + "'",
                                    "say what it becomes with 'match' and 'into'");
                }
            }
        }
    }

    private static Action actionOf(DoClause clause) {
        return Arrays.stream(Action.values())
                .filter(action -> action.toString().equals(clause.action()))
                .findFirst()
                .orElse(Action.FEWER_ELEMENTS);
    }

    static Rule ruleOf(RuleTree tree, RuleOverlay overlay) {
        PatternRule pattern = tree.pattern();
        Condition condition = Condition.of(tree.words(), query -> match(tree, query, overlay) != null);
        if (pattern != null) {
            Rewrite rewrite = (b, instr) -> {
                Replacing.emit(
                        pattern, Objects.requireNonNull(match(tree, Query.of(instr), overlay)), Sink.verbatim(b));
                instr.erase();
            };
            return new Rule(tree.name(), condition, Action.CUSTOM, null, Guarded.around(rewrite), tree::declaredAt);
        }
        DoClause clause = (DoClause) tree.body();
        Action action = actionOf(clause);
        Expr type = clause.type();
        if (type == null) {
            return new Rule(
                    tree.name(),
                    condition,
                    action,
                    null,
                    rewrite(action, clause.argument(), overlay),
                    tree::declaredAt);
        }
        TypeChange change = TypeChange.of(
                clause.typeIndex(),
                clause.argument(),
                query -> type.type(new Bindings(query, overlay.subtarget())).plain());
        return Guarded.retyping(tree.name(), condition, action, change, tree.declaredAt());
    }

    private static @Nullable Bindings match(RuleTree tree, Query query, RuleOverlay overlay) {
        PatternRule pattern = tree.pattern();
        Bindings in = new Bindings(query, overlay.subtarget());
        boolean matches = tree.isFor(query.opcode(), query.intrinsic())
                && (pattern == null || query.instr() != null)
                && Matcher.matches(tree, in)
                && (pattern == null || Instances.suitsVectors(pattern, in));
        return matches ? in : null;
    }

    private static @Nullable Rewrite rewrite(Action action, String reason, RuleOverlay overlay) {
        return switch (action) {
            case LOWER -> Guarded.around(Rewriter::lower);
            case CUSTOM -> Guarded.around(overlay::applyBuiltInCustom);
            default ->
                reason.isEmpty()
                        ? null
                        : (b, instr) -> {
                            throw new Refusal(reason);
                        };
        };
    }
}
