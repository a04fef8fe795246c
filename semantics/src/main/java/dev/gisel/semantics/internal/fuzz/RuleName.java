package dev.gisel.semantics.internal.fuzz;

import dev.gisel.rewrite.internal.tree.Stage;

/** All the rules of one name in the legalizer, the combiners, the banks or the selector. */
public record RuleName(String group, String name) implements Comparable<RuleName> {
    static RuleName of(Stage stage, String name) {
        return new RuleName(stage.toString().contains("combine") ? "combiners" : stage.toString(), name);
    }

    @Override
    public int compareTo(RuleName other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return group + ": " + name;
    }
}
