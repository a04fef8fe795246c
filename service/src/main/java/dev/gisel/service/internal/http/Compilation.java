package dev.gisel.service.internal.http;

import dev.gisel.api.internal.InternalFault;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import io.javalin.http.HttpStatus;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;

/** The fields that all POST routes share, as the llc command that would do the same. It opens no file. */
final class Compilation {
    static final List<String> FIELDS = List.of("mir", "cpu", "passes", "rules", "features", "triple");

    /** For commands that a reply suggests. */
    final List<String> words = new ArrayList<>();

    final LlcArguments arguments;
    final List<InputError> failures = new ArrayList<>();

    private final String mir;

    Compilation(Request request) {
        mir = request.required("mir");
        add("-mtriple=", request.text("triple"));
        add("-mcpu=", request.required("cpu"));
        add("-mattr=", request.text("features"));
        if (request.has("passes")) {
            List<String> passes = request.list("passes");
            words.add("-run-pass=" + (passes.isEmpty() ? "none" : String.join(",", passes)));
        }
        words.add("input.mir");
        arguments = new LlcArguments(words);
        Settings settings = arguments.settings();
        settings.onFailure = Settings.OnFailure.MARK;
        settings.threads = 1;
        settings.cancelled = Thread.currentThread()::isInterrupted;
        if (!request.text("rules").isBlank()) {
            try {
                RuleLoader.addFile(settings, "rules", request.text("rules"));
            } catch (InputError e) {
                throw new Refusal(HttpStatus.UNPROCESSABLE_CONTENT, diagnostic(e));
            }
        }
    }

    private void add(String flag, String value) {
        if (!value.isEmpty()) {
            words.add(flag + value);
        }
    }

    /** Returns the output, in which a function that a pass failed on is as far as the pass got. */
    String run(Pipeline.Observer observer) throws IOException {
        StringBuilder out = new StringBuilder();
        try {
            new Pipeline(arguments.settings(), observer)
                    .run(new BufferedReader(new StringReader(mir)), out, failure -> failures.add(failure.error()));
        } catch (InputError e) {
            throw new Refusal(HttpStatus.UNPROCESSABLE_CONTENT, diagnostic(e));
        }
        return out.toString();
    }

    HttpStatus status() {
        if (failures.stream().anyMatch(InternalFault.class::isInstance)) {
            return HttpStatus.INTERNAL_SERVER_ERROR;
        }
        return failures.isEmpty() ? HttpStatus.OK : HttpStatus.UNPROCESSABLE_CONTENT;
    }

    List<Message> diagnostics() {
        return failures.stream().map(Compilation::diagnostic).map(Message::of).toList();
    }

    private static Diagnostic diagnostic(InputError error) {
        return error.toDiagnostic(Diagnostic.Severity.ERROR, error.line().number() == 0 ? "" : "mir");
    }
}
