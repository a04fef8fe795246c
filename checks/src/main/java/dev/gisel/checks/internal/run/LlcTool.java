package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.api.internal.InternalFault;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Subtargets;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.pass.PassWarning;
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
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** {@code llc} in a RUN line: {@code gisel llc}, with LLVM's words for a failure, because tests pin them. */
public final class LlcTool implements Tool {
    /** Judges a RUN line's llc by more than its text. */
    public interface SecondOpinion {
        /** Returns what is wrong with the work that these arguments ask for on this input. */
        List<InputError> objections(LlcArguments arguments, String mir) throws IOException;
    }

    private static final String NEEDS_LLVM = "llc: the input is LLVM IR, which needs --llc";

    private final @Nullable SecondOpinion secondOpinion;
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
        this(extraArguments, file -> Files.readAllBytes(Path.of(file)), null);
    }

    /** Reads those rules through {@code files}, and also fails a RUN line to which the second opinion objects. */
    public LlcTool(List<String> extraArguments, RuleLoader.Reader files, @Nullable SecondOpinion secondOpinion) {
        this.secondOpinion = secondOpinion;
        LlcArguments extra = new LlcArguments(extraArguments);
        extraRuleSources = extra.ruleSources().size();
        withExtraRules = extra.settings();
        RuleLoader.load(extra.ruleSources(), withExtraRules, files);
        this.extraArguments = extraArguments;
    }

    @Override
    public Job prepare(List<String> words, TestFile test) {
        try {
            if (test.isIr()
                    && words.stream().noneMatch(word -> word.matches("--?(run-pass|passes|x)(=.*)?|.*\\.mir"))) {
                throw new Unsupported(NEEDS_LLVM);
            }
            LlcArguments arguments = withExtraArguments(words);
            Settings settings = arguments.settings();
            Subtargets.target(settings);
            if (settings.stretch != null && settings.stretch.start() != null && settings.stretch.stop() == null) {
                throw new Unsupported(
                        "llc: without -stop-after or -stop-before it goes on to assembly, which needs --llc");
            }
            if (settings.passes != null) {
                settings.passes.forEach(Passes::named);
            }
            return call -> run(arguments, call);
        } catch (UsageError | InputError e) {
            throw new Unsupported("llc: " + e.getMessage());
        }
    }

    /** Reads a RUN line's arguments, after those that go before every line's. */
    public LlcArguments withExtraArguments(List<String> words) {
        List<String> all = new ArrayList<>(extraArguments);
        all.addAll(words);
        return new LlcArguments(all);
    }

    /** Gives the settings of a RUN line the extra rules, then those that the line names, and the test's corrections. */
    public void complete(LlcArguments arguments, Call call) {
        call.ranGisel = true;
        // To find the corrections behind a failure the test is run again, which a second opinion would count.
        if (secondOpinion == null) {
            call.corrections.attachTo(arguments.settings());
        }
        arguments.settings().rules = withExtraRules.rules;
        List<RuleLoader.Source> own = arguments
                .ruleSources()
                .subList(extraRuleSources, arguments.ruleSources().size());
        if (call.workspace().isConfined() && own.stream().anyMatch(RuleLoader.Source::isPlugin)) {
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
        if (LlvmIr.is(call.read(arguments.input()))) {
            throw new Unsupported(NEEDS_LLVM);
        }
        Optional<String> output = runPasses(arguments, text, call.shown(arguments.input()), call);
        if (output.isPresent() && !arguments.writesNothing()) {
            call.write(arguments.output(), output.get());
        }
        return call.hasFailed() ? 1 : 0;
    }

    /** Returns the MIR after the passes, or none if they stopped. What failed goes to {@code call}. */
    public Optional<String> runPasses(LlcArguments arguments, String text, String file, Call call) throws IOException {
        StringBuilder out = new StringBuilder(text.length());
        try {
            complete(arguments, call);
            arguments.settings().warned = warning -> call.printError(PassWarning.inLlvmsWords(warning));
            new Pipeline(arguments.settings()).run(new BufferedReader(new StringReader(text)), out, failure -> {
                call.remarks.add(problem(failure.error(), Diagnostic.Severity.REMARK, file, call));
                if (printLlvmError(failure.error(), call)) {
                    call.report(problem(failure.error(), Diagnostic.Severity.ERROR, file, call));
                }
                if (arguments.wantsRemarksOf(failure.pass())) {
                    call.printError(inLlvmsWords("remark: <unknown>:0:0: ", failure.error(), file));
                }
            });
            askSecondOpinion(arguments, text, file, call);
            return Optional.of(out.toString());
        } catch (InputError e) {
            call.report(problem(e, Diagnostic.Severity.ERROR, file, call));
            printLlvmError(e, call);
            call.printError(inLlvmsWords("LLVM ERROR: ", e, file));
            return Optional.empty();
        }
    }

    public boolean hasSecondOpinion() {
        return secondOpinion != null;
    }

    /** Tells {@code call} what the second opinion, if there is one, finds wrong with the passes' work on this MIR. */
    public void askSecondOpinion(LlcArguments arguments, String mir, String file, Call call) throws IOException {
        if (secondOpinion != null) {
            arguments.settings().warned = again -> {};
            for (InputError objection : secondOpinion.objections(arguments, mir)) {
                call.report(problem(objection, Diagnostic.Severity.ERROR, file, call));
            }
        }
    }

    /** Prints the error that LLVM reports beside some failures, whatever the flags. Returns whether there was one. */
    public static boolean printLlvmError(InputError error, Call call) {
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
