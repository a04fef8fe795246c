package dev.gisel.checks.internal.run;

/** A test needs something that gisel lacks. */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String reason;

    public Unsupported(String reason) {
        super(reason);
        this.reason = reason;
    }
}
