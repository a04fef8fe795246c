package dev.gisel.semantics.internal.validate;

import dev.gisel.semantics.internal.wave.Inputs;

/** What validation found of one function. Agreement is by sampling, and proves nothing. */
public sealed interface Verdict {
    record Agrees(int inputs) implements Verdict {}

    record Unknown(String reason) implements Verdict {}

    /**
     * A finding.
     *
     * @param inputs the smallest that were found to show it
     * @param pass the pass after which it first shows, or empty
     * @param rule the rule that broke it, with its place, or empty
     */
    record Differs(Inputs inputs, Difference difference, String pass, String rule) implements Verdict {}
}
