package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.legalizer.internal.LegalizerPass;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.legalizer.internal.survey.Sense;
import dev.gisel.legalizer.internal.user.RuleOverlay;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.Domain;
import dev.gisel.rewrite.internal.sample.PatternCases;
import dev.gisel.rewrite.internal.sample.Specimen;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the instances of rules, has each proved, and says what they leave out. */
public final class RuleProver {
    /** A rule fired on a subject, and what came of the proof. The rule is given with its place. */
    public record Instance(String rule, String subject, String processor, Proof proof) {}

    /**
     * What the instances of a user's rule stand for.
     *
     * @param keeps whether it fires, and only lets instructions stay or refuses them
     * @param gaps why it admits more than its instances; empty if it does not
     */
    public record Coverage(String rule, boolean keeps, Set<String> gaps) {}

    /** After so many, the solver is spared the rest of a user's rule, which is undecided in any case. */
    private static final int MOST_TIME_OUTS = 4;

    private final Gpus gpus;
    private final SampleTypes types;
    private final int timeoutMillis;
    private final OrderedWork<Instance> work;
    private final StepAttempts steps;

    public RuleProver(Settings settings, Gpus gpus, SampleTypes types, int timeoutMillis, OrderedWork<Instance> work) {
        this.gpus = gpus;
        this.types = types;
        this.timeoutMillis = timeoutMillis;
        this.work = work;
        steps = new StepAttempts(settings);
    }

    private static String label(Rule rule) {
        return rule.name() + " (" + rule.declaredAt() + ")";
    }

    private static boolean keeps(Rule rule) {
        return rule.action() == Action.LEGAL || rule.action() == Action.UNSUPPORTED;
    }

    /** Proves the step that the first built-in rule takes on each sample of these opcodes. */
    public void proveBuiltIn(List<Generic> opcodes) throws IOException {
        for (Gpus.Choice gpu : gpus.few()) {
            RuleSource rules = LegalizerPass.rulesFor(gpu.subtarget(), null);
            for (Generic opcode : opcodes) {
                for (Subject subject : types.forBuiltIn().stream()
                        .flatMap(type -> IntegerSubjects.of(opcode, type).stream())
                        .toList()) {
                    proveFirstStep(subject, gpu, rules);
                }
            }
        }
    }

    private void proveFirstStep(Subject subject, Gpus.Choice gpu, RuleSource rules) throws IOException {
        Specimen specimen = subject.on(gpu.subtarget());
        Rule rule = specimen == null ? null : rules.decide(Query.of(specimen.subject()));
        if (specimen == null || rule == null || keeps(rule)) {
            return;
        }
        try {
            Attempt attempt = steps.of(rule, subject, specimen, rules);
            if (attempt != null) {
                String label = label(rule);
                work.add(() -> new Instance(
                        label, attempt.subject(), gpu.words(), attempt.prover().apply(timeoutMillis)));
            }
        } catch (Refusal unsupported) {
            // The legalizer stops with an error here, so it gives no wrong result.
        }
    }

    /** Proves each rule of the files and plug-ins as if it stood alone. */
    public List<Coverage> prove(UserRules users) throws IOException {
        List<Coverage> coverages = new ArrayList<>();
        for (RuleTree entry : users.trees()) {
            Job job = new Job(entry.label(), users);
            PatternRule pattern = entry.pattern();
            if (isBeyondProofs(entry)) {
                job.gaps.add("proofs do not cover its stage, its facts or its variables");
            } else if (pattern == null) {
                for (Opcode opcode : new LinkedHashSet<>(entry.opcodes())) {
                    job.proveAction(entry, Domain.of((Generic) opcode, entry.condition(), gpus.target()));
                }
            } else {
                job.provePattern(new PatternCases(pattern));
            }
            coverages.add(job.coverage());
        }
        Map<String, Job> plugged = new LinkedHashMap<>();
        for (Gpus.Choice gpu : users.hasPlugins() ? gpus.all() : List.<Gpus.Choice>of()) {
            RuleOverlay rules = overlay(gpu, users);
            for (Rule rule : rules.ownRules()) {
                if (users.trees().stream().noneMatch(entry -> declares(entry, rule))) {
                    plugged.computeIfAbsent(label(rule), label -> new Job(label, users))
                            .provePlugged(rule, gpu, rules);
                }
            }
        }
        plugged.values().forEach(job -> coverages.add(job.coverage()));
        return coverages;
    }

    private static boolean isBeyondProofs(RuleTree tree) {
        PatternRule pattern = tree.pattern();
        return !tree.stages().equals(Set.of(Stage.LEGALIZER))
                || (pattern == null ? tree.condition().parts() : pattern.expressions())
                        .anyMatch(part -> part.isFact()
                                || part.isBfloat()
                                || part.kind() == Expr.Kind.PREDICATE
                                || Set.of("^", "llvm", "volatile").contains(part.operator()))
                || (pattern != null
                        && Stream.concat(pattern.pattern().stream(), pattern.replacement().stream())
                                .anyMatch(line -> !line.marks().flagsOf().isEmpty()
                                        || (line.opcode() == Generic.G_FCONSTANT
                                                && !line.numbers().isEmpty())));
    }

    private static boolean declares(RuleTree tree, Rule rule) {
        return tree.name().equals(rule.name()) && tree.declaredAt().equals(rule.declaredAt());
    }

    private static RuleOverlay overlay(Gpus.Choice gpu, UserRules users) {
        return users.over(gpu.subtarget(), LegalizerPass.rulesFor(gpu.subtarget(), null));
    }

