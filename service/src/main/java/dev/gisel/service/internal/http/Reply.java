package dev.gisel.service.internal.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A status and a JSON body. */
final class Reply {
    static final String TYPE = "application/json";

    private static final ObjectMapper JSON =
            new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    private final HttpStatus status;
    private final byte[] body;

    private Reply(HttpStatus status, byte[] body) {
        this.status = status;
        this.body = body;
    }

    static Reply of(HttpStatus status, Object value) {
        try {
            return new Reply(status, JSON.writeValueAsBytes(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    void send(Context context) {
        context.status(status).contentType(TYPE).result(body);
    }

    void sendWithoutWaiting(Response response, Callback sent) {
        response.setStatus(status.getCode());
        response.setContentType(TYPE);
        response.setContentLength(body.length);
        response.getHttpOutput().sendContent(bytes(), sent);
    }

    ByteBuffer bytes() {
        return ByteBuffer.wrap(body);
    }

    int size() {
        return body.length;
    }
}
