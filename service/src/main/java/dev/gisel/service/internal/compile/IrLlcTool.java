package dev.gisel.service.internal.compile;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Stretch;
import dev.gisel.api.internal.Subtargets;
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
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code llc} in a RUN line, where LLVM's is at hand. A line that runs none of gisel's passes is handed on whole. In any
 * other, those passes are run by gisel or not at all.
 */
public final class IrLlcTool implements Tool {
    private static final String ENDS = "(start|stop)-(before|after)";

    private final LlcFinder finder;
    private final LlcTool onMir;

    /** Takes its extra arguments and rules from the tool for MIR. */
    public IrLlcTool(LlcFinder finder, LlcTool onMir) {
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
        Settings settings = onMir.withExtraArguments(
                        line.words(name -> name.matches("llvm|mtriple|march|mcpu|" + Passes.UNIFORM_BANKS_FLAG)))
                .settings();
        Need need;
        try {
            need = Need.of(settings, input);
        } catch (InputError anotherTarget) {
            return isOwn(line) && !LlvmIr.is(input) && namesKnownTarget(settings, input)
                    ? runOnMir(line, call)
                    : handOn(Need.of(settings), line, call);
        }
        if (line.last("run-pass|passes").isEmpty() && (line.last(ENDS).isPresent() || LlvmIr.is(input))) {
            return runPipeline(line, settings, need, input, call);
        }
        if (Passes.names().containsAll(line.passes())) {
            return runOnMir(line, call);
        }
        return line.passes().stream().anyMatch(Passes.names()::contains)
                ? new Relay(finder.find(need), onMir, line, call).runNamed(input)
                : handOn(need, line, call);
    }

    private static boolean isOwn(LlcLine line) {
        return !line.passes().isEmpty() && Passes.names().containsAll(line.passes());
    }

    /** LLVM may lack GlobalISel for a target that gisel has. */
    private static boolean namesKnownTarget(Settings settings, byte[] input) {
        try {
            Subtargets.target(settings, DeclaredTriple.in(input), Release.DEFAULT);
            return true;
        } catch (InputError unknown) {
            return false;
        }
    }

    private int runOnMir(LlcLine line, Call call) throws IOException {
        return onMir.prepare(line.words(name -> true), call.workspace().test()).run(call);
    }

    private int runPipeline(LlcLine line, Settings settings, Need need, byte[] input, Call call) throws IOException {
        Stretch stretch = Objects.requireNonNullElse(
                new LlcArguments(line.words(name -> name.matches(ENDS))).settings().stretch, Stretch.WHOLE);
        List<String> pipeline = Passes.pipeline(settings, need.release());
        boolean isIr = LlvmIr.is(input);
        boolean startsInside = !isIr && isInside(stretch.start(), pipeline);
        if (!isIr && (startsInside || stretch.start() == null) && isInside(stretch.stop(), pipeline)) {
            return runOnMir(line, call);
        }
        if (!line.selectsGlobally()) {
            return handOn(need, line, call);
        }
        Llc llc = finder.find(need);
        List<String> own = Passes.pipeline(settings, llc.release());
        own = stretch.equals(Stretch.WHOLE) ? own : within(own, line, llc);
        if (own.isEmpty()) {
            return handOn(need, line, call);
        }
        return stretch.start() != null || !isIr
                ? new Relay(llc, onMir, line, call).runAround(own, startsInside, input)
                : new CompiledLine(llc, onMir, line, call).run(input);
    }

    private static boolean isInside(Stretch.@Nullable End end, List<String> pipeline) {
        return end != null && end.placeIn(pipeline) >= 0;
    }

    /** Asks LLVM which of these passes lie between the line's start and its stop. */
    private static List<String> within(List<String> pipeline, LlcLine line, Llc llc) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-mtriple=" + Passes.target("").architecture()));
        arguments.addAll(line.words(
                name -> llc.takes(name) && name.matches(ENDS + "|O[0-3]?|mtriple|" + Passes.UNIFORM_BANKS_FLAG)));
        arguments.addAll(List.of("-global-isel", "-debug-pass=Arguments", "-filetype=null"));
        Llc.Ending ending = llc.run(arguments);
        if (ending.status() != 0) {
            throw new LlcFailure("list its passes", ending);
        }
        return Pattern.compile("\\s+-?")
                .splitAsStream(ending.messages())
                .filter(pipeline::contains)
                .toList();
    }

    private int handOn(Need need, LlcLine line, Call call) throws IOException {
        Llc llc = finder.find(need);
        return Programs.runLlvms("llc", llc.program(), line.words(llc::takes), call);
    }
}
