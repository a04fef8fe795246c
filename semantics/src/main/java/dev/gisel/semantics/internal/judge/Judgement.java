package dev.gisel.semantics.internal.judge;

import java.util.Set;

/** What came of a function, and the rules that took a step on it, if the compiler tells. */
public record Judgement(Outcome outcome, Set<Firing> fired) {
    /** A rule of a pass. It is declared at {@code FILE:LINE}, or that is empty. */
    public record Firing(String pass, String rule, String declaredAt) {}
}
