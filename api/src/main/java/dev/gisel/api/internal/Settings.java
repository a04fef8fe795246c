package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.legalizer.internal.user.UserRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The choices for one run of passes over one file. Fill them in, then hand them to a {@link Pipeline}. */
public final class Settings {
    /** What becomes of a function that a pass cannot handle, in the order of {@code -global-isel-abort}'s values. */
    public enum OnFailure {
        MARK,
        STOP,
        MARK_AND_WARN
    }

    /** Null for the oldest release that could have written the input. */
    public @Nullable Release release;

    /** Empty for the module's triple, or else for the first target's. */
    public String triple = "";

    /** Replaces the first part of the triple, unless empty. */
    public String architecture = "";

    /** For functions that name no {@code target-cpu}. */
    public String processor = "";

    public String features = "";

    /** Null for the stretch. */
    public @Nullable List<String> passes;

    /** Null for the default passes. */
    public @Nullable Stretch stretch;

    public int optLevel = PassOptions.DEFAULT.optLevel();

    /** See {@link PassOptions#switches()}. */
    public Map<String, String> switches = new HashMap<>();

    /** Null for only the built-in rules. */
    public @Nullable UserRules rules;

    /** The corrections that are switched off. */
    public Set<Correction> asLlvm = Set.of();

    /** Hears, on any thread, of each correction as it applies. */
    public Consumer<Correction> corrected = correction -> {};

    /** Hears, in the order of the file, of what is ignored in the input. */
    public Consumer<InputError> warned = warning -> {};

    public OnFailure onFailure = OnFailure.STOP;
    public boolean verifyAfterPasses;
    public boolean simplify;
    public int threads = Runtime.getRuntime().availableProcessors();
    public BooleanSupplier cancelled = () -> false;

    /** What a pass may grow one function to. */
    public MemoryLimit memory = MemoryLimit.ofHeap();

    /** Switches the named corrections off too; for no name, all. */
    public void switchOff(List<String> corrections) {
        Set<Correction> off = Correction.named(corrections);
        off.addAll(asLlvm);
        asLlvm = off;
    }

    public Settings copy() {
        Settings copy = new Settings();
        copy.release = release;
        copy.triple = triple;
        copy.architecture = architecture;
        copy.processor = processor;
        copy.features = features;
        copy.passes = passes;
        copy.stretch = stretch;
        copy.optLevel = optLevel;
        copy.rules = rules;
        copy.asLlvm = asLlvm;
        copy.corrected = corrected;
        copy.warned = warned;
        copy.switches = new HashMap<>(switches);
        copy.onFailure = onFailure;
        copy.verifyAfterPasses = verifyAfterPasses;
        copy.simplify = simplify;
        copy.threads = threads;
        copy.cancelled = cancelled;
        copy.memory = memory;
        return copy;
    }
}
