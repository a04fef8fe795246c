package dev.gisel.service.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A server on a free port of loopback, and requests to it. */
final class Client implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final RequestLimits ROOMY = new RequestLimits(20_000, Duration.ofMinutes(2), 64, 2, 4);

    static final String MIR = """
            ---
            name: count
            body: |
              bb.0:
                %x:_(s32) = COPY $vgpr0
                %n:_(s32) = G_CTTZ %x
                $vgpr0 = COPY %n
            ...
            """;

    static final String WRONG_RULE = """
            rule doubling
              match %r:_(s32) = G_ADD %x(s32), %x
              into
                %r:_(s32) = G_MUL %x, %x
            """;

    /** A check with so many ways to cut each line that the search never ends. */
    static final Map<String, Object> ENDLESS =
            Map.of("passes", List.of(), "checks", "CHECK: [[A:.*]]" + "{{.*}}".repeat(20) + "[[A]]never");

    record Answer(int status, JsonNode body) {
        String firstDiagnostic() {
            return body.at("/diagnostics/0/text").asText();
        }
    }

    final Server server;
    private final String address;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Client(RequestLimits limits) throws IOException {
        server = new Server("127.0.0.1", 0, limits);
        address = server.address();
    }

    /** Returns a request to legalize {@link #MIR}, with some fields changed. */
    static String body(Map<String, Object> changes) {
        Map<String, Object> fields = new HashMap<>(Map.of("mir", MIR, "cpu", "gfx900", "passes", List.of("legalizer")));
        fields.putAll(changes);
        return JSON.valueToTree(fields).toString();
    }

    HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create("http://" + address + path));
    }

    Answer post(String path, Map<String, Object> changes) {
        return post(path, body(changes));
    }

    Answer post(String path, String body) {
        return send(to(path).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    Answer prove(String rules, Map<String, Object> more) {
        Map<String, Object> fields = new HashMap<>(more);
        fields.put("rules", rules);
        return post("/v1/prove", JSON.valueToTree(fields).toString());
    }

    /** Opens a connection of its own, and sends this text on it. */
    Socket sendRaw(String text) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), to("/").build().uri().getPort());
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    Answer send(HttpRequest.Builder request) {
        try {
            HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Answer(response.statusCode(), JSON.readTree(response.body()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
