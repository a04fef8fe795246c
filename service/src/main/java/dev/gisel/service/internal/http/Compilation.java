package dev.gisel.service.internal.http;

import dev.gisel.api.internal.InternalFault;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import io.javalin.http.HttpStatus;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The fields that all POST routes share, as the llc command that would do the same. It opens no file. */
final class Compilation {
    /** For commands that a reply suggests. */
    final List<String> words = new ArrayList<>();

    final LlcArguments arguments;
    final List<InputError> failures = new ArrayList<>();

    /** The one that the passes spoke, once they have run. */
    Release release = Release.DEFAULT;

    private final Request request;
    private final Set<Diagnostic> warnings = new LinkedHashSet<>();

    Compilation(Request request) {
        this(request, request.has("triple") ? request.text("cpu") : request.required("cpu"));
    }

    Compilation(Request request, String cpu) {
        this.request = request;
        add(
                "--llvm=",
                request.has("llvm")
                        ? Integer.toString(
                                Routes.release(request.number("llvm")).number())
                        : "");
        add("-mtriple=", request.text("triple"));
        add("-mcpu=", cpu);
        add("-mattr=", request.text("features"));
        if (request.has("passes")) {
            List<String> passes = request.list("passes");
            words.add("-run-pass=" + (passes.isEmpty() ? "none" : String.join(",", passes)));
        }
        if (request.isOn("pipeline")) {
            if (request.has("passes")) {
                throw new HttpError(
                        HttpStatus.BAD_REQUEST, "'passes' and 'pipeline' both choose the passes", "send one");
            }
            words.add("--pipeline");
        }
        words.add("input.mir");
        arguments = new LlcArguments(words);
        Settings settings = arguments.settings();
        settings.onFailure = Settings.OnFailure.MARK;
        settings.threads = 1;
        settings.memory = request.limits.memory();
        settings.warned = warning -> warnings.add(diagnostic(warning, Diagnostic.Severity.WARNING));
        switchOffCorrections(settings);
        settings.cancelled = Thread.currentThread()::isInterrupted;
        if (!request.text("rules").isBlank()) {
            RuleLoader.addFile(settings, "rules", request.text("rules"));
            words.add("--rules=input.rules");
        }
    }

    private void switchOffCorrections(Settings settings) {
        List<String> names = request.isList("asLlvm") ? request.list("asLlvm") : List.of();
        if (!names.isEmpty() || (!request.isList("asLlvm") && request.isOn("asLlvm"))) {
            settings.switchOff(names);
            words.add("--as-llvm" + (names.isEmpty() ? "" : "=" + String.join(",", names)));
        }
    }

    private void add(String flag, String value) {
        if (!value.isEmpty()) {
            words.add(flag + value);
        }
    }

    /** Returns the output, in which a function that a pass failed on is as far as the pass got. */
    String run(Pipeline.Observer observer) throws IOException {
        LimitedText out = new LimitedText(request.limits.memory());
        release = new Pipeline(arguments.settings(), observer)
                .run(
                        new BufferedReader(new StringReader(request.required("mir"))),
                        out,
                        failure -> failures.add(failure.error()));
        return out.toString();
    }

    HttpStatus status() {
        if (failures.stream().anyMatch(InternalFault.class::isInstance)) {
            return HttpStatus.INTERNAL_SERVER_ERROR;
        }
        return failures.isEmpty() ? HttpStatus.OK : HttpStatus.UNPROCESSABLE_CONTENT;
    }

    List<Message> diagnostics() {
        // As on the command line, idle rules are told of where the steps are.
        List<Diagnostic> idle = request.isOn("trace") ? RuleLoader.idleWarnings(arguments.settings()) : List.of();
        return Stream.of(failures.stream().map(Compilation::diagnostic), warnings.stream(), idle.stream())
                .flatMap(diagnostics -> diagnostics)
                .map(Message::of)
                .toList();
    }

    static Diagnostic diagnostic(InputError error) {
        return diagnostic(error, Diagnostic.Severity.ERROR);
    }

    private static Diagnostic diagnostic(InputError error, Diagnostic.Severity severity) {
        return error.toDiagnostic(severity, error.line().number() == 0 ? "" : "mir");
    }
}
