package dev.gisel.semantics.internal.fuzz;

import dev.gisel.semantics.internal.fuzz.draw.Dice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what a processor's functions aim at for one round, from what had fired when it began. A seed draws nearly the same
 * functions after a rule is added or mended, so a run can be repeated until it is clean.
 */
final class Steering {
    private final Processor processor;
    private final List<List<Processor.Goal>> neverFired;
    private final List<List<Processor.Goal>> notFiredHere;
    private final List<Processor.Goal> idleUsers;

    Steering(Processor processor, Set<RuleName> firedAnywhere) {
        this.processor = processor;
        Map<RuleName, List<Processor.Goal>> idle = new LinkedHashMap<>();
        for (Processor.Goal goal : processor.builtIn) {
            if (!processor.fired.contains(goal.rule()) && goal.aim().canBeDrawn(processor.catalog)) {
                idle.computeIfAbsent(goal.rule(), unused -> new ArrayList<>()).add(goal);
            }
        }
        notFiredHere = List.copyOf(idle.values());
        idle.keySet().removeAll(firedAnywhere);
        neverFired = List.copyOf(idle.values());
        idleUsers = processor.users.stream()
                .filter(goal -> !processor.fired.contains(goal.rule()))
                .toList();
    }

    /** Returns null for a function that is drawn freely. */
    Processor.@Nullable Goal goal(Dice dice) {
        if (!processor.users.isEmpty() && !dice.oneIn(8)) {
            return dice.pick(idleUsers.isEmpty() || dice.oneIn(2) ? processor.users : idleUsers);
        }
        int choice = dice.between(0, 9);
        List<List<Processor.Goal>> idle = choice < 2 && !neverFired.isEmpty() ? neverFired : notFiredHere;
        if (choice < 3 && !idle.isEmpty()) {
            List<Processor.Goal> goals =
                    dice.pickSteadily(idle, ofRule -> ofRule.get(0).key());
            // A rule's idioms come after its own goals.
            return dice.oneIn(2) ? goals.get(goals.size() - 1) : dice.pick(goals);
        }
        return choice < 6 && !processor.builtIn.isEmpty()
                ? dice.pickSteadily(processor.builtIn, Processor.Goal::key)
                : null;
    }
}
