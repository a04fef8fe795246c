package dev.gisel.service.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.explain.Explainer;
import dev.gisel.api.internal.explain.Explanation;
import dev.gisel.checks.internal.filecheck.BadChecks;
import dev.gisel.checks.internal.filecheck.FileCheck;
import dev.gisel.checks.internal.filecheck.FileCheckOptions;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.semantics.internal.validate.Validator;
import dev.gisel.semantics.internal.validate.Verdict;
import dev.gisel.service.internal.Findings;
import dev.gisel.service.internal.ProofTally;
import dev.gisel.service.internal.RuleQuestion;
import dev.gisel.service.internal.RulesCommand;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of what the service answers. {@code openapi.json} describes the same. */
final class Routes {
    interface Work {
        Reply on(Request request) throws IOException;
    }

    /** A POST route, which takes its turn on the workers. */
    record Job(String path, List<String> fields, Work work) {
        Reply answer(byte[] body, RequestLimits limits) throws IOException {
            try {
                return work.on(new Request(body, fields, limits));
            } catch (InputError e) {
                throw new HttpError(
                        HttpStatus.UNPROCESSABLE_CONTENT,
                        e.all().stream().map(Compilation::diagnostic).toList());
            }
        }
    }

    /** A GET route, which is answered at once, for the release in the query or else the oldest. */
    record Fact(String path, Function<Release, Object> value) {
        Reply answer(@Nullable String llvm) {
            return Reply.of(HttpStatus.OK, value.apply(llvm == null ? Release.DEFAULT : release(llvm)));
        }
    }

    /** One hard question to the solver leaves time for the others, and holds a cancelled request's thread no longer. */
    private static final int QUESTIONS_IN_THE_TIME = 8;

    private static final int WIDEST = 999;

    static final List<Job> JOBS = List.of(
            new Job("/v1/passes", fields("mir", "passes", "pipeline", "trace"), Routes::passes),
            new Job("/v1/check", fields("mir", "passes", "pipeline", "checks", "flags"), Routes::check),
            new Job("/v1/validate", fields("mir", "passes", "pipeline"), Routes::validate),
            new Job("/v1/prove", fields("widths"), Routes::prove),
            new Job("/v1/rules", fields("opcode", "types", "memory", "align"), Routes::rules));

    static final List<Fact> FACTS = List.of(
            new Fact(
                    "/v1/passes",
                    release -> Map.of(
                            "passes",
                            Passes.names(),
                            "default",
                            Passes.chosen(new Settings(), release),
                            "pipeline",
                            Passes.pipeline(new Settings(), release))),
            new Fact(
                    "/v1/releases",
                    any -> Map.of(
                            "releases",
                            Release.ALL.stream().map(Release::number).toList())),
            new Fact(
                    "/v1/gpus",
                    release -> Map.of("gpus", Passes.target("").in(release).names(Target.Vocabulary.PROCESSORS))),
            new Fact(
                    "/v1/corrections",
                    any -> Map.of(
                            "corrections",
                            Stream.of(Correction.values()).map(Named::of).toList())),
            new Fact("/v1/health", any -> Map.of("status", "ok")));

    record Compiled(
            String mir, List<Message> diagnostics, @Nullable Explanation trace) {}

    record Checked(boolean passed, String mir, List<Failure> failures) {}

    record Validated(String function, String verdict, String text) {}

    record Failure(String label, Message diagnostic, List<String> diff) {}

    record Named(String name, String summary) {
        static Named of(Correction correction) {
            return new Named(correction.label(), correction.summary());
        }
    }

    private Routes() {}

    static Release release(String number) {
        Release release = Release.numbered(number);
        if (release == null) {
            throw new HttpError(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "gisel does not speak LLVM '" + number + "'",
                    "it speaks " + Release.ALL);
        }
        return release;
    }

    private static List<String> fields(String... own) {
        return Stream.concat(Stream.of(own), Stream.of("cpu", "rules", "features", "triple", "llvm", "asLlvm"))
                .toList();
    }

    private static Reply passes(Request request) throws IOException {
        Compilation compilation = new Compilation(request);
        Explainer explainer = request.isOn("trace") ? new Explainer("", compilation.arguments.settings().memory) : null;
        String output = compilation.run(explainer == null ? Pipeline.Observer.NONE : explainer);
        return Reply.of(
                compilation.status(),
                new Compiled(output, compilation.diagnostics(), explainer == null ? null : explainer.explanation()));
    }

    private static Reply rules(Request request) {
        RuleQuestion question = new RuleQuestion(
                String.join(", ", request.list("types")), request.number("memory"), request.number("align"));
        String listing =
                RulesCommand.listing(new Compilation(request).arguments.settings(), request.text("opcode"), question);
        return Reply.of(HttpStatus.OK, Map.of("text", listing));
    }

    private static Reply validate(Request request) throws IOException {
        Compilation compilation = new Compilation(request);
        Validator validator = new Validator(compilation.arguments.settings(), Validator.USUAL_INPUTS, 1, "", null);
        compilation.run(validator);
        Findings findings =
                new Findings(validator.reports(), compilation.arguments, compilation.words, "", compilation.release);
        List<Validated> functions = validator.reports().stream()
                .map(report -> new Validated(report.function(), wordFor(report.verdict()), findings.describe(report)))
                .toList();
        return Reply.of(HttpStatus.OK, Map.of("functions", functions));
    }

    private static Reply prove(Request request) throws IOException {
        request.required("rules");
        Settings settings = new Compilation(request, request.text("cpu")).arguments.settings();
        UserRules rules = settings.rules;
        if (rules == null || rules.trees().isEmpty()) {
            throw new HttpError(HttpStatus.UNPROCESSABLE_CONTENT, "there is no rule to prove", "");
        }
        long timeout = Math.max(1, request.limits.time().toMillis() / QUESTIONS_IN_THE_TIME);
        ProofTally tally =
                ProofTally.of(rules, settings, request.numbers("widths", 1, WIDEST), Math.toIntExact(timeout));
        return Reply.of(HttpStatus.OK, Map.of("rules", tally.findings(), "text", tally.text()));
    }

    private static String wordFor(Verdict verdict) {
        return verdict instanceof Verdict.Agrees
                ? "agrees"
                : verdict instanceof Verdict.Differs ? "differs" : "undecided";
    }

    private static Reply check(Request request) throws IOException {
        Compilation compilation = new Compilation(request);
        String output = compilation.run(Pipeline.Observer.NONE);
        if (compilation.status() != HttpStatus.OK) {
            return Reply.of(compilation.status(), new Compiled(output, compilation.diagnostics(), null));
        }
        String field = request.has("checks") ? "checks" : "mir";
        try {
            FileCheckOptions options = FileCheckOptions.parse(request.list("flags"));
            if (!options.checkFile().isEmpty() || !options.inputFile().equals("-")) {
                throw new HttpError(
                        HttpStatus.BAD_REQUEST, "a request cannot name a file", "send the text in 'checks'");
            }
            List<Failure> failures = new FileCheck(
                            options, field, request.text(field).getBytes(UTF_8), "output", output.getBytes(UTF_8))
                    .mismatches().stream()
                            .map(mismatch ->
                                    new Failure(mismatch.label(), Message.of(mismatch.diagnostic()), mismatch.diff()))
                            .toList();
            return Reply.of(HttpStatus.OK, new Checked(failures.isEmpty(), output, failures));
        } catch (BadChecks e) {
            throw new HttpError(HttpStatus.UNPROCESSABLE_CONTENT, e.diagnostic());
        }
    }
}
