package dev.gisel.checks.internal.filecheck;

import dev.gisel.gmir.Diagnostic;

/**
 * What became of a directive.
 *
 * @param where what it matched, or if it matched nothing, where it was looked for
 * @param values the values of its variables, in words
 */
record Finding(Directive directive, boolean isError, boolean matched, String message, Region where, String values) {
    Diagnostic diagnostic() {
        LocatedText input = where.source();
        String place = input.name + ":" + input.lineOf(where.from()) + ":" + input.columnOf(where.from());
        return directive.diagnostic(
                isError ? Diagnostic.Severity.ERROR : Diagnostic.Severity.REMARK,
                message,
                (matched ? "the match is at " : "the search started at ") + place + values);
    }
}
