package dev.gisel.rewrite.internal.match;

/** An action cannot be done. The reason continues "the rule applies, but ...". */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final String hint;

    public Refusal(String reason) {
        this(reason, "");
    }

    public Refusal(String reason, String hint) {
        super(reason, null, false, false);
        this.reason = reason;
        this.hint = hint;
    }

    public static void unless(boolean holds, String reason) {
        if (!holds) {
            throw new Refusal(reason);
        }
    }

    public String reason() {
        return reason;
    }

    public String hint() {
        return hint;
    }
}
