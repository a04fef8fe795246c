package dev.gisel.api.internal;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.module.DenormalMode;
import dev.gisel.gmir.internal.module.IrFunction;
import dev.gisel.gmir.internal.module.IrModule;
import dev.gisel.gmir.internal.module.Triple;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Chooses each function's processor and features, from the flags, the module and the function's attributes. */
public final class Subtargets {
    private static final String PROCESSOR = "target-cpu";
    private static final String FEATURES = "target-features";

    private final Settings settings;
    private final String triple;
    private final Target target;
    private final String features;

    /** Refuses flags that name no subtarget, and warns of their unknown features. */
    public Subtargets(Settings settings, IrModule module, Consumer<InputError> warnings) {
        this(settings, module, Release.DEFAULT, warnings);
    }

    Subtargets(Settings settings, IrModule module, Release writer, Consumer<InputError> warnings) {
        this.settings = settings;
        triple = tripleOf(settings, module.triple()).toString();
        try {
            target = target(settings, module.triple(), writer);
        } catch (InputError e) {
            boolean isFromFlags = !settings.triple.isEmpty() || !settings.architecture.isEmpty();
            throw isFromFlags ? e : at(module.tripleLine(), e);
        }
        if (settings.rules != null) {
            settings.rules.requireReadFor(target);
        }
        features = known(settings.features.toLowerCase(Locale.ROOT), warnings);
        ofFlags();
    }

    /** Returns the processor of a function without attributes. */
    Subtarget ofFlags() {
        return target.subtarget(triple, settings.processor, "," + features);
    }

    private static Triple tripleOf(Settings settings, String declared) {
        return (settings.triple.isEmpty() ? Triple.asWritten(declared) : Triple.normalized(settings.triple))
                .withArchitecture(settings.architecture);
    }

    /** Returns the target that the flags alone choose. */
    public static Target target(Settings settings) {
        return target(settings, "", Release.DEFAULT);
    }

    /**
     * Unless the flags choose a release, it is the oldest that knows the triple and the GPU, and is not before the writer.
     *
     * @param declared the module's triple, or empty
     */
    public static Target target(Settings settings, String declared, Release writer) {
        String architecture = tripleOf(settings, declared).architecture();
        Target oldest = Passes.target(architecture);
        Release asked = settings.release;
        Release wanted = asked == null ? writer : asked;
        if (oldest.in(wanted).release() != wanted) {
            throw new InputError(
                    SourceLine.NONE, "gisel has the target " + architecture + " only for " + oldest.release());
        }
        if (asked == null) {
            return knowing(settings.processor, oldest.release().isAtLeast(writer) ? oldest : oldest.in(writer));
        }
        if (!architecture.isEmpty() && !oldest.in(asked).isNamed(architecture)) {
            throw new InputError(
                    SourceLine.NONE,
                    asked + " has no target '" + architecture + "'",
                    "it belongs to " + oldest.release());
        }
        return oldest.in(asked);
    }

    private static Target knowing(String processor, Target oldest) {
        for (Release release : Release.ALL) {
            if (release.isAtLeast(oldest.release()) && knows(oldest.in(release), processor)) {
                return oldest.in(release);
            }
        }
        return oldest;
    }

    private static boolean knows(Target target, String processor) {
        return processor.isEmpty() || target.names(Target.Vocabulary.PROCESSORS).contains(processor);
    }

    public Target target() {
        return target;
    }

    /** Also gives the function the attributes that flags supply where it has none. */
    Subtarget of(IrFunction function, Consumer<InputError> warnings) {
        DenormalMode.settle(function, target.release(), settings.switches);
        function.setAttribute(IrFunction.CONTRACTION, settings.switches.getOrDefault(IrFunction.CONTRACTION, "on"));
        String own = function.attribute(FEATURES);
        for (String change : own.isEmpty() ? new String[0] : own.split(",", 0)) {
            if (!change.startsWith("+") && !change.startsWith("-")) {
                throw function.badAttribute(FEATURES, "each feature starts with + or -, and no blank comes before it");
            }
        }
        String processor = function.hasAttribute(PROCESSOR) ? function.attribute(PROCESSOR) : settings.processor;
        String all = known(own, warning -> warnings.accept(at(function.lineOf(FEATURES), warning))) + "," + features;
        try {
            return target.subtarget(triple, processor, all);
        } catch (InputError e) {
            throw at(function.lineOf(knows(target, processor) ? FEATURES : PROCESSOR), e);
        }
    }

    private String known(String changes, Consumer<InputError> warnings) {
        StringJoiner known = new StringJoiner(",");
        for (String written : changes.split(",", 0)) {
            String change = written.strip();
            String name = change.startsWith("+") || change.startsWith("-") ? change.substring(1) : change;
            if (target.knowsFeature(name)) {
                known.add(change);
            } else if (!change.isEmpty()) {
                warnings.accept(new InputError(
                        SourceLine.NONE,
                        "unknown feature '" + name + "' is ignored",
                        Spelling.hint("", name, target.names(Target.Vocabulary.FEATURES))));
            }
        }
        return known.toString();
    }

    private static InputError at(SourceLine line, InputError error) {
        return new InputError(line, error.getMessage(), error.hint());
    }
}
