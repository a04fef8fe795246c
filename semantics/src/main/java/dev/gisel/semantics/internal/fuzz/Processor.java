package dev.gisel.semantics.internal.fuzz;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.survey.Survey;
import dev.gisel.legalizer.internal.user.UserRules;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.semantics.internal.fuzz.draw.Aim;
import dev.gisel.semantics.internal.fuzz.draw.Catalog;
import dev.gisel.semantics.internal.fuzz.draw.Dice;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A processor that is fuzzed: its ways to compile, the rules that may fire on it, and which have not. */
final class Processor {
    /** A rule to aim at. The key depends on no other rule. */
    record Goal(RuleName rule, Stage stage, Aim aim, long key) {}

    final Catalog catalog;
    final List<Goal> builtIn = new ArrayList<>();
    final List<Goal> users = new ArrayList<>();
    final Set<RuleName> fired = new HashSet<>();

    private final List<Setup> setups;
    private final Map<Stage, List<Setup>> byStage = new EnumMap<>(Stage.class);
    private final Map<RuleName, Integer> goalCounts = new HashMap<>();
    private final Subtarget subtarget;
    private final Aims aims;

    /** The setups differ only in their passes and switches. The aims are kept for further processors. */
    Processor(List<Setup> setups, Aims aims) {
        this.setups = setups;
        this.aims = aims;
        subtarget = setups.get(0).subtarget();
        catalog = new Catalog(subtarget);
        for (Setup setup : setups) {
            setup.stages()
                    .forEach(stage -> byStage.computeIfAbsent(stage, unused -> new ArrayList<>())
                            .add(setup));
        }
        UserRules added = setups.get(0).settings().rules;
        for (Stage stage : byStage.keySet()) {
            addBuiltIn(stage);
            Set<String> names = builtIn.stream()
                    .filter(goal -> goal.stage == stage)
                    .map(goal -> goal.rule.name())
                    .collect(Collectors.toSet());
            aims.idioms().stream()
                    .filter(idiom -> names.contains(idiom.name()))
                    .forEach(idiom -> add(builtIn, stage, idiom));
            if (added != null) {
                builtIn.removeIf(goal -> goal.stage == stage && added.disables(goal.rule.name(), stage));
                added.in(stage).forEach(rule -> add(users, stage, rule));
            }
        }
    }

    /** Those for intrinsics are left out, and so are those whose firing is a refusal. */
    private void addBuiltIn(Stage stage) {
        Host host = Host.of(subtarget.target(), stage);
        if (host == null) {
            return;
        }
        List<RuleTree> trees = host.builtInRules(stage, subtarget.target());
        trees.stream()
                .filter(rule -> rule.subjects().stream().anyMatch(subject -> !subject.startsWith("llvm.")))
                .forEach(rule -> add(builtIn, stage, rule));
        Set<String> ofTrees = trees.stream().map(RuleTree::name).collect(Collectors.toSet());
        Survey survey = new Survey(subtarget, null);
        for (Generic opcode : Survey.opcodes()) {
            if (!opcode.isIn(subtarget.target().release())) {
                continue;
            }
            Stream<? extends NamedRule> rules = stage == Stage.LEGALIZER
                    ? survey.rulesFor(opcode, "").stream().filter(rule -> rule.action() != Action.UNSUPPORTED)
                    : host.builtInOrder(stage, subtarget, opcode, null).stream();
            Aim aim = Aim.at(opcode.name());
            rules.map(NamedRule::name)
                    .distinct()
                    .filter(name -> !ofTrees.contains(name))
                    .forEach(name -> builtIn.add(goal(stage, name, aim)));
        }
    }

    private void add(List<Goal> goals, Stage stage, RuleTree rule) {
        Aim aim = aims.at(rule);
        if (aim.isPossibleOn(subtarget)) {
            goals.add(goal(stage, rule.name(), aim));
        }
    }

    private Goal goal(Stage stage, String name, Aim aim) {
        RuleName rule = RuleName.of(stage, name);
        long ordinal = goalCounts.merge(rule, 1, Integer::sum);
        return new Goal(
                rule, stage, aim, (ordinal << Integer.SIZE) + rule.toString().hashCode());
    }

    /** Returns a setup in which the goal's stage runs. */
    Setup setup(Dice dice, @Nullable Goal goal) {
        return dice.pick(goal == null ? setups : byStage.getOrDefault(goal.stage, setups));
    }
}
