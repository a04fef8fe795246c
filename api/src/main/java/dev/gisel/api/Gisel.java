package dev.gisel.api;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.Stretch;
import dev.gisel.gmir.Diagnostic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.legalizer.RulePlugin;
import io.vavr.control.Either;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/**
 * Runs GlobalISel's passes on MIR text. An instance is immutable and safe to share between threads.
 *
 * <pre>{@code
 * Gisel.forGpu("gfx900").withPasses("legalizer").run(mir).map(Output::mir)
 * }</pre>
 */
public final class Gisel {
    private final Settings settings;

    /** Each run loads the rules anew, and so has its own record of those that fired. */
    private final Consumer<Settings> ruleLoading;

    private Gisel(Settings settings, Consumer<Settings> ruleLoading) {
        this.ruleLoading = ruleLoading;
        this.settings = settings;
    }

    /** Returns the default passes, from the legalizer to selection, for functions that name no GPU of their own. */
    public static Gisel forGpu(String gpu) {
        return new Gisel(new Settings(), run -> {}).with(changed -> changed.processor = gpu);
    }

    private Gisel with(Consumer<Settings> change) {
        Settings changed = settings.copy();
        change.accept(changed);
        return new Gisel(changed, ruleLoading);
    }

    /**
     * Speaks this release of LLVM, as {@code --llvm} does. Otherwise it is the oldest that could have written the input.
     *
     * @throws IllegalArgumentException for a release that gisel does not speak
     */
    public Gisel withLlvm(int release) {
        Release known = Release.numbered(Integer.toString(release));
        if (known == null) {
            throw new IllegalArgumentException("gisel speaks " + Release.ALL + ", not LLVM " + release);
        }
        return with(changed -> changed.release = known);
    }

    /** Sets the target triple, as {@code -mtriple} does. */
    public Gisel withTriple(String triple) {
        return with(changed -> changed.triple = triple);
    }

    /** Turns features on and off, as {@code -mattr} does. */
    public Gisel withFeatures(String features) {
        return with(changed -> changed.features = features);
    }

    /** Sets the passes, as {@code -run-pass} does. With none, the text is only read, verified and printed. */
    public Gisel withPasses(String... names) {
        return with(changed -> changed.passes = List.of(names));
    }

    /** Runs all of GlobalISel after translation, the combiners and the localizer too, as {@code --pipeline} does. */
    public Gisel withPipeline() {
        return with(changed -> {
            changed.passes = null;
            changed.stretch = Stretch.WHOLE;
        });
    }

    /**
     * Adds the text of a rule file, as {@code --rules} does. A mistake in it is the error of each run.
     *
     * @param fileName what diagnostics call the text
     */
    public Gisel withRules(String fileName, String text) {
        return withMoreRules(run -> RuleLoader.addFile(run, fileName, text));
    }

    /** Adds rules in Java, after those that were added before. */
    public Gisel withPlugin(RulePlugin plugin) {
        return withMoreRules(run -> RuleLoader.addPlugin(run, plugin));
    }

    private Gisel withMoreRules(Consumer<Settings> more) {
        return new Gisel(settings, ruleLoading.andThen(more));
    }

    /**
     * Switches off the named corrections of LLVM, or with no name all, as {@code --as-llvm} does.
     *
     * @throws IllegalArgumentException for a name that no correction has
     */
    public Gisel asLlvm(String... corrections) {
        try {
            return with(changed -> changed.switchOff(List.of(corrections)));
        } catch (InputError e) {
            throw new IllegalArgumentException(e.getMessage() + "; " + e.hint(), e);
        }
    }

    /** Sets the level from 0 to 3, as {@code -O} does. */
    public Gisel withOptLevel(int level) {
        if (level < 0 || level > 3) {
            throw new IllegalArgumentException("the level must be from 0 to 3, not " + level);
        }
        return with(changed -> changed.optLevel = level);
    }

    /** Sets how many functions are worked on at once. The output does not depend on it. */
    public Gisel withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("at least one thread is needed, not " + threads);
        }
        return with(changed -> changed.threads = threads);
    }

    /** Verifies each function after each pass. The input is always verified. */
    public Gisel verifying() {
        return with(changed -> changed.verifyAfterPasses = true);
    }

    /** Marks a function that a pass cannot handle as {@code failedISel}, warns, and goes on with the rest. */
    public Gisel keepingGoing() {
        return with(changed -> changed.onFailure = Settings.OnFailure.MARK_AND_WARN);
    }

    /** Makes a run throw {@link java.util.concurrent.CancellationException} soon after the token turns true. Any thread may ask it. */
    public Gisel cancelledWhen(BooleanSupplier token) {
        return with(changed -> changed.cancelled = token);
    }

    /** Runs on text that diagnostics call {@code <input>}. */
    public Either<ImmutableList<Diagnostic>, Output> run(String mir) {
        return run("<input>", mir);
    }

    /** Runs on the text of a file. Gives the output, or else any warnings and then the error that stopped the run. */
    public Either<ImmutableList<Diagnostic>, Output> run(String fileName, String mir) {
        StringBuilder out = new StringBuilder();
        MutableList<Diagnostic> diagnostics = Lists.mutable.empty();
        try {
            Settings run = settings.copy();
            run.warned = warning -> diagnostics.add(warning.toDiagnostic(Diagnostic.Severity.WARNING, fileName));
            ruleLoading.accept(run);
            new Pipeline(run)
                    .run(
                            new BufferedReader(new StringReader(mir)),
                            out,
                            failure -> diagnostics.add(
                                    failure.error().toDiagnostic(Diagnostic.Severity.WARNING, fileName)));
            return Either.right(new Output(
                    out.toString(), diagnostics.toImmutable(), Lists.immutable.withAll(RuleLoader.firedRules(run))));
        } catch (InputError e) {
            return Either.left(diagnostics
                    .withAll(e.all().stream()
                            .map(error -> error.toDiagnostic(Diagnostic.Severity.ERROR, fileName))
                            .toList())
                    .toImmutable());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
