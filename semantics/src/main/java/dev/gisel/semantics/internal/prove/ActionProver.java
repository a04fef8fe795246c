package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.legalizer.internal.LegalizerPass;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.survey.Sense;
import dev.gisel.legalizer.internal.survey.Specimens;
import dev.gisel.legalizer.internal.user.RuleOverlay;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.sample.Specimen;
import dev.gisel.rewrite.internal.tree.DoClause;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the instances of one of the legalizer's rules whose work is Java, and has each proved. */
final class ActionProver {
    private static final Set<String> NOT_IN_A_SPECIMEN = Set.of("llvm", "volatile");

    private final Coverage coverage;
    private final UserRules users;
    private final Gpus gpus;
    private final SampleTypes types;
    private final int timeoutMillis;
    private final OrderedWork<List<RuleProver.Instance>> work;
    private final StepAttempts steps;
    private final Map<Generic, List<Subject>> samples = new EnumMap<>(Generic.class);

    ActionProver(
            Coverage coverage,
            UserRules users,
            Gpus gpus,
            SampleTypes types,
            int timeoutMillis,
            OrderedWork<List<RuleProver.Instance>> work,
            StepAttempts steps) {
        this.coverage = coverage;
        this.users = users;
        this.gpus = gpus;
        this.types = types;
        this.timeoutMillis = timeoutMillis;
        this.work = work;
        this.steps = steps;
    }

    static boolean keeps(Rule rule) {
        return rule.action() == Action.LEGAL || rule.action() == Action.UNSUPPORTED;
    }

    static boolean declares(RuleTree tree, Rule rule) {
        return tree.name().equals(rule.name()) && tree.declaredAt().equals(rule.declaredAt());
    }

    static RuleOverlay overlay(Gpus.Choice gpu, UserRules users) {
        return users.over(gpu.subtarget(), LegalizerPass.rulesFor(gpu.subtarget(), null));
    }

    private void add(@Nullable Attempt attempt, Gpus.Choice gpu) throws IOException {
        if (attempt != null) {
            work.add(() -> {
                try (Solving solving = new Solving(timeoutMillis)) {
                    Proof proof = coverage.prove(attempt, solving, timeoutMillis);
                    return List.of(new RuleProver.Instance(coverage.rule(), attempt.subject(), gpu.words(), proof));
                }
            });
        }
    }

    private static Query query(Generic opcode, Map<String, Object> shape) {
        return Query.of(opcode, shape.values().stream().map(LLT.class::cast).toArray(LLT[]::new));
    }

    private static Predicate<Map<String, Object>> wellFormed(Generic opcode, Gpus.Choice gpu) {
        return shape ->
                Sense.makesSense(query(opcode, shape)) && Specimens.of(gpu.subtarget(), query(opcode, shape)) != null;
    }

    private static boolean isUnknown(Expr part) {
        return part.isFact() || NOT_IN_A_SPECIMEN.contains(part.operator());
    }

    /** @param sibling the place of the tree among those of its rule */
    void prove(RuleTree entry, int sibling, Generic opcode) throws IOException {
        Domain domain = Domain.of(opcode, entry.condition(), gpus.target());
        // What a specimen says of these may be otherwise in a real function.
        boolean mayAlwaysHold = entry.condition().parts().anyMatch(ActionProver::isUnknown);
        for (Gpus.Choice setting : coverage.settingsOf(domain, gpus)) {
            if (keeps(ruleOf(entry, sibling, setting))) {
                if (!Shapes.of(domain, setting.subtarget(), types, shape -> true, timeoutMillis)
                        .list()
                        .isEmpty()) {
                    coverage.setIdle(Coverage.Idle.KEEPS);
                }
                continue;
            }
            Shapes shapes = coverage.account(
                    Shapes.of(domain, setting.subtarget(), types, wellFormed(opcode, setting), timeoutMillis),
                    domain,
                    types);
            if (!shapes.list().isEmpty()) {
                addGaps(entry, opcode);
            }
            boolean ofBfloat = entry.condition().namesBfloat();
            List<Subject> subjects = subjects(opcode, ofBfloat ? withBfloat(shapes) : shapes);
            // An action may ask what else is legal, so the GPU matters even if the condition ignores it.
            for (Gpus.Choice gpu : Gpus.like(setting, domain.features(), shapes.areAll() ? gpus.all() : gpus.few())) {
                takeSteps(ruleOf(entry, sibling, gpu), subjects, gpu, mayAlwaysHold);
            }
        }
    }

    private void addGaps(RuleTree entry, Generic opcode) {
        if (!Subject.hasFewForms(opcode)) {
            coverage.addGap(opcode + " has operands that cannot all be tried");
        }
        if (opcode.floatTypes() != 0) {
            coverage.addGap("its step was taken only in the default floating-point mode, and without fast-math flags");
        }
        Expr type = ((DoClause) entry.body()).type();
        if (type != null && type.parts().anyMatch(ActionProver::isUnknown)) {
            coverage.addGap("its new type depends on a fact");
        }
    }

    private static Shapes withBfloat(Shapes shapes) {
        Stream<Map<String, Object>> others = shapes.list().stream().map(shape -> {
            Map<String, Object> other = new LinkedHashMap<>(shape);
            other.replaceAll(
                    (name, type) -> ((LLT) type).element() == LLT.S16 ? ((LLT) type).withKind(LLT.Kind.BFLOAT) : type);
            return other;
        });
        return new Shapes(Stream.concat(shapes.list().stream(), others).toList(), shapes.areAll());
    }

    private Rule ruleOf(RuleTree entry, int sibling, Gpus.Choice gpu) {
        return overlay(gpu, users).ownRules().stream()
                .filter(rule -> declares(entry, rule))
                .toList()
                .get(sibling);
    }

    void provePlugged(Rule rule, Gpus.Choice gpu, RuleOverlay rules) throws IOException {
        coverage.addGap("its condition is Java, so only " + types.words() + " were tried");
        for (Generic opcode : rules.opcodesOf(rule)) {
            List<Subject> subjects = samples.computeIfAbsent(opcode, unused -> {
                ShapeSampler sampler =
                        new ShapeSampler(Domain.of(opcode, gpus.target()), gpu.subtarget(), wellFormed(opcode, gpu));
                return subjects(opcode, new Shapes(sampler.sample(types), false));
            });
            takeSteps(rule, subjects, gpu, false);
        }
    }

    private void takeSteps(Rule rule, List<Subject> subjects, Gpus.Choice gpu, boolean mayAlwaysHold)
            throws IOException {
        for (Subject subject : subjects) {
            Specimen specimen = subject.on(gpu.subtarget());
            try {
                if (specimen == null || !(mayAlwaysHold || rule.condition().holds(Query.of(specimen.subject())))) {
                    continue;
                }
                if (keeps(rule)) {
                    coverage.setIdle(Coverage.Idle.KEEPS);
                    return;
                }
                add(steps.of(rule, subject, specimen, overlay(gpu, users)), gpu);
            } catch (Refusal | InputError e) {
                add(steps.failed(rule, Objects.requireNonNull(subject.on(gpu.subtarget())), e), gpu);
            }
        }
    }

    private static List<Subject> subjects(Generic opcode, Shapes shapes) {
        return shapes.list().stream()
                .map(shape -> query(opcode, shape))
                .filter(query -> shapes.areAll() || Sense.makesSense(query))
                .flatMap(query -> Stream.concat(
                        Subject.forms(query, shapes.areAll()).stream(), Subject.withConstants(query).stream()))
                .toList();
    }
}
