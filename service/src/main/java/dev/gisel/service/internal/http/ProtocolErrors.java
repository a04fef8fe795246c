package dev.gisel.service.internal.http;

import io.javalin.http.HttpStatus;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.jspecify.annotations.Nullable;

/** Words as diagnostics what Jetty refuses before a route sees it, such as a malformed or oversized header. */
final class ProtocolErrors extends ErrorHandler {
    @Override
    public ByteBuffer badMessageError(int status, @Nullable String reason, HttpFields.Mutable fields) {
        fields.put(HttpHeader.CONTENT_TYPE, Reply.TYPE);
        return reply(status, reason).bytes();
    }

    @Override
    public boolean errorPageForMethod(String method) {
        return true;
    }

    @Override
    protected void generateAcceptableResponse(
            org.eclipse.jetty.server.Request base,
            HttpServletRequest request,
            HttpServletResponse response,
            int status,
            @Nullable String reason)
            throws IOException {
        response.setContentType(Reply.TYPE);
        base.getResponse().getHttpOutput().write(reply(status, reason).bytes());
    }

    private static Reply reply(int status, @Nullable String reason) {
        HttpStatus known = HttpStatus.forStatus(status);
        return new HttpError(known, "the request is refused: " + (reason == null ? known.getMessage() : reason), "")
                .reply();
    }
}
