package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.Pipeline;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets the legalizer take one step on a subject, and proves that step. */
public final class RuleProver {
    /** A rule fired on a subject, and what came of the proof. */
    public record Instance(String rule, String declaredAt, Subject subject, String processor, Proof proof) {}

    /** Stops the pass when it comes to its second step. */
    private static final class FirstStep implements Trace {
        @Nullable
        NamedRule rule;

        @Override
        public boolean isOn() {
            return true;
        }

        @Override
        public void step(NamedRule taken, Instr subject) {
            if (rule != null) {
                throw new CancellationException();
            }
            rule = taken;
        }

        @Override
        public void note(Instr subject, String reason) {}
    }

    private final Pipeline pipeline;
    private final int timeoutMillis;

    public RuleProver(Settings settings, int timeoutMillis) {
        Settings legalizing = settings.copy();
        legalizing.passes = List.of("legalizer");
        this.pipeline = new Pipeline(legalizing);
        this.timeoutMillis = timeoutMillis;
    }

    /**
     * Returns the proof to run, or null if no wanted rule changes the subject.
     *
     * @param seen the steps that have been taken up, so that GPUs which take the same one share its proof
     */
    public @Nullable Supplier<Instance> prepare(
            Subject subject, Subtarget subtarget, Predicate<NamedRule> wanted, Set<String> seen) {
        MachineFunction original = subject.function(subtarget);
        MachineFunction changed = subject.function(subtarget);
        if (original == null || changed == null) {
            return null;
        }
        FirstStep first = new FirstStep();
        try {
            pipeline.runPass("legalizer", changed, first);
        } catch (CancellationException e) {
            // The first step is complete.
        } catch (InputError e) {
            return null;
        }
        NamedRule rule = first.rule;
        String before = original.entry().instrs().toString();
        String after = changed.entry().instrs().toString();
        if (rule == null || !wanted.test(rule) || before.equals(after) || !seen.add(rule.name() + before + after)) {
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
