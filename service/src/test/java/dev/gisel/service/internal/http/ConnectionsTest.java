package dev.gisel.service.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients that stall, leave, break the protocol or ask for too much. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConnectionsTest {
    /** One worker, and so much time that only cancelling frees it. */
    @AutoClose
    private final Client client = new Client(new RequestLimits(1 << 20, Duration.ofMinutes(5), 4, 1, 1));

    ConnectionsTest() throws IOException {}

    private static String post(String path, String body) {
        return "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
    }

    private static String rest(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }

    private static void assertRefused(String reply, int status, String words) throws IOException {
        assertThat(reply).startsWith("HTTP/1.1 " + status).contains("Content-Type: application/json");
        assertThat(Client.JSON
                        .readTree(reply.substring(reply.indexOf("\r\n\r\n")))
                        .at("/diagnostics/0/message")
                        .asText())
                .contains(words);
    }

    private static void awaitSearch() throws InterruptedException {
        while (Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .noneMatch(frame -> frame.getClassName().endsWith(".FileCheck"))) {
            Thread.sleep(10);
        }
    }

    @Test
    void workIsCancelledWhenItsClientGoes() throws Exception {
        Socket leaving = client.sendRaw(post("/v1/check", Client.body(Client.ENDLESS)));
        awaitSearch();
        leaving.close();
        assertThat(client.send(client.to("/v1/passes")
                                .timeout(Duration.ofMinutes(2))
                                .POST(BodyPublishers.ofString(Client.body(Map.of()))))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aClientThatOnlyShutsItsSendingSideGetsItsReply() throws Exception {
        Socket ahead = client.sendRaw(post("/v1/check", Client.body(Client.ENDLESS)));
        awaitSearch();
        try (Socket socket = client.sendRaw(post("/v1/passes", Client.body(Map.of())))) {
            socket.shutdownOutput();
            String interim = "HTTP/1.1 100 Continue\r\n\r\n".repeat(2);
            assertThat(socket.getInputStream().readNBytes(interim.length()))
                    .asString(UTF_8)
                    .isEqualTo(interim);
            ahead.close();
            assertThat(rest(socket)).contains("HTTP/1.1 200 OK", "G_AMDGPU_FFBL_B32");
        }
    }

    @Test
    void requestsThatAreSentWithoutWaitingAreAllAnswered() throws IOException {
        try (Socket socket =
                client.sendRaw(post("/v1/passes", Client.body(Map.of())).repeat(3))) {
            socket.shutdownOutput();
            assertThat(rest(socket).split("HTTP/1.1 200 OK", -1)).hasSize(4);
        }
    }

    @Test
    void aStalledBodyIsToldSo() throws IOException {
        try (Client impatient = new Client(new RequestLimits(20_000, Duration.ofMillis(200), 1, 1, 1));
                Socket socket = impatient.sendRaw(post("/v1/passes", "{}").replace("{}", "{"))) {
            assertRefused(rest(socket), 408, "the body stalled");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            400 ¦ GET /v1/health HTTP/1.1¶¶                                                     ¦ No Host
            400 ¦ GET /v1/health HTTP/1.1¶Host: localhost¶no colon¶¶                            ¦ Illegal character
            400 ¦ GET /%zz HTTP/1.1¶Host: localhost¶¶                                           ¦ refused
            414 ¦ GET /LONG HTTP/1.1¶Host: localhost¶¶                                          ¦ refused
            431 ¦ GET / HTTP/1.1¶Host: localhost¶Cookie: LONG¶¶                                 ¦ refused
            400 ¦ POST /v1/passes HTTP/1.1¶Host: localhost¶Content-Length: 9¶¶{                 ¦ broke off
            400 ¦ POST /v1/passes HTTP/1.1¶Host: localhost¶Transfer-Encoding: chunked¶¶1¶{¶zz¶  ¦ broke off
            400 ¦ POST /v1/passes HTTP/1.1¶Host: localhost¶¶                                    ¦ must be a JSON object
            """)
    void badHttpGetsDiagnosticsToo(int status, String request, String words) throws IOException {
        try (Socket socket = client.sendRaw(request.replace("¶", "\r\n").replace("LONG", "a".repeat(8_200)))) {
            socket.shutdownOutput();
            assertRefused(rest(socket).replace("HTTP/1.1 100 Continue\r\n\r\n", ""), status, words);
        }
    }

    @Test
    void aFunctionATraceAndAnOutputEachHaveTheirMemory() {
        String wide = "name: f\nbody: |\n  bb.0:\n    %0:_(s8192) = G_IMPLICIT_DEF\n    %1:_(s8192) = G_MUL %0, %0\n"
                + "    S_ENDPGM 0, implicit %1";
        Client.Answer answer = client.post("/v1/passes", Map.of("mir", wide));
        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.firstDiagnostic())
                .contains("mir:5:5:", "the function 'f' grows past the 1 MiB", "--max-memory");

        String many = IntStream.range(0, 3_000)
                .mapToObj(number -> Client.MIR.replace("count", "f" + number))
                .collect(Collectors.joining());
        assertThat(client.post("/v1/passes", Map.of("mir", many, "passes", List.of()))
                        .firstDiagnostic())
                .contains("the output grows past");
        assertThat(client.post("/v1/passes", Map.of("mir", many, "trace", true)).firstDiagnostic())
                .contains("the trace grows past");
    }

    @Test
    void aHugeTreeOfJsonIsNotBuilt() {
        assertThat(client.post("/v1/passes", "[" + "{},".repeat(100_000) + "{}]")
                        .firstDiagnostic())
                .contains("Token count");
    }
}
