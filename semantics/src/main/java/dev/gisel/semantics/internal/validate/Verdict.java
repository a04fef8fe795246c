package dev.gisel.semantics.internal.validate;

import dev.gisel.semantics.internal.wave.Inputs;
import java.util.List;

/** What validation found of one function. Agreement is by sampling, and proves nothing. */
public sealed interface Verdict {
    /**
     * No input showed a difference.
     *
     * @param inputs those on which something was compared
     * @param reached in how many of the original's blocks a lane ran on those
     * @param blocks how many its entry leads to
     */
    record Agrees(int inputs, int reached, int blocks) implements Verdict {}

    record Unknown(String reason) implements Verdict {}

    /**
     * A finding.
     *
     * @param inputs the smallest that were found to show it
     * @param passes those that had run when it first showed; none if it is in another file
     * @param rule the rule that broke it, with its place, or empty
     */
    record Differs(Inputs inputs, Difference difference, List<String> passes, String rule) implements Verdict {
        public String pass() {
            return passes.get(passes.size() - 1);
        }
    }
}
