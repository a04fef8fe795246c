package dev.gisel.service.internal.http;

import dev.gisel.gmir.Diagnostic;
import java.util.Locale;

/**
 * A diagnostic in a reply.
 *
 * @param file the field of the request that it is about
 * @param text as the command line prints it
 */
record Message(String severity, String file, int line, int column, String message, String hint, String text) {
    static Message of(Diagnostic diagnostic) {
        return new Message(
                diagnostic.severity().name().toLowerCase(Locale.ROOT),
                diagnostic.file(),
                diagnostic.line(),
                diagnostic.column(),
                diagnostic.message(),
                diagnostic.hint(),
                diagnostic.render());
    }
}
