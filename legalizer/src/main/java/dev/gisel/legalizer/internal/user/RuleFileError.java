package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;

/** A mistake in a rule file. It names that file, whichever input was being worked on. */
public final class RuleFileError extends InputError {
    private static final long serialVersionUID = 1;

    private final String file;

    public RuleFileError(String file, SourceLine line, int column, String cause, String hint) {
        super(line, column, cause, hint);
        this.file = file;
    }

    @Override
    public Diagnostic toDiagnostic(Diagnostic.Severity severity, String input) {
        return super.toDiagnostic(severity, file);
    }
}
