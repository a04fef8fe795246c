package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;

/** What is wrong with one instruction. Trying each of its encodings makes many, so this has no stack trace. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** From 1. */
    final int column;

    private final String cause;
    private final String hint;

    Fault(int column, String cause, String hint) {
        super(cause, null, false, false);
        this.column = column;
        this.cause = cause;
        this.hint = hint;
    }

    Fault(int column, String cause) {
        this(column, cause, "");
    }

    InputError in(SourceLine line) {
        return new InputError(line, column, cause, hint);
    }
}
