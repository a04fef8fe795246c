package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Matcher;
import dev.gisel.rewrite.internal.match.Replacing;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.sample.Instances;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Makes a pattern of a rule. What the rule's last line and the processor decide is tested before the matcher starts. */
final class RulePattern {
    private final RuleTree rule;
    private final PatternRule tree;
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final List<Requirement> requirements = new ArrayList<>();
    private final List<Expr> laterTests = new ArrayList<>();

    private RulePattern(RuleTree rule, TargetSelection target, Subtarget subtarget) {
        this.rule = rule;
        this.tree = Objects.requireNonNull(rule.pattern());
        this.target = target;
        this.subtarget = subtarget;
        for (int index = 0; index < tree.root().results().size(); index++) {
            require(index, tree.root().results().get(index));
        }
        require(rule.condition());
    }

    static Pattern builtIn(RuleTree rule, TargetSelection target, Subtarget subtarget) {
        RulePattern pattern = new RulePattern(rule, target, subtarget);
        return pattern.with(root -> pattern.match(root, PassOptions.DEFAULT, false));
    }

    static Pattern added(RuleTree rule, TargetSelection target, Subtarget subtarget, PassOptions options) {
        RulePattern pattern = new RulePattern(rule, target, subtarget);
        return pattern.with(root -> pattern.match(root, options, true));
    }

    private Pattern with(Function<Instr, Match> matcher) {
        return new Pattern(rule.name(), requirements, matcher, instr -> false, rule::declaredAt);
    }

    private void require(int index, MirLine.Register result) {
        Expr type = result.type();
        if (type != null && type.atom() instanceof LLT literal) {
            requirements.add(new Requirement.OfType(index, List.of(literal.plain())));
        }
        if (result.bank() != null) {
            requirements.add(new Requirement.OnBank(index, result.bank()));
        }
    }

    private void require(Expr test) {
        boolean isNegated = test.operator().equals("not");
        Expr leaf = isNegated ? test.operand(0) : test;
        if (test.operator().equals("and")) {
            require(test.operand(0));
            require(test.operand(1));
        } else if (!leaf.operator().equals(Expr.FEATURE)) {
            laterTests.add(test);
        } else if (subtarget.has((String) leaf.atom()) == isNegated) {
            requirements.add(new Requirement.Never((isNegated ? "a GPU without " : "the feature ") + leaf.atom()));
        }
    }

    private boolean passesLaterTests(Bindings in) {
        for (Expr test : laterTests) {
            if (!test.holds(in)) {
                return false;
            }
        }
        return true;
    }

    private Match match(Instr root, PassOptions options, boolean isAdded) {
        // Before the matcher, whose questions about corrections are shown to the user.
        String lacking = lacking();
        if (!isAdded && !lacking.isEmpty()) {
            return Match.no("a GPU that has " + lacking);
        }
        Bindings in = new Bindings(root, Stage.SELECTOR, options);
        if (!Matcher.matches(tree, in, this::passesLaterTests)) {
            return Match.no(new RuleMiss(rule, root));
        }
        if (isAdded && !Instances.suitsVectors(tree, in)) {
            return Match.no("scalars");
        }
        return Match.yes(out -> Replacing.emit(tree, in, sink(out, target)));
    }

    private String lacking() {
        for (MirLine line : tree.replacement()) {
            String name = line.isSelected() ? target.lacking(line, subtarget) : "";
            if (!name.isEmpty()) {
                return name;
            }
        }
        return "";
    }

    /** Generic lines are made as they are written, and selected next. */
    static Sink sink(InstrWriter out, TargetSelection target) {
        Sink own = target.sink(out);
        return line -> (line.written().isSelected() ? own : Sink.verbatim(out.generic())).emit(line);
    }
}
