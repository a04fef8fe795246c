package dev.gisel.service.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gisel.service.internal.http.Client.Answer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Holds {@code openapi.json} to the routes, their fields and their real replies. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OpenApiTest {
    @AutoClose
    private final Client client = new Client(Client.ROOMY);

    private final JsonNode document = client.send(client.to("/openapi.json")).body();

    OpenApiTest() throws IOException {}

    @Test
    void describesEveryRouteAndNoOther() {
        List<String> described = new ArrayList<>();
        document.get("paths")
                .forEachEntry(
                        (path, methods) -> methods.forEachEntry((method, unused) -> described.add(method + path)));
        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Routes.JOBS.stream().map(job -> "post" + job.path()),
                                Routes.FACTS.stream().map(fact -> "get" + fact.path()))
                        .toList());
    }

    @Test
    void describesEveryFieldOfARequest() {
        for (Routes.Job job : Routes.JOBS) {
            JsonNode schema = schemaOf(document.get("paths").get(job.path()).at("/post/requestBody"));
            assertThat(fieldsOf(schema)).containsExactlyInAnyOrderElementsOf(job.fields());
        }
    }

    private Stream<String> fieldsOf(JsonNode reference) {
        JsonNode schema = resolved(reference);
        return Stream.concat(
                schema.path("properties").propertyStream().map(Map.Entry::getKey),
                schema.path("allOf").valueStream().flatMap(this::fieldsOf));
    }

    @Test
    void repliesHaveTheDescribedShape() {
        for (Routes.Fact fact : Routes.FACTS) {
            holdTo("get", fact.path(), 200, client.send(client.to(fact.path())));
        }
        for (Routes.Job job : Routes.JOBS) {
            holdTo("post", job.path(), 400, client.post(job.path(), "{"));
        }
        holdTo("post", "/v1/passes", 200, client.post("/v1/passes", Map.of("trace", true)));
        holdTo("post", "/v1/check", 200, client.post("/v1/check", Map.of("checks", "CHECK: absent")));
        holdTo("post", "/v1/rules", 200, client.post("/v1/rules", "{\"cpu\": \"gfx900\", \"opcode\": \"G_CTTZ\"}"));
        holdTo("post", "/v1/prove", 200, client.prove(Client.WRONG_RULE, Map.of()));
        holdTo("post", "/v1/validate", 200, client.post("/v1/validate", Map.of()));
    }

    private void holdTo(String method, String path, int status, Answer answer) {
        assertThat(answer.status()).as(answer.toString()).isEqualTo(status);
        JsonNode responses = document.get("paths").get(path).get(method).get("responses");
        holdTo(
                schemaOf(responses.has("" + status) ? responses.get("" + status) : responses.get(status / 100 + "XX")),
                answer.body(),
                path);
    }

    private void holdTo(JsonNode reference, JsonNode value, String where) {
        JsonNode schema = resolved(reference);
        assertThat(value.isInt() ? "integer" : value.getNodeType().name())
                .as(where)
                .isEqualToIgnoringCase(schema.path("type").asText("undescribed"));
        if (schema.has("enum")) {
            assertThat(schema.get("enum")).as(where).contains(value);
        }
        schema.path("required")
                .forEach(name -> assertThat(value.has(name.asText()))
                        .as(where + " has " + name)
                        .isTrue());
        value.forEachEntry((name, field) -> holdTo(schema.path("properties").path(name), field, where + "." + name));
        if (value.isArray()) {
            value.forEach(item -> holdTo(schema.get("items"), item, where + "[]"));
        }
    }

    private JsonNode schemaOf(JsonNode message) {
        return resolved(message).at("/content/application~1json/schema");
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
    }
}
