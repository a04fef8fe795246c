package dev.gisel.rewrite.internal.tree;

import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;

/** The rules of one file, and the built-in ones that it switches off. */
public record RuleFile(ImmutableList<RuleTree> rules, ImmutableList<Disabled> disabled) {
    /** The built-in rules of a name, or all, in some stages. */
    public record Disabled(String name, Set<Stage> stages) {
        public static final String ALL = "all";

        public boolean covers(String rule, Stage stage) {
            return stages.contains(stage) && (name.equals(ALL) || name.equals(rule));
        }
    }
}
