package dev.gisel.legalizer;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import java.util.Optional;
import java.util.OptionalLong;

/** A virtual register. As a {@link Destination}, it is defined by the instruction that is emitted. */
public interface Value extends Destination {
    /** Returns the register's type, by size alone. */
    LLT type();

    /** Returns the sign-extended value, if this is an integer constant of up to 64 bits. */
    OptionalLong constant();

    /** Returns the instruction that defines it. */
    default Optional<Instruction> definition() {
        return Optional.empty();
    }

    /** Returns its type with the kind that LLVM 23 gives it, such as {@code f32}. */
    default LLT typeWithKind() {
        return type();
    }

    /**
     * Returns what a fact of the rule language says of it, such as {@code leading_zeros}; 1 or 0 for one such as {@code
     * one_use}.
     *
     * @throws IllegalArgumentException if there is no such fact
     */
    default long fact(String name) {
        throw new IllegalArgumentException("no fact is called '" + name + "'");
    }
}
