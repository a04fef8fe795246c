package dev.gisel.checks.internal.filecheck;

import dev.gisel.gmir.Diagnostic;

/**
 * One CHECK line.
 *
 * @param text the pattern as it is written, raw
 * @param offset where the pattern starts in {@code source}
 */
record Directive(
        String prefix, Kind kind, int count, String text, CheckPattern pattern, LocatedText source, int offset) {
    enum Kind {
        PLAIN,
        NEXT,
        SAME,
        EMPTY,
        NOT,
        DAG,
        LABEL;

        /** Whether it waits for the next match in order to bound where it looks. */
        boolean floats() {
            return this == NOT || this == DAG;
        }

        boolean followsALine() {
            return this == NEXT || this == SAME || this == EMPTY;
        }
    }

    String name() {
        return prefix + (count > 1 ? "-COUNT-" + count : kind == Kind.PLAIN ? "" : "-" + kind.name());
    }

    String readableText() {
        return Bytes.readable(text).strip();
    }

    Diagnostic diagnostic(Diagnostic.Severity severity, String message, String hint) {
        return source.diagnostic(severity, offset, name() + ": " + message, hint);
    }
}
