package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.SourceLine;

/** A position in a rule file. */
record Place(String file, SourceLine line, int column) {
    RuleFileError error(String cause, String hint) {
        return new RuleFileError(file, line, column, cause, hint);
    }

    @Override
    public String toString() {
        return file + ":" + line.number();
    }
}
