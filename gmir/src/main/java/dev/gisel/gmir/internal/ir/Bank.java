package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;

/** A register bank. Each is one object, so {@code ==} compares them. */
public interface Bank {
    /** Returns the name as MIR spells it. */
    String mirName();

    /** Returns the destination that makes a new register of this bank. */
    default Destination of(LLT type) {
        return new Typed(this, type);
    }

    record Typed(Bank bank, LLT type) implements Destination {}
}
