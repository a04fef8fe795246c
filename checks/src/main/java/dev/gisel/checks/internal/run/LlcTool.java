package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.api.internal.InternalFault;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.pass.PassFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** {@code llc} in a RUN line: {@code gisel llc}, with LLVM's words for a failure, because tests pin them. */
public final class LlcTool implements Tool {
    /** Judges a RUN line's llc by more than its text. */
    public interface SecondOpinion {
        /** Returns what is wrong with the work that these arguments ask for on this input. */
        List<InputError> objections(LlcArguments arguments, String mir) throws IOException;
    }

    private final SecondOpinion secondOpinion;
    private final List<String> extraArguments;

    private final int extraRuleSources;
    private final Settings withExtraRules;
    private final Queue<Settings> withOwnRules = new ConcurrentLinkedQueue<>();

    /**
     * Puts {@code extraArguments} before those of each RUN line. The rules that they name are loaded once.
     *
     * @throws InputError if those rules have a mistake
     */
    public LlcTool(List<String> extraArguments) {
        this(extraArguments, (arguments, mir) -> List.of());
    }

    /** Also fails a RUN line to which the second opinion objects. */
    public LlcTool(List<String> extraArguments, SecondOpinion secondOpinion) {
        this.secondOpinion = secondOpinion;
        LlcArguments extra = new LlcArguments(extraArguments);
        extraRuleSources = extra.ruleSources().size();
        withExtraRules = extra.settings();
        RuleLoader.load(extra.ruleSources(), withExtraRules, file -> Files.readAllBytes(Path.of(file)));
        this.extraArguments = extraArguments;
    }

    @Override
    public Job prepare(List<String> words, TestFile test) {
        List<String> all = new ArrayList<>(extraArguments);
        all.addAll(words);
        try {
            LlcArguments arguments = new LlcArguments(all);
            String input = arguments.input().equals(LlcArguments.STANDARD_STREAM) ? test.name() : arguments.input();
            if (input.endsWith(".ll")) {
                throw new Unsupported("llc: the input is LLVM IR, not MIR");
            }
            Settings settings = arguments.settings();
            Passes.target(settings.architecture.isEmpty() ? settings.triple.split("-", -1)[0] : settings.architecture);
            if (settings.passes != null) {
                settings.passes.forEach(Passes::named);
            }
            return call -> run(arguments, call);
        } catch (UsageError | InputError e) {
            throw new Unsupported("llc: " + e.getMessage());
        }
    }

    /** Returns the arguments that go before those of each RUN line. */
    public List<String> extraArguments() {
        return extraArguments;
    }

    /** Gives the settings of a RUN line the extra rules, and then those that the line itself names. */
    public void loadRules(LlcArguments arguments, Call call) {
        arguments.settings().rules = withExtraRules.rules;
        List<RuleLoader.Source> own = arguments
                .ruleSources()
                .subList(extraRuleSources, arguments.ruleSources().size());
        if (own.stream().anyMatch(RuleLoader.Source::isPlugin)) {
            throw new Unsupported("llc: a test file may not load code; give --plugin to 'gisel check'");
        }
        if (!own.isEmpty()) {
            RuleLoader.load(own, arguments.settings(), call::read);
            withOwnRules.add(arguments.settings());
        }
    }

    /** Returns a warning for each rule that fired in none of the RUN lines that had it. */
    public List<Diagnostic> idleRules() {
        Set<Diagnostic> idle = new LinkedHashSet<>(RuleLoader.idleWarnings(withExtraRules));
        Set<String> firedSomewhere = new HashSet<>();
        for (Settings settings : withOwnRules) {
            idle.addAll(RuleLoader.idleWarnings(settings));
            RuleLoader.firedRules(settings).forEach(name -> firedSomewhere.add("'" + name + "'"));
        }
        idle.removeIf(warning -> firedSomewhere.stream().anyMatch(warning.message()::contains));
        return idle.stream()
                .sorted(Comparator.comparing(Diagnostic::file).thenComparing(Diagnostic::line))
                .toList();
    }

    private int run(LlcArguments arguments, Call call) throws IOException {
        String text = new String(call.read(arguments.input()), UTF_8);
        String file = call.shown(arguments.input());
        StringBuilder out = new StringBuilder(text.length());
        try {
            loadRules(arguments, call);
            new Pipeline(arguments.settings()).run(new BufferedReader(new StringReader(text)), out, failure -> {
                call.remarks.add(problem(failure.error(), Diagnostic.Severity.REMARK, file, call));
                if (printLlvmError(failure.error(), call)) {
                    call.report(problem(failure.error(), Diagnostic.Severity.ERROR, file, call));
                }
                if (arguments.wantsRemarksOf(failure.pass())) {
                    call.printError(inLlvmsWords("remark: <unknown>:0:0: ", failure.error(), file));
                }
            });
            for (InputError objection : secondOpinion.objections(arguments, text)) {
                call.report(problem(objection, Diagnostic.Severity.ERROR, file, call));
            }
        } catch (InputError e) {
            call.report(problem(e, Diagnostic.Severity.ERROR, file, call));
            printLlvmError(e, call);
            call.printError(inLlvmsWords("LLVM ERROR: ", e, file));
            return 1;
        }
        if (!arguments.writesNothing()) {
            call.write(arguments.output(), out.toString());
        }
        return call.problems.isEmpty() ? 0 : 1;
    }

    /** Returns whether there was one. */
    private static boolean printLlvmError(InputError error, Call call) {
        String words = error instanceof PassFailure failure ? failure.llvmError() : "";
        call.printError(words.isEmpty() ? "" : "error: <unknown>:0:0: " + words + "\n");
        return !words.isEmpty();
    }

    private static Problem problem(InputError error, Diagnostic.Severity severity, String file, Call call) {
        if (error instanceof InternalFault) {
            throw error;
        }
        if (error.line().number() == 0) {
            // Not about the input, so about a GPU or a target.
            throw new Unsupported("llc: " + error.getMessage());
        }
        return Problem.of(call.workspace().test(), error.toDiagnostic(severity, file));
    }

    private static String inLlvmsWords(String opening, InputError error, String file) {
        return error instanceof PassFailure failure
                ? opening + failure.llvmMessage() + "\n"
                : error.toDiagnostic(Diagnostic.Severity.ERROR, file).render();
    }
}
