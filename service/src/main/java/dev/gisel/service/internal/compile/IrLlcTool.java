package dev.gisel.service.internal.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.run.Call;
import dev.gisel.checks.internal.run.LlcTool;
import dev.gisel.checks.internal.run.LlvmIr;
import dev.gisel.checks.internal.run.TestFile;
import dev.gisel.checks.internal.run.Tool;
import dev.gisel.checks.internal.run.Unsupported;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code llc} in a RUN line, where LLVM's is at hand. A line that runs none of gisel's passes is handed on whole. In any
 * other, those passes are run by gisel or not at all.
 */
public final class IrLlcTool implements Tool {
    /** Gives LLVM's llc, when a line first needs it. */
    public interface Finder {
        Llc find() throws IOException;
    }

    private static final Pattern TRIPLE =
            Pattern.compile("^[ \\t]*target\\s+triple\\s*=\\s*\"([^\"]*)", Pattern.MULTILINE);

    private final Finder finder;
    private final LlcTool onMir;

    /** Takes its extra arguments and rules from the tool for MIR. */
    public IrLlcTool(Finder finder, LlcTool onMir) {
        this.finder = finder;
        this.onMir = onMir;
    }

    @Override
    public Job prepare(List<String> words, TestFile test) {
        return call -> {
            try {
                return run(new LlcLine(words, call.workspace()::has), call);
            } catch (LlcFailure e) {
                call.printError(e.messages());
                call.report(e.getMessage(), "");
                return e.status();
            } catch (UsageError e) {
                throw new Unsupported("llc: " + e.getMessage());
            }
        };
    }

    private int run(LlcLine line, Call call) throws IOException {
        Programs.refuseCode("llc", line.words(name -> true), call.workspace());
        byte[] input = call.read(line.input());
        if (!isForOurTarget(line, input)) {
            return handOn(line, call);
        }
        boolean namesPasses = line.last("run-pass|passes").isPresent();
        boolean isPart = line.last("(start|stop)-.*").isPresent();
        if (!namesPasses && (isPart || LlvmIr.is(input))) {
            return line.selectsGlobally() ? runPipeline(line, input, call) : handOn(line, call);
        }
        if (Passes.names().containsAll(line.passes())) {
            return onMir.prepare(line.words(name -> true), call.workspace().test())
                    .run(call);
        }
        return line.passes().stream().anyMatch(Passes.names()::contains)
                ? new Relay(finder.find(), onMir, line, call).runNamed(input)
                : handOn(line, call);
    }

    private static boolean isForOurTarget(LlcLine line, byte[] input) {
        String triple = line.value("march", line.value("mtriple", ""));
        if (triple.isEmpty()) {
            Matcher declared = TRIPLE.matcher(new String(input, ISO_8859_1));
            triple = declared.find() ? declared.group(1) : "";
        }
        try {
            Passes.target(triple.split("-", -1)[0]);
            return true;
        } catch (InputError unknown) {
            return false;
        }
    }

    private int runPipeline(LlcLine line, byte[] input, Call call) throws IOException {
        Llc llc = finder.find();
        boolean isWhole = line.last("(start|stop)-.*").isEmpty();
        List<String> own = isWhole ? List.of() : ownPassesIn(line, llc);
        if (!isWhole && own.isEmpty()) {
            return handOn(line, call);
        }
        return line.last("start-.*").isPresent() || !LlvmIr.is(input)
                ? new Relay(llc, onMir, line, call).runAround(own, input)
                : new CompiledLine(llc, onMir, line, call).run(input);
    }

    /** Asks LLVM which passes lie between the line's start and its stop. */
    private static List<String> ownPassesIn(LlcLine line, Llc llc) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-mtriple=" + Passes.target("").architecture()));
        arguments.addAll(line.words(name -> name.matches("(start|stop)-.*|O[0-3]?|mtriple|new-reg-bank-select")));
        arguments.addAll(List.of("-global-isel", "-debug-pass=Arguments", "-filetype=null"));
        Llc.Ending ending = llc.run(arguments);
        if (ending.status() != 0) {
            throw new LlcFailure("list its passes", ending);
        }
        return Pattern.compile("\\s+-?")
                .splitAsStream(ending.messages())
                .filter(pass -> Passes.defaults(Release.DEFAULT, false).contains(pass)
                        || Passes.defaults(Release.DEFAULT, true).contains(pass))
                .toList();
    }

    private int handOn(LlcLine line, Call call) throws IOException {
        return Programs.runLlvms("llc", finder.find().program(), line.words(LlcLine::isLlvms), call);
    }
}
