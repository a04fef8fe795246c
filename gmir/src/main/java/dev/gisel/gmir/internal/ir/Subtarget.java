package dev.gisel.gmir.internal.ir;

import org.jspecify.annotations.Nullable;

/** A processor with its features. Equal choices give one object, which may serve as a key. */
public interface Subtarget {
    Target target();

    String processor();

    /** Tells whether the feature of this {@code -mattr} name is on. The name must be a known one. */
    boolean has(String feature);

    /** Returns the class that an opcode demands of its operand here, if it demands one. */
    @Nullable
    RegClass operandClass(Opcode opcode, int index);
}
