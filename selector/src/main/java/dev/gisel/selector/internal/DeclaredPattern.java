package dev.gisel.selector.internal;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Instr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A pattern as requirements that can each be put in words, and a matcher that relies on them. */
final class DeclaredPattern implements Pattern {
    private final String name;
    private final Requirement[] conditions;
    private final Function<Instr, Match> matcher;
    private final Predicate<Instr> beyondLlvm;
    private final Supplier<String> place;

    DeclaredPattern(
            String name,
            List<Requirement> conditions,
            Function<Instr, Match> matcher,
            Predicate<Instr> beyondLlvm,
            Supplier<String> place) {
        this.beyondLlvm = beyondLlvm;
        this.name = name;
        this.conditions = conditions.toArray(new Requirement[0]);
        this.matcher = matcher;
        this.place = place;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String declaredAt() {
        return place.get();
    }

    @Override
    public Match match(Instr instr) {
        for (Requirement condition : conditions) {
            if (!condition.holds(instr)) {
                return UNMET;
            }
        }
        return matcher.apply(instr);
    }

    @Override
    public @Nullable Pattern narrowedTo(LLT type, @Nullable Bank bank) {
        List<Requirement> open = new ArrayList<>();
        for (Requirement condition : conditions) {
            Boolean holds = condition.holdsOfFirst(type, bank);
            if (holds == null) {
                open.add(condition);
            } else if (!holds) {
                return null;
            }
        }
        return new DeclaredPattern(name, open, matcher, beyondLlvm, place);
    }

    @Override
    public boolean isBeyondLlvm(Instr instr) {
        return beyondLlvm.test(instr);
    }

    @Override
    public Miss explain(Instr instr) {
        List<String> unmet = new ArrayList<>();
        for (Requirement condition : conditions) {
            boolean mayRelyOnUnmet = !unmet.isEmpty() && condition instanceof Requirement.Described;
            if (!mayRelyOnUnmet && !condition.holds(instr)) {
                unmet.add(condition.demand());
            }
        }
        return unmet.isEmpty()
                ? new Miss(name, matcher.apply(instr).reason(), 1)
                : new Miss(name, String.join(" and ", unmet), unmet.size());
    }
}
