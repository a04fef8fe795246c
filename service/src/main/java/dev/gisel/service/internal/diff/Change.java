package dev.gisel.service.internal.diff;

import dev.gisel.semantics.internal.validate.Difference;
import dev.gisel.semantics.internal.validate.Verdict;
import dev.gisel.service.internal.RunFlags;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A function that the rules change. These are also the fields of the JSON.
 *
 * @param input its file, with the number of the RUN line if there is one
 * @param before null if it fails without the rules
 * @param after null if it fails with them
 * @param failure why it fails on one side, if it does
 * @param rules how often each of the rules fired on it
 * @param diff null unless asked for; so is the validation
 */
record Change(
        String input,
        String function,
        @Nullable Counts before,
        @Nullable Counts after,
        @Nullable String failure,
        Map<String, Long> rules,
        @Nullable List<String> diff,
        @Nullable Validation validation) {

    /** The verdict is "agrees", "differs" or "undecided". */
    record Validation(String verdict, String detail) {
        static final String DIFFERS = "differs";
        static final String UNDECIDED = "undecided";

        static Validation of(Verdict verdict) {
            if (verdict instanceof Verdict.Differs found) {
                Difference difference = found.difference();
                return new Validation(
                        DIFFERS,
                        "after " + found.pass() + ", " + difference.what() + " is " + difference.found() + ", not "
                                + difference.expected() + ", with" + RunFlags.spell(found.inputs())
                                + (found.rule().isEmpty() ? "" : "; rule " + found.rule()));
            }
            return verdict instanceof Verdict.Agrees agrees
                    ? new Validation("agrees", "on " + agrees.inputs() + " inputs")
                    : new Validation(UNDECIDED, ((Verdict.Unknown) verdict).reason());
        }
    }
}
