package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.SourceLine;

/** The meaning of something is not modelled, so no answer can be given. */
public final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    private enum Cause {
        MODEL,
        INPUT,
        HAZARD
    }

    private final String reason;
    private final transient SourceLine line;
    private final Cause cause;

    public Undecided(String reason) {
        this(reason, SourceLine.NONE, Cause.MODEL);
    }

    private Undecided(String reason, SourceLine line, Cause cause) {
        super(reason, null, false, false);
        this.reason = reason;
        this.line = line;
        this.cause = cause;
    }

    public static Undecided notModelled(String what) {
        return new Undecided(what + " is not modelled");
    }

    /** For a limit that only some inputs pass, where the instruction itself is modelled. */
    public static Undecided ofInput(String reason) {
        return new Undecided(reason, SourceLine.NONE, Cause.INPUT);
    }

    public boolean isOfInput() {
        return cause == Cause.INPUT;
    }

    /** For a data race, or a barrier that only some waves reach. */
    public static Undecided hazard(String reason) {
        return new Undecided(reason, SourceLine.NONE, Cause.HAZARD);
    }

    public boolean isHazard() {
        return cause == Cause.HAZARD;
    }

    public Undecided at(Instr instr) {
        return new Undecided(reason, instr.origin(), cause);
    }

    @Override
    public String getMessage() {
        return reason;
    }

    public SourceLine line() {
        return line;
    }
}
