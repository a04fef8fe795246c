package dev.gisel.semantics.internal.judge;

import java.util.Set;

/** What came of a function, and the rules that took a step on it, if the compiler tells. */
public record Judgement(Outcome outcome, Set<Firing> fired) {
    /** A rule of a pass. */
    public record Firing(String pass, String rule) {}
}
