package dev.gisel.service.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.api.internal.explain.Explainer;
import dev.gisel.api.internal.explain.Explanation;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.service.internal.http.Page;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** {@code gisel explain}. */
final class ExplainCommand implements Command {
    private static final String HELP = """
            Usage: gisel explain [FLAGS] [FILE]

            Runs passes as 'gisel llc' does, with its flags, and prints each step with the rule that took it. FILE
            is MIR, LLVM IR or bitcode.

              --pipeline        all of GlobalISel after translation: the combiners and the localizer too
              --function NAME   only this function
              --line N          only what came of the instruction on this line of FILE
              --json            the same for tools, with the function after each pass
              --html OUT        writes the same as one page, with a column for each pass
            """ + MirInput.HELP;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        List.of("function", "line", "html").forEach(own::values);
        own.isOn("json");
        return MirInput.isFileOfMir(own.left(), console);
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        OwnFlags own = new OwnFlags(words);
        String function = own.value("function");
        int line = own.number("line", 0);
        boolean json = own.isOn("json");
        String html = own.value("html");
        MirInput input = new MirInput(own);
        LlcArguments arguments = own.rest(console);
        // The steps that led to a failure are the ones most wanted.
        boolean failureCounts = arguments.settings().onFailure == Settings.OnFailure.STOP;
        arguments.settings().onFailure = Settings.OnFailure.MARK;
        Explainer explainer = new Explainer(function, arguments.settings().memory);
        List<Pipeline.Failure> failures = new ArrayList<>();
        try (BufferedReader in = input.open(arguments, console)) {
            if (line != 0 && input.isUnseen()) {
                throw new UsageError(
                        "--line counts the lines of MIR, and this is LLVM IR",
                        "use --function, or see the MIR with --keep-mir OUT");
            }
            new Pipeline(arguments.settings(), explainer).run(in, Writer.nullWriter(), failures::add);
        } catch (InputError e) {
            console.report(e, Diagnostic.Severity.ERROR, input.nameFor(arguments.input()));
            return FAILED;
        }
        String file = Console.nameOf(input.nameFor(arguments.input()));
        Explanation explanation = explainer.explanation().narrowed(function, line);
        if (explanation.functions().isEmpty() && (line != 0 || !function.isEmpty())) {
            throw new InputError(
                    SourceLine.NONE,
                    "no pass ran on " + (line != 0 ? "an instruction on line " + line : "a function '" + function + "'")
                            + " of " + file);
        }
        Diagnostic.Severity severity = failureCounts ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING;
        List<String> messages = failures.stream()
                .map(failure -> failure.error().toDiagnostic(severity, file).render())
                .toList();
        if (!html.isEmpty()) {
            console.write(
                    html,
                    out -> out.write(Page.standalone(explainer.explanation().around(line), line, messages)));
        }
        if (json) {
            console.write(
                    arguments.output(), out -> out.write(new ObjectMapper().writeValueAsString(explanation) + "\n"));
        } else if (html.isEmpty()) {
            console.write(arguments.output(), out -> out.write(ExplanationText.of(explanation)));
        }
        messages.forEach(console::printError);
        RuleLoader.idleWarnings(arguments.settings()).forEach(warning -> console.printError(warning.render()));
        return failureCounts && !failures.isEmpty() ? FAILED : DONE;
    }
}
