package dev.gisel.semantics.internal.judge;

import dev.gisel.gmir.internal.ir.InputError;

/** What came of compiling one function. */
public sealed interface Outcome permits Outcome.Agrees, Outcome.Undecided, Outcome.BadInput, Finding {
    /** The result agrees with the function on sampled inputs. */
    record Agrees() implements Outcome {}

    /** It was compiled, but nothing is known of the result's meaning. */
    record Undecided(String reason) implements Outcome {}

    /** No pass ran, since the function is not valid. */
    record BadInput(InputError error) implements Outcome {}
}
