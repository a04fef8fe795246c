package dev.gisel.checks.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gisel.api.internal.InternalFault;
import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.pass.PassFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;

/** {@code llc} in a RUN line: {@code gisel llc}, with LLVM's words for a failure, because tests pin them. */
public final class LlcTool implements Tool {
    private final List<String> extraArguments;

    /** Puts {@code extraArguments} before those of each RUN line. */
    public LlcTool(List<String> extraArguments) {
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
            Pipeline pipeline = new Pipeline(settings);
            return call -> run(arguments, pipeline, call);
        } catch (UsageError | InputError e) {
            throw new Unsupported("llc: " + e.getMessage());
        }
    }

    private static int run(LlcArguments arguments, Pipeline pipeline, Call call) throws IOException {
        String text = new String(call.read(arguments.input()), UTF_8);
        String file = call.shown(arguments.input());
        StringBuilder out = new StringBuilder(text.length());
        try {
            pipeline.run(new BufferedReader(new StringReader(text)), out, failure -> {
                call.remarks.add(problem(failure.error(), Diagnostic.Severity.REMARK, file, call));
                if (printLlvmError(failure.error(), call)) {
                    call.report(problem(failure.error(), Diagnostic.Severity.ERROR, file, call));
                }
                if (arguments.wantsRemarksOf(failure.pass())) {
                    call.printError(inLlvmsWords("remark: <unknown>:0:0: ", failure.error(), file));
                }
            });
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
