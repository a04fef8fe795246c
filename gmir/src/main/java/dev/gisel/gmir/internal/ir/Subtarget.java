package dev.gisel.gmir.internal.ir;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A processor with its features. It holds the tables that passes build for it, which go when it does. */
public interface Subtarget {
    Target target();

    String processor();

    /** Tells whether the feature of this {@code -mattr} name is on. The name must be a known one. */
    boolean has(String feature);

    /** Returns this processor's one table of a kind, made on first use. Any thread may ask. */
    <T> T table(Class<T> kind, Function<Subtarget, T> maker);

    /** Returns the class that an opcode demands of its operand here, if it demands one. */
    @Nullable
    RegClass operandClass(Opcode opcode, int index);
}
