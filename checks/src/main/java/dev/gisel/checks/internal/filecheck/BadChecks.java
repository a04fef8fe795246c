package dev.gisel.checks.internal.filecheck;

import dev.gisel.gmir.Diagnostic;

/** The flags, the check file or the input are such that nothing can be checked. */
public final class BadChecks extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final transient Diagnostic diagnostic;

    BadChecks(int status, Diagnostic diagnostic) {
        super(diagnostic.message());
        this.status = status;
        this.diagnostic = diagnostic;
    }

    BadChecks(int status, String file, String message, String hint) {
        this(status, new Diagnostic(Diagnostic.Severity.ERROR, file, 0, 0, message, "", hint));
    }

    /** FileCheck's exit status for this fault. */
    public int status() {
        return status;
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
