package dev.gisel.checks.internal.filecheck;

/** A substitution has no value: its variable is undefined, or its arithmetic fails. */
final class NoValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String reason;

    NoValue(String reason) {
        super(reason);
        this.reason = reason;
    }
}
