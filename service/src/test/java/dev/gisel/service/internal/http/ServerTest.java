package dev.gisel.service.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gisel.api.Gisel;
import dev.gisel.service.internal.http.Client.Answer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerTest {
    @AutoClose
    private final Client client = new Client(Client.ROOMY);

    ServerTest() throws IOException {}

    private int port() {
        return client.to("/").build().uri().getPort();
    }

    @Test
    void givesWhatTheFacadeGives() {
        Answer answer = client.post("/v1/passes", Map.of("rules", ""));
        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.body().get("mir").asText())
                .isEqualTo(Gisel.forGpu("gfx900")
                        .withPasses("legalizer")
                        .run(Client.MIR)
                        .get()
                        .mir());
        assertThat(answer.body().has("trace")).isFalse();
    }

    @Test
    void speaksTheReleaseThatIsAskedFor() {
        String old = "name: f\nbody: |\n  bb.0:\n    %0:_(s16) = G_FCONSTANT half 0xH3C00";
        assertThat(client.post("/v1/passes", Map.of("mir", old, "passes", List.of(), "llvm", 23))
                        .body()
                        .get("mir")
                        .asText())
                .contains("half 1.000000e+00");
        assertThat(client.post("/v1/rules", "{\"triple\": \"amdgpu13.10\", \"opcode\": \"G_CTTZ_ZERO_POISON\"}")
                        .status())
                .isEqualTo(200);
        assertThat(client.post("/v1/passes", Map.of("llvm", 21)).status()).isEqualTo(422);
        assertThat(client.post("/v1/passes", Map.of("llvm", "23")).status()).isEqualTo(400);
    }

    @Test
    void offersGpusAndPassesByRelease() {
        assertThat(offer("/v1/releases", "releases")).isEqualTo("[22,23]");
        assertThat(offer("/v1/gpus", "gpus")).doesNotContain("gfx1310");
        assertThat(offer("/v1/gpus?llvm=23", "gpus")).contains("gfx1310");
        assertThat(offer("/v1/passes", "default")).doesNotContain("regbanklegalize", "localizer");
        assertThat(offer("/v1/passes?llvm=23", "pipeline")).contains("regbanklegalize", "localizer");
        assertThat(client.send(client.to("/v1/gpus?llvm=x")).status()).isEqualTo(422);
    }

    private String offer(String path, String field) {
        return client.send(client.to(path)).body().get(field).toString();
    }

    @Test
    void tracesTheWholePipeline() {
        Answer answer = client.post("/v1/passes", """
                {"cpu": "gfx900", "pipeline": true, "trace": true, "mir": "name: f\\nbody: |\\n  bb.0:\\n    S_ENDPGM 0"}""");
        assertThat(answer.body().at("/trace/functions/0/stages")).hasSize(9);
        assertThat(client.post("/v1/passes", Map.of("pipeline", true)).status()).isEqualTo(400);
    }

    @Test
    void warnsOfAnUnknownFeature() {
        Answer answer = client.post("/v1/passes", Map.of("features", "+xnak"));
        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.body().get("diagnostics").toString()).contains("unknown feature 'xnak' is ignored");
    }

    @Test
    void correctionsCanBeSwitchedOff() throws IOException {
        String mir = Files.readString(Path.of("../examples/corrections/global-offset.mir"));
        for (Object asLlvm : List.of(false, List.of(), true, List.of("global-offset"))) {
            Answer answer =
                    client.post("/v1/passes", Map.of("mir", mir, "triple", "amdgcn-amd-amdhsa", "asLlvm", asLlvm));
            assertThat(answer.body().get("mir").asText().contains("@table + 8"))
                    .isEqualTo(asLlvm.equals(false) || asLlvm.equals(List.of()));
        }
        assertThat(client.post("/v1/passes", Map.of("asLlvm", List.of("global-ofset")))
                        .firstDiagnostic())
                .contains("did you mean 'global-offset'");
        assertThat(client.post("/v1/passes", Map.of("asLlvm", 1)).status()).isEqualTo(400);
    }

    @Test
    void rulesAnswersOneQuestion() {
        Answer answer = client.post("/v1/rules", """
                {"cpu": "gfx900", "opcode": "G_LOAD", "types": ["s32", "p3"], "memory": 16, "align": 1}""");
        assertThat(answer.body().get("text").asText()).contains("(load (s16), align 1, addrspace 3)");
    }

    @Test
    void badMirGetsTheMessageOfTheCommandLine() {
        String mir = Client.MIR.replace("G_CTTZ", "G_CTZ");
        Answer answer = client.post("/v1/passes", Map.of("mir", mir));
        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.firstDiagnostic())
                .startsWith("mir:6:17: error:")
                .isEqualTo(Gisel.forGpu("gfx900")
                        .withPasses()
                        .run("mir", mir)
                        .getLeft()
                        .getOnly()
                        .render());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            400 ¦ ''                                             ¦ must be a JSON object
            400 ¦ {"mir": "x",, }                                ¦ request:1:13: error: invalid JSON
            400 ¦ {"mir": "x"} 1                                 ¦ invalid JSON
            400 ¦ {"mir": "x"}                                   ¦ 'cpu' is missing
            400 ¦ {"mir": 1, "cpu": "gfx900"}                    ¦ must be a string
            400 ¦ {"mir": "", "cpu": "gfx900", "passes": "all"}  ¦ must be a list of strings
            400 ¦ {"mir": "", "cpu": "gfx900", "pases": []}      ¦ passes
            422 ¦ {"mir": "", "cpu": "gfx900", "passes": ["x"]}  ¦ unknown pass 'x'
            422 ¦ {"mir": "name: f", "cpu": "gfx900 -o x"}       ¦ unknown GPU
            """)
    void aBadRequestIsToldWhy(int status, String body, String words) {
        Answer answer = client.post("/v1/passes", body);
        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.firstDiagnostic()).contains(words).doesNotContain("jackson", "`");
    }

    @Test
    void checksHoldOrShowADiff() {
        assertThat(client.post("/v1/check", Map.of("checks", "CHECK: G_AMDGPU_FFBL_B32"))
                        .body()
                        .get("passed")
                        .asBoolean())
                .isTrue();
        Answer failed = client.post(
                "/v1/check", Map.of("mir", "# X: G_CTTZ\n" + Client.MIR, "flags", List.of("-check-prefix=X")));
        assertThat(failed.body().get("passed").asBoolean()).isFalse();
        assertThat(failed.body().at("/failures/0/diagnostic/text").asText()).startsWith("mir:1:6: error: X:");
    }

    @Test
    void aRequestCannotNameAFile() {
        assertThat(client.post("/v1/check", Map.of("flags", List.of("--input-file=pom.xml")))
                        .firstDiagnostic())
                .contains("cannot name a file");
        assertThat(client.send(client.to("/examples/absent.mir")).status()).isEqualTo(404);
    }

    @Test
    void anOversizedBodyIsRefusedWhetherOrNotItsLengthIsDeclared() {
        byte[] body = new byte[3 << 20];
        assertThat(client.send(client.to("/v1/passes").POST(BodyPublishers.ofByteArray(body)))
                        .status())
                .isEqualTo(413);
        assertThat(client.send(client.to("/v1/passes")
                                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))))
                        .status())
                .isEqualTo(413);
    }

    @ParameterizedTest
    @CsvSource({
        "200, localhost:PORT, http://localhost:PORT",
        "200, localhost:1234, http://localhost:1234",
        "403, 127.0.0.1:PORT, http://site.example",
        "403, 127.0.0.1:PORT, http://127.0.0.1:1",
        "403, 127.0.0.1:PORT, null",
        "403, 127.0.0.1.site.example:PORT, http://127.0.0.1.site.example:PORT"
    })
    void onLoopbackOnlyItsOwnPageIsServed(int status, String host, String origin) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port())) {
            String request = "GET /v1/health HTTP/1.1\r\nHost: " + host + "\r\nOrigin: " + origin
                    + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.replace("PORT", "" + port()).getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void slowWorkIsCancelledAndAFullQueueRefuses() throws IOException {
        try (Client small = new Client(new RequestLimits(20_000, Duration.ofSeconds(3), 1, 1, 4))) {
            List<CompletableFuture<Answer>> three = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> small.post("/v1/check", Client.ENDLESS), work -> new Thread(work).start()))
                    .limit(3)
                    .toList();
            assertThat(three.stream().map(each -> each.join().status())).containsExactlyInAnyOrder(429, 503, 503);
            // The only worker is free again.
            assertThat(small.post("/v1/passes", Map.of("passes", List.of())).status())
                    .isEqualTo(200);
        }
    }

    @Test
    void provesRulesOrShowsTheCounterexample() {
        String right = Client.WRONG_RULE
                .replace("doubling", "same")
                .replace("G_ADD", "G_AND")
                .replace("G_MUL", "G_OR");
        String narrow = right.replace("same", "any-type").replace("s32", "T");
        Answer answer = client.prove(Client.WRONG_RULE + right + narrow, Map.of("widths", List.of(32)));
        assertThat(answer.body().get("rules").findValuesAsText("verdict"))
                .as(answer::toString)
                .containsExactly("wrong", "proved", "undecided");
        assertThat(answer.body().at("/rules/0/text").asText()).contains("doubling (rules:1)", "expected:", "found:");
        assertThat(client.prove(right, Map.of("cpu", "gfx900"))
                        .body()
                        .get("text")
                        .asText())
                .contains("for gfx900 alone");
    }

    @Test
    void whatCannotBeProvedIsToldWhy() {
        assertThat(client.prove("# nothing yet", Map.of()).firstDiagnostic()).contains("no rule to prove");
        assertThat(client.prove("rule r\n  for G_CTZ", Map.of()).firstDiagnostic())
                .startsWith("rules:2:");
        assertThat(client.prove(Client.WRONG_RULE, Map.of("cpu", "gfx9000")).firstDiagnostic())
                .contains("unknown GPU");
        assertThat(client.prove(Client.WRONG_RULE, Map.of("widths", List.of(0))).status())
                .isEqualTo(400);
    }

    @Test
    void aPortInUseIsNamed() {
        assertThatThrownBy(() -> new Server("127.0.0.1", port(), Client.ROOMY))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("cannot listen on 127.0.0.1:" + port());
    }
}
