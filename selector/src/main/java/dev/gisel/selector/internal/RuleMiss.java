package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Matcher;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.Objects;

/** What a rule needs of an instruction that it did not match. It is worked out only for an error. */
record RuleMiss(RuleTree rule, Instr root) {
    @Override
    public String toString() {
        PatternRule tree = Objects.requireNonNull(rule.pattern());
        if (!Matcher.matches(tree, new Bindings(root, Stage.SELECTOR, PassOptions.DEFAULT), in -> true)) {
            return "`"
                    + String.join(
                            "; ", tree.pattern().stream().map(MirLine::text).toList()) + "`";
        }
        return "`" + rule.words().substring(rule.words().indexOf(" and ") + " and ".length()) + "`";
    }
}
