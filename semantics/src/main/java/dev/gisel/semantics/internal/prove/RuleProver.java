package dev.gisel.semantics.internal.prove;

import dev.gisel.api.internal.OrderedWork;
import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.LegalizerPass;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.legalizer.internal.user.RuleOverlay;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.sample.Specimen;
import dev.gisel.rewrite.internal.tree.PatternRule;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the instances of rules, has each proved, and says what they leave out. */
public final class RuleProver {
    /** A rule fired on a subject, and what came of the proof. The rule is given with its place. */
    public record Instance(String rule, String subject, String processor, Proof proof) {}

    private final Settings settings;
    private final Gpus gpus;
    private final SampleTypes types;
    private final int timeoutMillis;
    private final OrderedWork<List<Instance>> work;
    private final StepAttempts steps;

    public RuleProver(
            Settings settings, Gpus gpus, SampleTypes types, int timeoutMillis, OrderedWork<List<Instance>> work) {
        this.settings = settings;
        this.gpus = gpus;
        this.types = types;
        this.timeoutMillis = timeoutMillis;
        this.work = work;
        steps = new StepAttempts(settings);
    }

    private static String label(Rule rule) {
        return rule.name() + " (" + rule.declaredAt() + ")";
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
        if (specimen == null || rule == null || ActionProver.keeps(rule)) {
            return;
        }
        try {
            Attempt attempt = steps.of(rule, subject, specimen, rules);
            if (attempt != null) {
                String label = label(rule);
                work.add(() -> {
                    try (Solving solving = new Solving(timeoutMillis)) {
                        return List.of(new Instance(
                                label,
                                attempt.subject(),
                                gpu.words(),
                                attempt.prover().apply(solving)));
                    }
                });
            }
        } catch (Refusal unsupported) {
            // The legalizer stops with an error here, so it gives no wrong result.
        }
    }

    /** Returns the trees of the built-in rules in {@code .rules} files that work in some of these stages. */
    public List<RuleTree> builtInTrees(Set<Stage> stages) {
        IdentityHashMap<RuleTree, Boolean> seen = new IdentityHashMap<>();
        List<RuleTree> trees = new ArrayList<>();
        for (Stage stage : stages) {
            Host host = Host.of(gpus.target(), stage);
            for (RuleTree tree : host == null ? List.<RuleTree>of() : host.builtInRules(stage, gpus.target())) {
                // The legalizer's actions are proved by the steps that they take.
                if ((stage != Stage.LEGALIZER || tree.pattern() != null) && seen.put(tree, true) == null) {
                    trees.add(tree);
                }
            }
        }
        return trees;
    }

    /** Counts the selector's patterns in Java for opcodes that give a value and neither touch memory nor call an intrinsic. */
    public int countJavaPatterns() {
        Target target = gpus.target();
        Host host = Objects.requireNonNull(Host.of(target, Stage.SELECTOR));
        Set<String> names = new HashSet<>();
        Stream.concat(
                        Stream.of(Generic.values())
                                .filter(opcode -> opcode.isIn(target.release())
                                        && Query.isAskedAbout(opcode)
                                        && !opcode.isIntrinsic()),
                        target.names(Target.Vocabulary.OPCODES).stream()
                                .filter(name -> name.startsWith("G_"))
                                .flatMap(name -> Stream.ofNullable(target.opcode(name)))
                                .filter(opcode -> !(opcode instanceof Generic)))
                .filter(opcode -> opcode.info().defCount() > 0
                        && !opcode.info().is(OpcodeInfo.Trait.MAY_LOAD)
                        && !opcode.info().is(OpcodeInfo.Trait.MAY_STORE))
                .forEach(opcode -> gpus.few()
                        .forEach(gpu -> host.builtInOrder(Stage.SELECTOR, gpu.subtarget(), opcode, null)
                                .forEach(rule -> names.add(rule.name()))));
        host.builtInRules(Stage.SELECTOR, target).forEach(tree -> names.remove(tree.name()));
        return names.size();
    }

    /** Gathers the trees that one rule makes by {@code each}. */
    public static Collection<List<RuleTree>> byRule(List<RuleTree> trees) {
        return trees.stream()
                .collect(Collectors.groupingBy(RuleTree::label, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Proves built-in rules that are trees. */
    public List<Coverage> proveBuiltInTrees(List<RuleTree> trees) throws IOException {
        return prove(trees, new UserRules(), types.forBuiltInTrees());
    }

    /** Proves each rule of the files and plug-ins as if it stood alone. */
    public List<Coverage> prove(UserRules users) throws IOException {
        List<Coverage> coverages = prove(users.trees(), users, types);
        Map<String, ActionProver> plugged = new HashMap<>();
        for (Gpus.Choice gpu : users.hasPlugins() ? gpus.all() : List.<Gpus.Choice>of()) {
            RuleOverlay rules = ActionProver.overlay(gpu, users);
            for (Rule rule : rules.ownRules()) {
                if (users.trees().stream().noneMatch(entry -> ActionProver.declares(entry, rule))) {
                    plugged.computeIfAbsent(label(rule), label -> {
                                coverages.add(new Coverage(label, Set.of(Stage.LEGALIZER), ""));
                                return actions(coverages.get(coverages.size() - 1), users);
                            })
                            .provePlugged(rule, gpu, rules);
                }
            }
        }
        return coverages;
    }

    private ActionProver actions(Coverage coverage, UserRules users) {
        return new ActionProver(coverage, users, gpus, types, timeoutMillis, work, steps);
    }

    private List<Coverage> prove(List<RuleTree> trees, UserRules users, SampleTypes sample) throws IOException {
        List<Coverage> coverages = new ArrayList<>();
        for (List<RuleTree> rule : byRule(trees)) {
            RuleTree first = rule.get(0);
            Coverage coverage = new Coverage(first.label(), first.stages(), first.unproved());
            coverages.add(coverage);
            PatternProver patterns = new PatternProver(coverage, gpus, settings.asLlvm, sample, timeoutMillis, work);
            for (int index = 0; index < rule.size(); index++) {
                RuleTree tree = rule.get(index);
                if (tree.body() instanceof PatternRule pattern) {
                    // Only the selector makes lines in a way of its own.
                    patterns.prove(pattern, Collections.min(tree.stages()));
                } else if (tree.stages().contains(Stage.LEGALIZER)) {
                    for (Opcode opcode : new LinkedHashSet<>(tree.opcodes())) {
                        actions(coverage, users).prove(tree, index, (Generic) opcode);
                    }
                } else {
                    coverage.setIdle(tree.stages().contains(Stage.BANKS) ? Coverage.Idle.KEEPS : Coverage.Idle.JAVA);
                }
            }
        }
        return coverages;
    }
}
