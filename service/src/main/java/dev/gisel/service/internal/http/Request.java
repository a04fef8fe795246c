package dev.gisel.service.internal.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.Spelling;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** The JSON object in a request's body. A field that is null counts as absent. */
final class Request {
    /** A tree takes many times the memory of its text, and no route has use for a large one. */
    private static final int MOST_TOKENS = 10_000;

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MOST_TOKENS)
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    final RequestLimits limits;

    private final JsonNode object;

    /** Refuses a body that is not an object of these fields. */
    Request(byte[] body, List<String> fields, RequestLimits limits) {
        this.limits = limits;
        object = parse(body);
        if (!object.isObject()) {
            throw wrong("the body must be a JSON object", "its fields are " + String.join(", ", fields));
        }
        object.fieldNames().forEachRemaining(name -> {
            if (!fields.contains(name)) {
                String hint = Spelling.hint("", name, fields);
                throw wrong(
                        "unknown field '" + name + "'",
                        hint.isEmpty() ? "the fields are " + String.join(", ", fields) : hint);
            }
        });
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation() == null ? JsonLocation.NA : e.getLocation();
            // What follows in parentheses is advice for Jackson's callers.
            String cause = e.getOriginalMessage()
                    .replaceFirst("(?s) \\((start marker|bound as|for \\w+ starting|.*from `).*", "");
            throw new HttpError(
                    HttpStatus.BAD_REQUEST,
                    new Diagnostic(
                            Diagnostic.Severity.ERROR,
                            "request",
                            Math.max(0, place.getLineNr()),
                            Math.max(0, place.getColumnNr()),
                            "invalid JSON: " + cause,
                            "",
                            ""));
        } catch (IOException e) {
            throw wrong("invalid JSON: " + e.getMessage(), "send UTF-8");
        }
    }

    boolean has(String name) {
        return object.hasNonNull(name);
    }

    String required(String name) {
        if (!has(name)) {
            throw wrong("the field '" + name + "' is missing", "");
        }
        return text(name);
    }

    /** Empty if absent. */
    String text(String name) {
        return field(name, JsonNode::isTextual, "a string").asText("");
    }

    /** Returns the digits of a whole number; empty if absent. */
    String number(String name) {
        return field(name, JsonNode::isIntegralNumber, "a whole number").asText("");
    }

    boolean isList(String name) {
        return object.path(name).isArray();
    }

    boolean isOn(String name) {
        return field(name, JsonNode::isBoolean, "true or false").asBoolean();
    }

    List<String> list(String name) {
        return field(
                        name,
                        node -> node.isArray() && node.valueStream().allMatch(JsonNode::isTextual),
                        "a list of strings")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    /** Returns whole numbers within a range; none if absent. */
    List<Integer> numbers(String name, int least, int most) {
        return field(
                        name,
                        node -> node.isArray()
                                && node.valueStream()
                                        .allMatch(
                                                each -> each.isInt() && each.asInt() >= least && each.asInt() <= most),
                        "a list of numbers from " + least + " to " + most)
                .valueStream()
                .map(JsonNode::asInt)
                .toList();
    }

    private JsonNode field(String name, Predicate<JsonNode> fits, String kind) {
        if (has(name) && !fits.test(object.path(name))) {
            throw wrong("the field '" + name + "' must be " + kind, "");
        }
        return object.path(name);
    }

    private static HttpError wrong(String message, String hint) {
        return new HttpError(HttpStatus.BAD_REQUEST, message, hint);
    }
}
