package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.legalizer.internal.survey.SingleStep;
import dev.gisel.rewrite.internal.sample.Specimen;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the instances of rules whose work is Java, by letting them take a step. GPUs that take the same share one. */
final class StepAttempts {
    private final SingleStep step;
    private final Set<Correction> asLlvm;
    private final Set<String> seen = new HashSet<>();

    StepAttempts(Settings settings) {
        step = new SingleStep(new PassOptions(settings.optLevel, settings.switches, settings.rules));
        asLlvm = settings.asLlvm;
    }

    /**
     * Returns null for a step that has been seen.
     *
     * @param changed a new specimen of the subject, on which the rule's condition holds
     * @throws Refusal if the rule cannot do its work
     */
    @Nullable
    Attempt of(Rule rule, Subject subject, Specimen changed, RuleSource rules) {
        String words = Attempt.words(changed.lines(), changed);
        changed.function().setCorrections(correction -> !asLlvm.contains(correction));
        List<Reg> results = step.take(rule, changed, rules);
        if (!seen.add(rule.name() + rule.declaredAt() + words + changed.lines() + results)) {
            return null;
        }
        Specimen original = Objects.requireNonNull(subject.on(changed.function().subtarget()));
        Premises none = Premises.none(original);
        return Attempt.of(
                words,
                new Claim(
                        new Program(original, original.subject().results(), List.of()),
                        new Program(changed, results, List.of()),
                        Attempt.inputsOf(original),
                        Map.of(),
                        List.of(),
                        none));
    }

    /** Returns the attempt that tells why a rule failed, or null if it has been told. */
    @Nullable
    Attempt failed(Rule rule, Specimen specimen, RuntimeException failure) {
        String reason = String.valueOf(failure.getMessage());
        String words = Attempt.words(specimen.lines(), specimen);
        return seen.add(rule.name() + rule.declaredAt() + words + reason)
                ? new Attempt(words, solving -> Proof.Open.failing(reason))
                : null;
    }
}
