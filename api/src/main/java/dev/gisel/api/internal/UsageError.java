package dev.gisel.api.internal;

import dev.gisel.gmir.Diagnostic;

/** A command was called wrongly: exit status 2. */
public final class UsageError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String cause;
    private final String hint;

    public UsageError(String cause, String hint) {
        super(cause);
        this.cause = cause;
        this.hint = hint;
    }

    public Diagnostic toDiagnostic() {
        return new Diagnostic(Diagnostic.Severity.ERROR, "", 0, 0, cause, "", hint);
    }
}
