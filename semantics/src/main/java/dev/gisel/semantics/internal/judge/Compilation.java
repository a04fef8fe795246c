package dev.gisel.semantics.internal.judge;

import dev.gisel.api.internal.InternalFault;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.text.MirPrinter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One run of gisel's passes on one function, with each form that it took on the way. */
final class Compilation implements Pipeline.Observer, Trace {
    /** A hang is told by counting steps, so that the machine's load does not change a judgement. */
    private static final long STEPS_FOR_EACH_INSTRUCTION = 20_000;

    /** For a loop that takes no step. Its thread cannot be stopped, and is left to itself. */
    private static final int LAST_RESORT_SECONDS = 120;

    private static final long STACK_BYTES = 16L << 20;

    private static final ExecutorService WATCHED = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "gisel-judged", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    /** The function as it was read, or as the last of these passes changed it. */
    record Form(List<String> passes, String text) {}

    private final List<Form> forms = new ArrayList<>();
    private final List<String> passes = new ArrayList<>();
    private final Set<Judgement.Firing> fired = new HashSet<>();
    private @Nullable MachineFunction function;
    private @Nullable Outcome failure;
    private String pass = "";
    private String rule = "";
    private long stepsLeft = Long.MAX_VALUE;

    private final @Nullable Watcher watcher;

    /** Sees the function itself after each pass, which spares printing and reading it. */
    interface Watcher {
        void afterPass(Compilation compilation, int passesRun, MachineFunction function);
    }

    private Compilation(@Nullable Watcher watcher) {
        this.watcher = watcher;
    }

    static Compilation of(String mir, Settings given) {
        return of(mir, given, null);
    }

    /** With a watcher, only the first form is kept. */
    static Compilation of(String mir, Settings given, @Nullable Watcher watcher) {
        Compilation compilation = new Compilation(watcher);
        Settings settings = given.copy();
        settings.threads = 1;
        settings.onFailure = Settings.OnFailure.STOP;
        settings.verifyAfterPasses = true;
        settings.cancelled = () -> --compilation.stepsLeft < 0;
        Future<?> run = WATCHED.submit(() -> compilation.run(mir, settings));
        try {
            run.get(LAST_RESORT_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            compilation.hang();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (compilation.passes.isEmpty()) {
                throw new IllegalStateException(e.getCause());
            }
            String message = String.valueOf(e.getCause());
            compilation.fail(Finding.Kind.CRASH, Finding.generalized(message), message);
        }
        return compilation;
    }

    private void run(String mir, Settings settings) {
        try {
            new Pipeline(settings, this)
                    .run(new BufferedReader(new StringReader(mir)), Writer.nullWriter(), none -> {});
        } catch (InputError e) {
            failure = failure == null ? new Outcome.BadInput(e) : failure;
        } catch (CancellationException e) {
            hang();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void hang() {
        fail(Finding.Kind.HANG, "", "the pass does not end");
    }

    private void fail(Finding.Kind kind, String cause, String message) {
        List<String> run = List.copyOf(passes);
        forms.removeIf(form -> form.passes.size() == run.size());
        // Only a crash is sure to lie in the step that was under way.
        failure = new Finding(kind, run, kind == Finding.Kind.CRASH ? rule : "", cause, message, null);
    }

    @Override
    public void afterReading(MachineFunction read) {
        if (function != null) {
            throw new InputError(read.origin(), "one function is judged at a time");
        }
        function = read;
        forms.add(new Form(List.of(), MirPrinter.print(read, false)));
    }

    @Override
    public Trace beforePass(MachineFunction subject, String name) {
        passes.add(name);
        pass = name;
        rule = "";
        stepsLeft = STEPS_FOR_EACH_INSTRUCTION * (subject.instrIdLimit() + 1L);
        return this;
    }

    @Override
    public void passFailed(MachineFunction subject, String name, InputError error) {
        String message = error.getMessage();
        if (!(error instanceof InternalFault)) {
            fail(Finding.Kind.REFUSAL, Finding.generalized(message), message);
        } else if (error.hint().isEmpty()) {
            String complaint = message.substring(message.indexOf(": ") + 2);
            fail(Finding.Kind.INVALID_OUTPUT, Finding.generalized(complaint), complaint);
        } else {
            fail(Finding.Kind.CRASH, error.hint().replaceFirst(".*?, at ", ""), message + "; " + error.hint());
        }
    }

    @Override
    public void afterPass(MachineFunction subject, String name, long nanoseconds) {
        if (failure != null || stepsLeft < 0) {
            return;
        }
        if (watcher != null) {
            watcher.afterPass(this, passes.size(), subject);
        } else {
            String text = MirPrinter.print(subject, false);
            if (!text.equals(forms.get(forms.size() - 1).text)) {
                forms.add(new Form(List.copyOf(passes), text));
            }
        }
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public void step(NamedRule taken, Instr subject) {
        if (--stepsLeft < 0) {
            throw new CancellationException();
        }
        rule = taken.name();
        fired.add(new Judgement.Firing(pass, rule));
    }

    @Override
    public void note(Instr subject, String reason) {}

    /** Returns the function as it was read, and after each pass that changed it and did not fail. */
    List<Form> forms() {
        return forms;
    }

    MachineFunction read(Form form) {
        MachineFunction model = Objects.requireNonNull(function);
        return FunctionParser.read(form.text, model.ir(), model.subtarget());
    }

    /** Returns why not all passes ran, or null if they did. */
    @Nullable
    Outcome failure() {
        return function == null && failure == null
                ? new Outcome.BadInput(new InputError(SourceLine.NONE, "the file has no function"))
                : failure;
    }

    Set<Judgement.Firing> fired() {
        return fired;
    }
}
