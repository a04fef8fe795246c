package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;

/** A pass crashed or made invalid MIR. The fault is gisel's, so no test may take it for the failure that it expects. */
public final class InternalFault extends InputError {
    private static final long serialVersionUID = 1;

    InternalFault(SourceLine line, String cause, String hint) {
        super(line, cause, hint);
    }
}
