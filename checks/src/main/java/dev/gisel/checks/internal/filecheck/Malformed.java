package dev.gisel.checks.internal.filecheck;

/** A fault in a pattern. Whoever knows where the pattern stands turns this into {@link BadChecks}. */
final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String reason;
    final int status;

    Malformed(String reason) {
        this(reason, FileCheck.UNUSABLE);
    }

    Malformed(String reason, int status) {
        super(reason);
        this.reason = reason;
        this.status = status;
    }
}
