package dev.gisel.semantics.internal.validate;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.text.FunctionParser;
import dev.gisel.gmir.internal.text.MirPrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Watches a {@link Pipeline}, and checks after each pass that the function still refines the one that was read. */
public final class Validator implements Pipeline.Observer {
    public static final int USUAL_INPUTS = 64;

    /** A function and what was found of it. */
    public record Report(String function, int line, Verdict verdict) {}

    /** Hears of the work as it is done, on the pipeline's threads. */
    public interface Listener {
        /** Takes a copy of a function as it was read, which no one changes. */
        default void started(MachineFunction original) {}

        /** Takes the number of functions that have their verdict. */
        default void finished(int count) {}
    }

    private static final class Progress {
        final Reference reference;
        final List<String> passes = new ArrayList<>();
        /** The function as it was last checked, or as it was read. */
        String printed;

        Verdict verdict = new Verdict.Unknown("no pass ran");
        boolean settled;

        Progress(Reference reference, String printed) {
            this.printed = printed;
            this.reference = reference;
        }
    }

    private final Settings settings;
    private final int inputCount;
    private final long firstSeed;
    private final Predicate<String> isWanted;
    private final @Nullable Map<String, MachineFunction> others;
    private final Map<MachineFunction, Progress> underWay = new ConcurrentHashMap<>();
    private final Map<Integer, Report> reports = Collections.synchronizedMap(new TreeMap<>());
    private Listener listener = new Listener() {};

    /**
     * Makes a validator for a pipeline with these settings.
     *
     * @param onlyFunction the one function to check, or empty for all
     * @param others functions by name to check in place of the passes' results, or null
     */
    public Validator(
            Settings settings,
            int inputCount,
            long firstSeed,
            String onlyFunction,
            @Nullable Map<String, MachineFunction> others) {
        this(settings, inputCount, firstSeed, name -> onlyFunction.isEmpty() || onlyFunction.equals(name), others);
    }

    /** Makes one that checks the functions whose names pass a test. */
    public Validator(
            Settings settings,
            int inputCount,
            long firstSeed,
            Predicate<String> isWanted,
            @Nullable Map<String, MachineFunction> others) {
        this.settings = settings;
        this.inputCount = inputCount;
        this.firstSeed = firstSeed;
        this.isWanted = isWanted;
        this.others = others;
    }

    public void setListener(Listener newListener) {
        listener = newListener;
    }

    /** Returns the reports in the input's order, once the pipeline has ended. */
    public List<Report> reports() {
        return List.copyOf(reports.values());
    }

    @Override
    public void afterReading(MachineFunction function) {
        if (!isWanted.test(function.name())) {
            return;
        }
        String printed = MirPrinter.print(function, false);
        MachineFunction original = reread(function, printed);
        listener.started(original);
        Progress progress = new Progress(new Reference(original, inputCount, firstSeed), printed);
        underWay.put(function, progress);
        if (others != null) {
            MachineFunction other = others.get(function.name());
            progress.verdict = other == null || other.is(MachineFunction.Property.FAILED_ISEL)
                    ? new Verdict.Unknown(
                            other == null
                                    ? "the other file has no function of this name"
                                    : "the other file marks it failedISel")
                    : progress.reference.check(other);
        }
    }

    @Override
    public void passFailed(MachineFunction function, String pass, InputError error) {
        Progress progress = underWay.get(function);
        if (progress != null && !progress.settled) {
            progress.verdict = new Verdict.Unknown(pass + " failed: " + error.getMessage());
            progress.settled = true;
        }
    }

    @Override
    public void afterPass(MachineFunction function, String pass, long nanoseconds) {
        Progress progress = underWay.get(function);
        if (progress == null || progress.settled) {
            return;
        }
        progress.passes.add(pass);
        String before = progress.printed;
        progress.printed = MirPrinter.print(function, false);
        if (progress.verdict instanceof Verdict.Agrees && progress.printed.equals(before)) {
            return;
        }
        progress.verdict = progress.reference.check(function);
        progress.settled = !(progress.verdict instanceof Verdict.Agrees);
        if (progress.verdict instanceof Verdict.Differs found) {
            String rule = Blame.find(settings, pass, () -> reread(function, before), progress.reference, found.inputs())
                    .toString();
            progress.verdict =
                    new Verdict.Differs(found.inputs(), found.difference(), List.copyOf(progress.passes), rule);
        }
    }

    @Override
    public void beforePrinting(MachineFunction function) {
        Progress progress = underWay.remove(function);
        if (progress != null) {
            synchronized (reports) {
                reports.put(
                        function.origin().number(),
                        new Report(function.name(), function.origin().number(), progress.verdict));
                listener.finished(reports.size());
            }
        }
    }

    private static MachineFunction reread(MachineFunction function, String printed) {
        return FunctionParser.read(printed, function.ir(), function.subtarget());
    }
}
