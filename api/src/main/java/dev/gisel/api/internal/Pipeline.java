package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.pass.Outgrown;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.gmir.internal.pass.PassWarning;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.gmir.internal.text.Document;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.text.MirPrinter;
import dev.gisel.gmir.internal.text.MirReader;
import dev.gisel.gmir.internal.verify.Verifier;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file's functions, runs the passes on each, and prints them in their order. */
public final class Pipeline {
    /** A function was marked {@code failedISel}, and why. */
    public record Failure(Passes.Row pass, InputError error) {}

    /** Watches each function on the thread that works on it. */
    public interface Observer {
        Observer NONE = new Observer() {};

        default void afterReading(MachineFunction function) {}

        /** A pass is about to run; the trace hears its steps. */
        default Trace beforePass(MachineFunction function, String pass) {
            return Trace.OFF;
        }

        default void passFailed(MachineFunction function, String pass, InputError error) {}

        /** The pass has ended, or has failed. */
        default void afterPass(MachineFunction function, String pass, long nanoseconds) {}

        default void beforePrinting(MachineFunction function) {}
    }

    private record Finished(
            String name,
            SourceLine origin,
            String text,
            List<InputError> warnings,
            @Nullable Failure failure) {}

    /** Starting threads costs more than so few lines do. */
    private static final int LINES_WITHOUT_THREADS = 500;

    private final Settings settings;
    private final PassOptions options;
    private final Observer observer;

    public Pipeline(Settings settings) {
        this(settings, Observer.NONE);
    }

    public Pipeline(Settings settings, Observer observer) {
        this.settings = settings;
        this.observer = observer;
        this.options = new PassOptions(settings.optLevel, settings.switches, settings.rules);
        if (settings.passes != null) {
            settings.passes.forEach(Passes::named);
        }
    }

    /**
     * Runs on one file, and tells of marked functions in their order.
     *
     * @return the release that it spoke
     * @throws InputError for the first fault in the input, or the first failure where those stop the run
     */
    public Release run(BufferedReader in, Appendable out, Consumer<Failure> failures) throws IOException {
        MirReader reader = new MirReader(in);
        IrModule written = reader.module();
        Subtargets subtargets = new Subtargets(
                settings,
                written,
                settings.release == null ? reader.oldestWriter() : settings.release,
                settings.warned);
        Release release = subtargets.target().release();
        List<Passes.Row> passes = new ArrayList<>();
        for (String name : Passes.chosen(settings, subtargets.target())) {
            passes.add(Passes.named(name));
        }
        IrModule module = prepare(written, subtargets.target(), passes);
        Set<String> warned = new HashSet<>();
        Set<String> names = new HashSet<>();
        try (OrderedWork<Finished> work =
                new OrderedWork<>(reader.endsWithin(LINES_WITHOUT_THREADS) ? 1 : settings.threads, finished -> {
                    if (!names.add(finished.name)) {
                        throw new InputError(finished.origin, "a function '" + finished.name + "' is defined twice");
                    }
                    for (InputError warning : finished.warnings) {
                        if (warned.add(warning.getMessage())) {
                            settings.warned.accept(warning);
                        }
                    }
                    if (finished.failure != null) {
                        failures.accept(finished.failure);
                    }
                    out.append(finished.text);
                })) {
            MirPrinter.print(module, out);
            for (Document next = reader.next(); next != null; next = reader.next()) {
                Document document = next;
                work.add(() -> process(document, module, subtargets, passes));
            }
            work.finish();
        }
        if (names.isEmpty() && module.isAbsent()) {
            throw new InputError(new SourceLine(1, ""), "the file is empty: it has no function");
        }
        return release;
    }

    private static IrModule prepare(IrModule written, Target target, List<Passes.Row> passes) {
        IrModule module = written;
        for (Passes.Row pass : passes) {
            module = Passes.instance(pass, target).prepare(module, target);
        }
        return module;
    }

    private Finished process(Document document, IrModule module, Subtargets subtargets, List<Passes.Row> passes) {
        if (settings.cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
        FunctionParser parser = new FunctionParser(document);
        IrFunction ir = parser.irFunction(module);
        List<InputError> warnings = new ArrayList<>();
        MachineFunction function = parser.parse(ir, subtargets.of(ir, warnings::add));
        Verifier.verify(function);
        observer.afterReading(function);
        Failure failure = null;
        for (Passes.Row pass : passes) {
            if (function.is(MachineFunction.Property.FAILED_ISEL) || function.blockNumberLimit() == 0) {
                break;
            }
            try {
                runObserved(pass, function);
            } catch (InputError e) {
                if (settings.onFailure == Settings.OnFailure.STOP || e instanceof Outgrown) {
                    throw e;
                }
                function.set(MachineFunction.Property.FAILED_ISEL);
                failure = new Failure(pass, e);
            }
        }
        warnings.addAll(PassWarning.raisedIn(function));
        observer.beforePrinting(function);
        return new Finished(
                function.name(), function.origin(), MirPrinter.print(function, settings.simplify), warnings, failure);
    }

    private void runObserved(Passes.Row row, MachineFunction function) {
        Trace trace = observer.beforePass(function, row.name());
        long start = System.nanoTime();
        try {
            runPass(row.name(), function, trace);
        } catch (Outgrown e) {
            throw e;
        } catch (InputError e) {
            observer.passFailed(function, row.name(), e);
            observer.afterPass(function, row.name(), System.nanoTime() - start);
            throw e;
        }
        observer.afterPass(function, row.name(), System.nanoTime() - start);
    }

    /** Runs one pass on one function with these settings, whether or not it is among their passes. */
    public void runPass(String name, MachineFunction function, Trace trace) {
        Passes.Row row = Passes.named(name);
        function.setOptimized(options.optLevel() > 0);
        function.setCorrections(correction -> applies(correction, trace));
        PassContext context = new PassContext(options, trace, settings.cancelled);
        function.setGrowthWatch(new GrowthWatch(function, context, settings.memory));
        try {
            Passes.instance(row, function.target()).run(function, context);
            Kinds.settle(function);
        } catch (InputError | CancellationException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            throw crash(row, function, e);
        } finally {
            function.setGrowthWatch(null);
        }
        try {
            if (settings.verifyAfterPasses) {
                Verifier.verify(function);
            }
        } catch (InputError e) {
            throw new InternalFault(
                    e.line(), row.name() + " made invalid MIR from this instruction: " + e.getMessage(), "");
        }
    }

    private boolean applies(Correction correction, Trace trace) {
        if (settings.asLlvm.contains(correction)) {
            return false;
        }
        trace.corrected(correction);
        settings.corrected.accept(correction);
        return true;
    }

    private static InputError crash(Passes.Row pass, MachineFunction function, Throwable cause) {
        String places = Stream.of(cause.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.gisel."))
                .limit(4)
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .collect(Collectors.joining(", "));
        return new InternalFault(
                function.origin(),
                "internal error in " + pass.name() + " on this function: "
                        + Objects.requireNonNullElse(
                                cause.getMessage(), cause.getClass().getSimpleName()),
                "this is a fault of gisel, at " + places);
    }
}
