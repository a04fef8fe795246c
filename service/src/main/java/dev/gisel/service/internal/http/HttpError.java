package dev.gisel.service.internal.http;

import dev.gisel.gmir.Diagnostic;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;

/** Ends a request with an error status and diagnostics. */
final class HttpError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;
    private final transient List<Diagnostic> diagnostics;

    HttpError(HttpStatus status, List<Diagnostic> diagnostics) {
        super(diagnostics.get(0).message(), null, false, false);
        this.status = status;
        this.diagnostics = diagnostics;
    }

    HttpError(HttpStatus status, Diagnostic diagnostic) {
        this(status, List.of(diagnostic));
    }

    HttpError(HttpStatus status, String message, String hint) {
        this(status, new Diagnostic(Diagnostic.Severity.ERROR, "", 0, 0, message, "", hint));
    }

    /** Returns what the client is told of anything that was thrown on the way to its reply. */
    static HttpError of(Throwable thrown) {
        if (thrown instanceof HttpError refusal) {
            return refusal;
        }
        return thrown instanceof OutOfMemoryError
                ? new HttpError(HttpStatus.SERVICE_UNAVAILABLE, "out of memory", "send fewer functions")
                : new HttpError(HttpStatus.INTERNAL_SERVER_ERROR, "internal error: " + thrown, "");
    }

    Reply reply() {
        return Reply.of(
                status,
                Map.of("diagnostics", diagnostics.stream().map(Message::of).toList()));
    }
}
