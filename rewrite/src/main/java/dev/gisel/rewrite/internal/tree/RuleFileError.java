package dev.gisel.rewrite.internal.tree;

import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A mistake in a rule file. It names that file, whichever input was being worked on. */
public final class RuleFileError extends InputError {
    private static final long serialVersionUID = 1;

    private final String file;
    private final transient List<RuleFileError> later = new ArrayList<>();

    public RuleFileError(String file, SourceLine line, int column, String cause, String hint) {
        super(line, column, cause, hint);
        this.file = file;
    }

    /** Lets this mistake bring the file's later ones along. */
    public RuleFileError followedBy(Iterable<RuleFileError> others) {
        others.forEach(later::add);
        return this;
    }

    @Override
    public List<InputError> all() {
        return Stream.<InputError>concat(Stream.of(this), later.stream()).toList();
    }

    @Override
    public Diagnostic toDiagnostic(Diagnostic.Severity severity, String input) {
        return super.toDiagnostic(severity, file);
    }
}
