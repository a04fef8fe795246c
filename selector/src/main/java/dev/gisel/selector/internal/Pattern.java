package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.NamedRule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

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
    private final Condition[] conditions;
    private final Function<Instr, Match> matcher;
    private final Predicate<Instr> beyondLlvm;
    private final Rows rows;
    private final int index;

    Pattern(
            String name,
            List<Condition> conditions,
            Function<Instr, Match> matcher,
            Predicate<Instr> beyondLlvm,
            Rows rows,
            int index) {
        this.beyondLlvm = beyondLlvm;
        this.name = name;
        this.conditions = conditions.toArray(new Condition[0]);
        this.matcher = matcher;
        this.rows = rows;
        this.index = index;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String declaredAt() {
        return rows.placeOf(index);
    }

    Match match(Instr instr) {
        for (Condition condition : conditions) {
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
        for (Condition condition : conditions) {
            boolean mayRelyOnUnmet = !unmet.isEmpty() && condition instanceof Condition.Described;
            if (!mayRelyOnUnmet && !condition.holds(instr)) {
                unmet.add(condition.demand());
            }
        }
        return unmet.isEmpty()
                ? new Miss(name, matcher.apply(instr).reason(), 1)
                : new Miss(name, String.join(" and ", unmet), unmet.size());
    }
}
