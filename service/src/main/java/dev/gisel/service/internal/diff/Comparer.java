package dev.gisel.service.internal.diff;

import dev.gisel.api.internal.RuleLoader;
import dev.gisel.api.internal.Settings;
import dev.gisel.semantics.internal.validate.Validator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Compiles MIR with and without the rules under trial. */
public record Comparer(boolean showsDiffs, boolean validates) {
    /** Throws {@link InputError} if the MIR is not valid. */
    Report compare(String input, String mir, Settings without, Settings with) {
        Map<String, Side.Compiled> before = Side.of(mir, without);
        Map<String, Side.Compiled> after = Side.of(mir, with);
        Set<String> changed = new HashSet<>();
        after.forEach((name, now) -> {
            Side.Compiled old = Objects.requireNonNull(before.get(name));
            if (old.failure.isEmpty() != now.failure.isEmpty()
                    || (now.failure.isEmpty() && !old.listing.equals(now.listing))) {
                changed.add(name);
            }
        });
        Map<String, Change.Validation> validations =
                validates && !changed.isEmpty() ? validate(mir, with, changed) : Map.of();
        Set<String> tried = new HashSet<>(RuleLoader.firedRules(with));
        RuleLoader.declaredRules(without).forEach(tried::remove);
        Report report = new Report(List.of());
        after.forEach((name, now) -> {
            Side.Compiled old = Objects.requireNonNull(before.get(name));
            Map<String, Long> fired = new TreeMap<>(now.steps);
            fired.keySet().retainAll(tried);
            fired.forEach((rule, times) -> report.fired.merge(rule, times, Long::sum));
            boolean bothPass = old.failure.isEmpty() && now.failure.isEmpty();
            report.functions++;
            if (bothPass) {
                report.before = report.before.plus(old.counts);
                report.after = report.after.plus(now.counts);
            }
            if (changed.contains(name)) {
                report.changes.add(new Change(
                        input,
                        name,
                        old.failure.isEmpty() ? old.counts : null,
                        now.failure.isEmpty() ? now.counts : null,
                        bothPass ? null : old.failure + now.failure,
                        fired,
                        bothPass && showsDiffs ? old.listing.diffTo(now.listing) : null,
                        now.failure.isEmpty() ? validations.get(name) : null));
            } else if (!bothPass) {
                report.failingEitherWay++;
            }
        });
        return report;
    }

    private static Map<String, Change.Validation> validate(String mir, Settings settings, Set<String> names) {
        Validator validator = new Validator(settings, Validator.USUAL_INPUTS, 1, names::contains, null);
        Side.run(mir, settings, validator);
        return validator.reports().stream()
                .collect(
                        Collectors.toMap(Validator.Report::function, report -> Change.Validation.of(report.verdict())));
    }
}
