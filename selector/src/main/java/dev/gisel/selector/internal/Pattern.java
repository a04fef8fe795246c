package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One named way to select an instruction. */
final class Pattern implements NamedRule {
    private static final Match UNMET = Match.no("");

    /**
     * Why a pattern did not match.
     *
     * @param unmet how many of its demands the instruction is known not to meet
     */
    record Miss(String pattern, String demand, int unmet) {}

    private final String name;
    private final Requirement[] conditions;
    private final Function<Instr, Match> matcher;
    private final Predicate<Instr> beyondLlvm;
    private final Supplier<String> place;

    Pattern(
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

    Match match(Instr instr) {
        for (Requirement condition : conditions) {
            if (!condition.holds(instr)) {
                return UNMET;
            }
        }
        return matcher.apply(instr);
    }

    boolean isBeyondLlvm(Instr instr) {
        return beyondLlvm.test(instr);
    }

    Miss explain(Instr instr) {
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
