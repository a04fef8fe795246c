package dev.gisel.semantics.internal.prove;

import java.util.List;

/** What the solver made of one instance of a rule. */
public sealed interface Proof {
    record Holds() implements Proof {}

    /** The inputs are as {@code %x = 0x0}; the two values are those of the result that differs. */
    record Fails(List<String> inputs, String expected, String found) implements Proof {}

    record Open(String reason) implements Proof {}
}
