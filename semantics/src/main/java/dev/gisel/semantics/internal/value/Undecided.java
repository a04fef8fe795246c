package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.SourceLine;

/** The meaning of something is not modelled, so no answer can be given. */
public final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final transient SourceLine line;

    public Undecided(String reason) {
        this(reason, SourceLine.NONE);
    }

    private Undecided(String reason, SourceLine line) {
        super(reason, null, false, false);
        this.reason = reason;
        this.line = line;
    }

    public static Undecided notModelled(String what) {
        return new Undecided(what + " is not modelled");
    }

    public Undecided at(Instr instr) {
        return new Undecided(reason, instr.origin());
    }

    @Override
    public String getMessage() {
        return reason;
    }

    public SourceLine line() {
        return line;
    }
}
