package dev.gisel.semantics.internal.prove;

import java.util.List;

/** What came of one instance of a rule. */
public sealed interface Proof {
    record Holds() implements Proof {}

    /** No constants meet the rule's condition at these types, so this is no instance after all. */
    record Vacuous() implements Proof {}

    /** The inputs are as {@code %x = 0x0}; the two values are those of the result that differs. */
    record Fails(List<String> inputs, String expected, String found) implements Proof {}

    record Open(String reason) implements Proof {
        static final Open TIME_OUT = new Open("the solver ran out of time");

        static final Open MEANINGLESS = new Open("the instructions are not modelled at these types");

        static Open failing(String reason) {
            return new Open("the rule fails: " + reason);
        }
    }
}
