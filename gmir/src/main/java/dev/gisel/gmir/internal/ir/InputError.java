package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.Diagnostic;
import java.util.List;

/** Something is wrong with what the user gave. Whoever knows the file's name turns this into a diagnostic. */
public class InputError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient SourceLine line;
    private final int column;
    private final String cause;
    private final String hint;

    public InputError(SourceLine line, int column, String cause, String hint) {
        super(cause);
        this.line = line;
        this.column = column;
        this.cause = cause;
        this.hint = hint;
    }

    public InputError(SourceLine line, String cause, String hint) {
        this(line, line.firstColumn(), cause, hint);
    }

    public InputError(SourceLine line, String cause) {
        this(line, cause, "");
    }

    public SourceLine line() {
        return line;
    }

    public String hint() {
        return hint;
    }

    @Override
    public String getMessage() {
        return cause;
    }

    /** Returns this error, and those that were found with it. */
    public List<InputError> all() {
        return List.of(this);
    }

    public Diagnostic toDiagnostic(Diagnostic.Severity severity, String file) {
        return new Diagnostic(severity, file, line.number(), line.number() == 0 ? 0 : column, cause, line.text(), hint);
    }
}
