package dev.gisel.semantics.internal.judge;

import dev.gisel.api.internal.Passes;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.semantics.internal.judge.Compilation.Form;
import dev.gisel.semantics.internal.validate.Blame;
import dev.gisel.semantics.internal.validate.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Judges gisel's passes. The last form of a function is run on all inputs. A later pass may hide a fault, as selection
 * hides poison, so the forms before it are run on a few.
 */
public final class GiselJudge implements Judge {
    /** One seed in so many screens every form, and reads it back. */
    private static final int THOROUGH_ODDS = 16;

    private final Settings settings;
    private final int inputs;
    private final long seed;

    /**
     * Judges the passes that the settings choose.
     *
     * @param inputs how many waves each function is run on
     * @param seed that of the first, as for {@code gisel validate}
     */
    public GiselJudge(Settings settings, int inputs, long seed) {
        this.settings = settings.copy();
        this.inputs = inputs;
        this.seed = seed;
    }

    @Override
    public Judgement judge(String mir) {
        return judge(mir, true);
    }

    /** Unless it shrinks them, the inputs of a difference are as they were drawn. */
    Judgement judge(String mir, boolean shrinks) {
        Compilation compilation = Compilation.of(mir, settings);
        return new Judgement(outcomeOf(mir, compilation, shrinks), compilation.fired());
    }

    private Outcome outcomeOf(String mir, Compilation compilation, boolean shrinks) {
        Outcome failure = compilation.failure();
        if (failure instanceof Outcome.BadInput) {
            return failure;
        }
        List<Form> forms = compilation.forms();
        Original original = original(compilation);
        Verdict verdict = new Verdict.Agrees(0, 0, 0);
        for (int index = 1; index < forms.size(); index++) {
            MachineFunction form;
            try {
                form = compilation.read(forms.get(index));
            } catch (InputError e) {
                String message = "it cannot be read back: " + e.getMessage();
                return new Finding(
                        Finding.Kind.INVALID_OUTPUT,
                        forms.get(index).passes(),
                        "",
                        Finding.generalized(message),
                        message,
                        null);
            }
            if ((index == forms.size() - 1 && failure == null) || original.differsAtAGlance(form)) {
                verdict = original.check(form, false);
            }
            if (verdict instanceof Verdict.Differs) {
                int first = 1;
                while (first < index && !original.differs(compilation.read(forms.get(first)))) {
                    first++;
                }
                Finding found = differenceAt(first, compilation, original, shrinks);
                return found == null
                        ? new Outcome.Undecided("a difference showed only once")
                        : explained(found, mir, original);
            }
        }
        return failure == null ? Original.outcomeOf(verdict) : failure;
    }

    /** Where gisel imitates LLVM, a finding names the correction that mends it. */
    private Finding explained(Finding finding, String mir, Original original) {
        return settings.asLlvm.isEmpty() || finding.differs() == null
                ? finding
                : finding.noting(new KnownCauses(
                                settings,
                                finding.passes(),
                                mir,
                                original.reference(),
                                finding.differs().inputs())
                        .find());
    }

    private Original original(Compilation compilation) {
        return new Original(compilation.read(compilation.forms().get(0)), inputs, seed);
    }

    @Override
    public Judgement screen(String mir) {
        if (seed % THOROUGH_ODDS == 0) {
            return judge(mir, false);
        }
        Screening screening = new Screening();
        Compilation compilation = Compilation.of(mir, settings, screening);
        return compilation.failure() != null
                        || screening.verdict == null
                        || screening.verdict instanceof Verdict.Differs
                ? judge(mir, false)
                : new Judgement(Original.outcomeOf(screening.verdict), compilation.fired());
    }

    /** Checks the last form, and the one before it that the seed picks. */
    private final class Screening implements Compilation.Watcher {
        @Nullable
        Verdict verdict;

        private @Nullable Original original;
        private int last;

        @Override
        public void afterPass(Compilation compilation, int passesRun, MachineFunction function) {
            if (original == null) {
                original = original(compilation);
                last = Passes.chosen(settings, function.release()).size();
            }
            if ((passesRun == last || passesRun == 1 + seed % last) && !(verdict instanceof Verdict.Differs)) {
                verdict = original.check(function, false);
            }
        }
    }

    private @Nullable Finding differenceAt(int index, Compilation compilation, Original original, boolean shrinks) {
        Form form = compilation.forms().get(index);
        MachineFunction function = compilation.read(form);
        if (!(original.check(function, false) instanceof Verdict.Differs differs)) {
            return null;
        }
        Blame blame = Blame.find(
                settings,
                form.passes().get(form.passes().size() - 1),
                () -> compilation.read(compilation.forms().get(index - 1)),
                original.reference(),
                differs.inputs());
        Verdict.Differs shown =
                shrinks && original.check(function, true) instanceof Verdict.Differs smaller ? smaller : differs;
        return Finding.difference(
                new Verdict.Differs(shown.inputs(), shown.difference(), form.passes(), blame.toString()), blame.rule());
    }

    @Override
    public boolean shows(String mir, Finding finding) {
        Settings upToFault = settings.copy();
        upToFault.passes = finding.passes();
        Compilation compilation = Compilation.of(mir, upToFault);
        Outcome outcome = compilation.failure();
        if (outcome == null && finding.kind() == Finding.Kind.INVALID_OUTPUT) {
            outcome = outcomeOf(mir, compilation, false);
        } else if (outcome == null && finding.kind() == Finding.Kind.DIFFERENCE && mayDiffer(compilation, finding)) {
            try {
                outcome = differenceAt(compilation.forms().size() - 1, compilation, original(compilation), false);
            } catch (InputError unreadable) {
                return false;
            }
        }
        return outcome instanceof Finding found && found.signature().equals(finding.signature());
    }

    private static boolean mayDiffer(Compilation compilation, Finding finding) {
        List<Form> forms = compilation.forms();
        return forms.get(forms.size() - 1).passes().equals(finding.passes())
                && (finding.rule().isEmpty()
                        || compilation.fired().stream()
                                .anyMatch(firing -> firing.rule().equals(finding.rule())));
    }
}
