package dev.gisel.checks.internal.run;

/** A test, or one of its RUN lines, needs something that is not there. */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String reason;

    public Unsupported(String reason) {
        super(reason);
        this.reason = reason;
    }
}
