package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Matcher;
import dev.gisel.rewrite.internal.match.Query;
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
import org.jspecify.annotations.Nullable;

/** Makes a pattern of a rule. What the rule's last line and the processor decide is tested before the matcher starts. */
final class RulePattern {

    private final RuleTree rule;
    private final PatternRule tree;
    private final TargetSelection target;
    private final Subtarget subtarget;
    private final List<Requirement> requirements = new ArrayList<>();
    private final List<Expr> laterTests = new ArrayList<>();
    private volatile @Nullable String lacking;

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
        return pattern.with(root -> pattern.lacking().isEmpty()
                ? pattern.match(root, PassOptions.DEFAULT, false)
                : Match.no("a GPU that has " + pattern.lacking()));
    }

    static Pattern added(RuleTree rule, TargetSelection target, Subtarget subtarget, PassOptions options) {
        RulePattern pattern = new RulePattern(rule, target, subtarget);
        return pattern.with(root -> pattern.match(root, options, true));
    }

    private Pattern with(Function<Instr, Match> matcher) {
        return new DeclaredPattern(rule.name(), requirements, matcher, Pattern.WITHIN_LLVM, rule::declaredAt);
    }

    private void require(int index, MirLine.Register result) {
        Expr type = result.type();
        if (type != null && type.isFixed()) {
            requirements.add(ofType(index, List.of(type)));
        }
        if (result.bank() != null) {
            requirements.add(new Requirement.OnBank(index, result.bank()));
        }
    }

    private void require(Expr test) {
        if (test.operator().equals("and")) {
            require(test.operand(0));
            require(test.operand(1));
        } else if (!test.isFixed()) {
            laterTests.add(test);
            List<Expr> members = test.operator().equals("in")
                    ? test.operands().subList(1, test.operands().size())
                    : List.of();
            if (!members.isEmpty() && isResultType(test.operand(0)) && areFixed(members)) {
                requirements.add(ofType(0, members));
            }
        } else if (!test.holds(onProcessor())) {
            requirements.add(new Requirement.Never(demandOf(test)));
        }
    }

    private boolean isResultType(Expr type) {
        Expr written = tree.root().results().isEmpty()
                ? null
                : tree.root().results().get(0).type();
        return written != null
                && !type.variable().isEmpty()
                && written.variable().equals(type.variable());
    }

    private Requirement ofType(int index, List<Expr> written) {
        List<LLT> types = new ArrayList<>();
        for (Expr type : written) {
            LLT plain = type.type(onProcessor()).plain();
            if (!types.contains(plain)) {
                types.add(plain);
            }
        }
        return new Requirement.OfType(index, types);
    }

    private Bindings onProcessor() {
        return new Bindings(Query.of(Generic.OTHER), subtarget);
    }

    private static boolean areFixed(List<Expr> exprs) {
        for (Expr expr : exprs) {
            if (!expr.isFixed()) {
                return false;
            }
        }
        return true;
    }

    private static String demandOf(Expr test) {
        boolean isNegated = test.operator().equals("not");
        Expr leaf = isNegated ? test.operand(0) : test;
        return leaf.operator().equals(Expr.FEATURE)
                ? (isNegated ? "a GPU without " : "the feature ") + leaf.atom()
                : "another GPU or release";
    }

    private boolean passesLaterTests(Bindings in) {
        for (int index = 0; index < laterTests.size(); index++) {
            if (!laterTests.get(index).holds(in)) {
                return false;
            }
        }
        return true;
    }

    private Match match(Instr root, PassOptions options, boolean isAdded) {
        Bindings in = new Bindings(root, Stage.SELECTOR, options);
        if (!Matcher.matches(tree, in, this::passesLaterTests)) {
            return Match.no(new RuleMiss(rule, root));
        }
        if (isAdded && !Instances.suitsVectors(tree, in)) {
            return Match.no("scalars");
        }
        return Match.yes(out -> Replacing.emit(tree, in, sink(out, target)));
    }

    /** Searching the facts is slow, so it waits until an instruction has the rule's types. */
    private String lacking() {
        String name = lacking;
        if (name == null) {
            name = "";
            for (MirLine line : tree.replacement()) {
                name = name.isEmpty() && line.isSelected() ? target.lacking(line, subtarget) : name;
            }
            lacking = name;
        }
        return name;
    }

    /** Generic lines are made as they are written, and selected next. */
    static Sink sink(InstrWriter out, TargetSelection target) {
        Sink own = target.sink(out);
        return line -> (line.written().isSelected() ? own : Sink.verbatim(out.generic())).emit(line);
    }
}
