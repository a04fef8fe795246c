package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Preloading;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;

/** {@code gisel llc}. */
final class LlcCommand implements Command {
    @Override
    public String help() {
        return "Usage: gisel llc [FLAGS] [FILE]\n\nRuns passes on MIR. With no FILE, or '-', it reads standard input.\n\n"
                + LlcArguments.help() + "\nPasses: " + String.join(", ", Passes.names()) + "\n";
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) {
        return true;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        Preloading.start(words);
        LlcArguments arguments = new OwnFlags(words).rest(console);
        PassTimes times = new PassTimes();
        Pipeline pipeline =
                new Pipeline(arguments.settings(), arguments.timesPasses() ? times : Pipeline.Observer.NONE);
        Consumer<Pipeline.Failure> report = failure -> {
            boolean warns = arguments.settings().onFailure == Settings.OnFailure.MARK_AND_WARN;
            if (warns || arguments.wantsRemarksOf(failure.pass())) {
                console.report(
                        failure.error(),
                        warns ? Diagnostic.Severity.WARNING : Diagnostic.Severity.REMARK,
                        arguments.input());
            }
        };
        try (BufferedReader in = console.open(arguments.input())) {
            if (arguments.writesNothing()) {
                pipeline.run(in, Writer.nullWriter(), report);
            } else {
                console.write(arguments.output(), out -> pipeline.run(in, out, report));
            }
        } catch (InputError e) {
            console.report(e, Diagnostic.Severity.ERROR, arguments.input());
            return FAILED;
        }
        console.printError(arguments.timesPasses() ? times.report() : "");
        return DONE;
    }
}
