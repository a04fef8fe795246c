package dev.gisel.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A service with a small heap, among stalled clients and functions that would fill it. */
class ServiceUnderSiegeTest {
    private static final int STALLED = 500;

    /** Together more than the heap. */
    private static final int STALLED_BYTES = 1_100_000;

    private static final int ROUNDS = 3;
    private static final long HEAP_SLACK_BYTES = 8 << 20;
    private static final String SMALL = request("%1:_(s32) = G_CTTZ %0", 32);
    private static final String OVERSIZED = request("%1:_(s65536) = G_MUL %0, %0", 65_536);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static String request(String instruction, int bits) {
        return "{\"cpu\": \"gfx900\", \"trace\": true, \"mir\": \"name: f\\nbody: |\\n  bb.0:\\n    %0:_(s" + bits
                + ") = G_IMPLICIT_DEF\\n    " + instruction + "\\n    S_ENDPGM 0, implicit %1\"}";
    }

    @Test
    void healthAndSmallRequestsAreAnsweredAndTheHeapIsFlatAfterwards() throws IOException {
        try (Service service =
                new Service("-Xmx512m -XX:TieredStopAtLevel=1", "--threads", "2", "--max-time", "120000")) {
            round(service);
            long before = liveHeap(service);
            List<Socket> stalled = new ArrayList<>();
            try {
                for (int i = 0; i < STALLED; i++) {
                    stalled.add(stall(service));
                }
                for (int i = 0; i < ROUNDS; i++) {
                    round(service);
                }
            } finally {
                for (Socket socket : stalled) {
                    socket.close();
                }
            }
            round(service);
            assertThat(liveHeap(service) - before).isLessThan(HEAP_SLACK_BYTES);
        }
    }

    private void round(Service service) {
        List<CompletableFuture<HttpResponse<String>>> oversized =
                List.of(post(service, OVERSIZED), post(service, OVERSIZED));
        assertThat(send(HttpRequest.newBuilder(service.address().resolve("/v1/health")))
                        .join()
                        .body())
                .contains("ok");
        assertThat(post(service, SMALL).join().statusCode()).isEqualTo(200);
        assertThat(oversized)
                .allSatisfy(reply -> assertThat(reply.join().body()).contains("grows past the"));
    }

    private CompletableFuture<HttpResponse<String>> post(Service service, String body) {
        return send(HttpRequest.newBuilder(service.address().resolve("/v1/passes"))
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static Socket stall(Service service) throws IOException {
        Socket socket =
                new Socket(service.address().getHost(), service.address().getPort());
        socket.getOutputStream()
                .write("POST /v1/passes HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4000000\r\n\r\n"
                        .getBytes(UTF_8));
        try {
            socket.getOutputStream().write(new byte[STALLED_BYTES]);
        } catch (IOException shedAlready) {
            socket.close();
        }
        return socket;
    }

    private static long liveHeap(Service service) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String histogram = Outcome.of(
                        List.of(jcmd, "" + service.process().pid(), "GC.class_histogram"), Project.root(), "")
                .orThrow()
                .stdout()
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }
}
