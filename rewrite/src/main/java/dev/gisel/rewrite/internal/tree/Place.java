package dev.gisel.rewrite.internal.tree;

import dev.gisel.gmir.internal.ir.SourceLine;

/** A position in a rule file. */
public record Place(String file, SourceLine line, int column) {
    public RuleFileError error(String cause, String hint) {
        return new RuleFileError(file, line, column, cause, hint);
    }

    @Override
    public String toString() {
        return file + ":" + line.number();
    }
}
