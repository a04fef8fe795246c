package dev.gisel.gmir.internal.pass;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;

/** The work needs more memory than it may take. It is given up in mid-step, so unlike a failure it leaves no function. */
public final class Outgrown extends InputError {
    private static final long serialVersionUID = 1;

    public Outgrown(SourceLine line, String cause, String hint) {
        super(line, cause, hint);
    }
}
