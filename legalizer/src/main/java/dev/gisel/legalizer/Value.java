package dev.gisel.legalizer;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import java.util.OptionalLong;

/** A virtual register. As a {@link Destination}, it is defined by the instruction that is emitted. */
public interface Value extends Destination {
    /** Returns the register's type. */
    LLT type();

    /** Returns the sign-extended value, if this is an integer constant of up to 64 bits. */
    OptionalLong constant();
}