    /** The work on one user's rule. */
    private final class Job {
        private final String label;
        private final UserRules users;
        private final Set<String> gaps = new LinkedHashSet<>();
        private final Map<Generic, List<Subject>> samples = new EnumMap<>(Generic.class);
        private final AtomicInteger timeOuts = new AtomicInteger();
        private boolean keeps;

        Job(String label, UserRules users) {
            this.label = label;
            this.users = users;
        }

        Coverage coverage() {
            return new Coverage(label, keeps, gaps);
        }

        private void add(@Nullable Attempt attempt, Gpus.Choice gpu) throws IOException {
            if (attempt != null) {
                work.add(() -> {
                    Proof proof = attempt.prover().apply(timeOuts.get() < MOST_TIME_OUTS ? timeoutMillis : 0);
                    timeOuts.addAndGet(proof.equals(Proof.Open.TIME_OUT) ? 1 : 0);
                    return new Instance(label, attempt.subject(), gpu.words(), proof);
                });
            }
        }

        private List<Gpus.Choice> gpusFor(Domain domain) {
            if (domain.features().size() > Gpus.MOST_FEATURES) {
                gaps.add("it names too many features to try each setting");
            }
            return gpus.withEachSettingOf(domain.features());
        }

        private Shapes shapes(Domain domain, Gpus.Choice gpu) {
            Shapes shapes = Shapes.of(domain, gpu.subtarget(), types.forUsers(), timeoutMillis);
            List<Map<String, Object>> wanted =
                    shapes.list().stream().filter(types::includes).toList();
            if (!shapes.areAll()) {
                gaps.add("its condition leaves too many choices for "
                        + String.join(" and ", domain.variables().keySet()) + ", so only " + types.words()
                        + " were tried");
            } else if (wanted.size() < shapes.list().size()) {
                gaps.add("it admits more types than --widths names");
            }
            return new Shapes(wanted, shapes.areAll());
        }

        void provePattern(PatternCases cases) throws IOException {
            Domain domain = cases.domain(gpus.target());
            for (Gpus.Choice gpu : gpusFor(domain)) {
                for (Map<String, Object> shape : shapes(domain, gpu).list()) {
                    for (Attempt attempt : new PatternAttempts(cases, gpu.subtarget(), shape).all()) {
                        add(attempt, gpu);
                    }
                }
            }
        }

        void proveAction(RuleTree entry, Domain domain) throws IOException {
            for (Gpus.Choice setting : gpusFor(domain)) {
                if (keeps(ruleOf(entry, setting))) {
                    keeps = keeps
                            || !Shapes.of(domain, setting.subtarget(), types.forUsers(), timeoutMillis)
                                    .list()
                                    .isEmpty();
                    continue;
                }
                Shapes shapes = shapes(domain, setting);
                if (!shapes.list().isEmpty() && !Subject.hasFewForms(domain.opcode())) {
                    gaps.add(domain.opcode() + " has operands that cannot all be tried");
                }
                List<Subject> subjects = subjects(domain.opcode(), shapes);
                // An action may ask what else is legal, so the GPU matters even if the condition ignores it.
                for (Gpus.Choice gpu :
                        Gpus.like(setting, domain.features(), shapes.areAll() ? gpus.all() : gpus.few())) {
                    takeSteps(ruleOf(entry, gpu), subjects, gpu);
                }
            }
        }

        private Rule ruleOf(RuleTree entry, Gpus.Choice gpu) {
            return overlay(gpu, users).ownRules().stream()
                    .filter(rule -> declares(entry, rule))
                    .findFirst()
                    .orElseThrow();
        }

        void provePlugged(Rule rule, Gpus.Choice gpu, RuleOverlay rules) throws IOException {
            gaps.add("its condition is Java, so only " + types.words() + " were tried");
            for (Generic opcode : rules.opcodesOf(rule)) {
                List<Subject> subjects = samples.computeIfAbsent(
                        opcode,
                        unused -> subjects(
                                opcode,
                                new Shapes(
                                        Shapes.sample(
                                                Domain.of(opcode, gpus.target()), gpu.subtarget(), types.forUsers()),
                                        false)));
                takeSteps(rule, subjects, gpu);
            }
        }

        private void takeSteps(Rule rule, List<Subject> subjects, Gpus.Choice gpu) throws IOException {
            for (Subject subject : subjects) {
                Specimen specimen = subject.on(gpu.subtarget());
                try {
                    if (specimen == null || !rule.condition().holds(Query.of(specimen.subject()))) {
                        continue;
                    }
                    if (keeps(rule)) {
                        keeps = true;
                        return;
                    }
                    add(steps.of(rule, subject, specimen, overlay(gpu, users)), gpu);
                } catch (Refusal | InputError e) {
                    add(steps.failed(rule, Objects.requireNonNull(subject.on(gpu.subtarget())), e), gpu);
                }
            }
        }
    }

    private static List<Subject> subjects(Generic opcode, Shapes shapes) {
        return shapes.list().stream()
                .map(shape -> Query.of(
                        opcode, shape.values().stream().map(LLT.class::cast).toArray(LLT[]::new)))
                .filter(query -> shapes.areAll() || Sense.makesSense(query))
                .flatMap(query -> Stream.concat(
                        Subject.forms(query, shapes.areAll()).stream(), Subject.withConstants(query).stream()))
                .toList();
    }
}
