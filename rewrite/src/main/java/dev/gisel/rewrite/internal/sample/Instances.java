package dev.gisel.rewrite.internal.sample;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Matcher;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.match.Replacing;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.MirLine;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleFileError;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes up instructions that a pattern matches, to check its types and to try it. */
public final class Instances {
    private static final int MAX_TRIALS = 20_000;
    private static final int TRIED_WHEN_READ = 200;
    private static final List<BigInteger> TRIAL_NUMBERS = LongStream.of(
                    1, 2, 0, -1, 3, 4, 7, 8, 15, 16, 24, 31, 32, 63, 255, 256, 65_535, -2, -8)
            .mapToObj(BigInteger::valueOf)
            .toList();

    private Instances() {}

    /**
     * Returns well-formed instances of the pattern that meet the condition, each in a function of its own. Type
     * variables take the given types, and constants some telling values. A condition that asks for facts counts as met.
     */
    public static List<Specimen> of(PatternRule rule, Subtarget subtarget, List<LLT> trialTypes, int limit) {
        List<Specimen> instances = new ArrayList<>();
        boolean exhausted = false;
        for (int trial = 0; trial < MAX_TRIALS && !exhausted && instances.size() < limit; trial++) {
            Bindings in = new Bindings(Query.of(Generic.OTHER), subtarget);
            int rest = trial;
            for (Map.Entry<String, Expr.Kind> variable : rule.variables().entrySet()) {
                List<?> choices =
                        switch (variable.getValue()) {
                            case TYPE -> trialTypes;
                            case PREDICATE -> List.of(Comparison.values());
                            default -> TRIAL_NUMBERS;
                        };
                in.bind(variable.getKey(), choices.get(rest % choices.size()));
                rest /= choices.size();
            }
            exhausted = rest > 0;
            Specimen instance = exhausted ? null : instantiate(rule, in);
            if (instance != null && match(rule, instance) != null) {
                instances.add(instance);
            }
        }
        return instances;
    }

    private static @Nullable Bindings match(PatternRule rule, Specimen instance) {
        Bindings in =
                new Bindings(Query.of(instance.subject()), instance.function().subtarget());
        boolean asksForFacts = rule.condition().parts().anyMatch(Expr::isFact);
        return Matcher.matches(
                        rule, in, bound -> asksForFacts || rule.condition().holds(bound))
                ? in
                : null;
    }

    /** Starts a function with the registers of the pattern, and binds them. */
    static Specimen declare(PatternRule rule, Bindings in) {
        Specimen specimen = new Specimen(in.subtarget());
        Set<String> results = new HashSet<>();
        rule.pattern().forEach(line -> line.results().forEach(result -> results.add(result.name())));
        rule.types()
                .forEach((name, type) -> in.bind(
                        name,
                        results.contains(name)
                                ? specimen.result(name, type.type(in))
                                : specimen.input(name, type.type(in))));
        for (MirLine line : rule.pattern()) {
            for (MirLine.Register register : line.registers()) {
                if (register.bank() != null) {
                    Objects.requireNonNull(in.register(register.name())).setBank(register.bank());
                }
            }
        }
        return specimen;
    }

    private static @Nullable Specimen instantiate(PatternRule rule, Bindings in) {
        try {
            Specimen specimen = declare(rule, in);
            rule.pattern().forEach(line -> emitChecked(line, specimen, in));
            return specimen;
        } catch (RuleFileError e) {
            if (rule.variables().isEmpty()) {
                throw e;
            }
            return null;
        } catch (Refusal noSuchType) {
            return null;
        }
    }

    static void emitChecked(MirLine line, Specimen specimen, Bindings in) {
        try {
            new Replacing(List.of(line), in, List.of()).emit(line, Sink.verbatim(specimen.builder()));
            specimen.completeAndVerifyLast();
        } catch (RuleFileError e) {
            throw e;
        } catch (InputError e) {
            throw line.place().error(e.getMessage(), e.hint());
        } catch (Refusal e) {
            throw line.place().error("this line has no value: " + e.reason(), "");
        }
    }

    /** Throws the first fault of the replacement if it is ill formed for every instance that was tried. */
    public static void checkTypes(PatternRule rule, Subtarget subtarget) {
        if (rule.replacement().stream().anyMatch(MirLine::isSelected)) {
            return;
        }
        RuleFileError first = null;
        for (Specimen instance : of(rule, subtarget, Specimen.TYPES, TRIED_WHEN_READ)) {
            Bindings in = Objects.requireNonNull(match(rule, instance));
            try {
                rule.replacement().forEach(line -> emitChecked(line, instance, in));
                return;
            } catch (RuleFileError e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** A rule that was written with scalars in mind leaves a vector of constants alone if it would make invalid MIR of it. */
    public static boolean suitsVectors(PatternRule rule, Bindings matched) {
        if (!matched.matchedSplat()) {
            return true;
        }
        if (rule.replacement().stream().anyMatch(MirLine::isSelected)) {
            // An instruction of the processor takes any bits, so only the rule can tell that it is for vectors.
            return rule.expressions().anyMatch(part -> part.operator().equals(Expr.VECTOR_OF));
        }
        Specimen specimen = new Specimen(matched.subtarget());
        Bindings in = new Bindings(matched.query(), matched.subtarget(), matched.variables());
        List<String> results =
                rule.root().results().stream().map(MirLine.Register::name).toList();
        for (String name : rule.types().keySet()) {
            LLT type = Kinds.of(Objects.requireNonNull(matched.register(name)));
            in.bind(name, results.contains(name) ? specimen.result(name, type) : specimen.input(name, type));
        }
        try {
            rule.replacement().forEach(line -> emitChecked(line, specimen, in));
            return true;
        } catch (RuleFileError illFormed) {
            return false;
        }
    }
}
