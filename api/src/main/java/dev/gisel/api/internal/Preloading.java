package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.module.IrModule;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Gives a second core the loading that a short run would otherwise wait for. */
public final class Preloading extends Thread {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private final List<String> words;

    private Preloading(List<String> words) {
        super("gisel-preloading");
        this.words = words;
        setDaemon(true);
    }

    /** Starts on the tables that llc's arguments are likely to need, once in a process. */
    public static void start(List<String> words) {
        if (Runtime.getRuntime().availableProcessors() > 1 && !STARTED.getAndSet(true)) {
            new Preloading(words).start();
        }
    }

    @Override
    public void run() {
        try {
            Passes.target("");
            Settings settings = new LlcArguments(words).settings();
            Subtargets subtargets = new Subtargets(settings, IrModule.NONE, warning -> {});
            for (String name : Passes.chosen(settings, subtargets.target())) {
                Passes.instance(Passes.named(name), subtargets.target()).preload(subtargets.ofFlags());
            }
        } catch (InputError | UsageError reportedByTheRun) {
            // The run meets the same mistake, and knows its place.
        }
    }
}
