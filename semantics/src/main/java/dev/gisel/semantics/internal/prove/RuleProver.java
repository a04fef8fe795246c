package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets the legalizer take one step on a subject, and proves that step. */
public final class RuleProver {
    /** A rule fired on a subject, and what came of the proof. */
    public record Instance(String rule, String declaredAt, Subject subject, String processor, Proof proof) {}

    /** Stops the pass once it has taken a step on one instruction. */
    private static final class FirstStep implements Trace {
        private final Instr root;

        @Nullable
        NamedRule rule;

        FirstStep(Instr root) {
            this.root = root;
        }

        @Override
        public boolean isOn() {
            return true;
        }

        @Override
        public void step(NamedRule taken, Instr subject) {
            if (rule != null) {
                throw new CancellationException();
            }
            rule = subject == root ? taken : null;
        }

        @Override
        public void note(Instr subject, String reason) {}
    }

    private final Pipeline pipeline;
    private final int timeoutMillis;
    private final Set<String> seen = new HashSet<>();
    private final Set<String> keeping = new HashSet<>();

    public RuleProver(Settings settings, int timeoutMillis) {
        Settings legalizing = settings.copy();
        legalizing.passes = List.of("legalizer");
        this.pipeline = new Pipeline(legalizing);
        this.timeoutMillis = timeoutMillis;
    }

    /** Adds a proof for each subject that a wanted rule changes. GPUs that take the same step share one. */
    public void proveAll(
            List<Subject> subjects, Subtarget subtarget, Predicate<String> wanted, OrderedWork<Instance> work)
            throws IOException {
        for (Subject subject : subjects) {
            Supplier<Instance> proof = prepare(subject, subtarget, wanted);
            if (proof != null) {
                work.add(proof);
            }
        }
    }

    /** Whether a rule has let an instruction stay, or has refused one, which needs no proof. */
    public boolean kept(String rule) {
        return keeping.contains(rule);
    }

    private @Nullable Supplier<Instance> prepare(Subject subject, Subtarget subtarget, Predicate<String> wanted) {
        MachineFunction original = subject.function(subtarget);
        MachineFunction changed = subject.function(subtarget);
        if (original == null || changed == null) {
            return null;
        }
        FirstStep first = new FirstStep(Objects.requireNonNull(
                Objects.requireNonNull(changed.entry().last()).previous()));
        boolean refused = false;
        try {
            pipeline.runPass("legalizer", changed, first);
        } catch (CancellationException e) {
            // The first step is complete.
        } catch (InputError e) {
            refused = true;
        }
        NamedRule rule = first.rule;
        String before = original.entry().instrs().toString();
        String after = changed.entry().instrs().toString();
        if (rule == null || !wanted.test(rule.name())) {
            return null;
        }
        if (refused || before.equals(after)) {
            keeping.add(rule.name());
            return null;
        }
        if (!seen.add(rule.name() + before + after)) {
            return null;
        }
        return () -> new Instance(
                rule.name(),
                rule.declaredAt(),
                subject,
                subtarget.processor(),
                Prover.prove(original, changed, timeoutMillis));
    }
}
