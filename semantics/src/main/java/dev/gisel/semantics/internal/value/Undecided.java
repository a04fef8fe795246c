package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.SourceLine;

/** The meaning of something is not modelled, so no answer can be given. */
public final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final transient SourceLine line;
    private final boolean isOfInput;

    public Undecided(String reason) {
        this(reason, SourceLine.NONE, false);
    }

    private Undecided(String reason, SourceLine line, boolean isOfInput) {
        super(reason, null, false, false);
        this.reason = reason;
        this.line = line;
        this.isOfInput = isOfInput;
    }

    public static Undecided notModelled(String what) {
        return new Undecided(what + " is not modelled");
    }

    /** For a limit that only some inputs pass, where the instruction itself is modelled. */
    public static Undecided ofInput(String reason) {
        return new Undecided(reason, SourceLine.NONE, true);
    }

    public boolean isOfInput() {
        return isOfInput;
    }

    public Undecided at(Instr instr) {
        return new Undecided(reason, instr.origin(), isOfInput);
    }

    @Override
    public String getMessage() {
        return reason;
    }

    public SourceLine line() {
        return line;
    }
}
