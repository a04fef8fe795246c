package dev.gisel.semantics.internal.fuzz;

import dev.gisel.semantics.internal.judge.Finding;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.judge.Outcome;
import dev.gisel.semantics.internal.reduce.Reducer;
import dev.gisel.semantics.internal.validate.Validator;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a campaign has found so far. */
public final class Tally {
    /**
     * A fault, with the shortest function that showed it in the first round in which any did.
     *
     * @param number that function's
     * @param judge the one that found it
     */
    public record Fault(Finding finding, long number, String mir, Setup setup, Judge judge) {
        /** Returns the same fault on a smaller function. With more inputs, it goes on showing as the function changes. */
        public Fault reduced() {
            Judge thorough =
                    finding.kind() == Finding.Kind.DIFFERENCE ? setup.judges().with(Validator.USUAL_INPUTS, 1) : judge;
            Reducer.Reduced small =
                    Reducer.reduce(thorough.shows(mir, finding) ? thorough : judge, setup.settings(), mir, finding);
            return new Fault(small.finding(), number, small.mir(), setup, judge);
        }
    }

    private final SortedMap<Finding.Signature, Fault> newFaults = new TreeMap<>();
    private final Set<Finding.Signature> taken = new HashSet<>();
    private final Map<String, Long> reasons = new TreeMap<>();
    final Set<RuleName> fired = new HashSet<>();
    final SortedSet<RuleName> builtIn = new TreeSet<>();
    final SortedSet<RuleName> users = new TreeSet<>();
    private long drawn;
    private long agreeing;

    void add(Outcome outcome, long number, String mir, Setup setup, Judge judge) {
        drawn++;
        if (outcome instanceof Finding finding) {
            if (!taken.contains(finding.signature())) {
                newFaults.merge(
                        finding.signature(),
                        new Fault(finding, number, mir, setup, judge),
                        (old, next) -> next.mir.length() < old.mir.length() ? next : old);
            }
        } else if (outcome instanceof Outcome.Undecided undecided) {
            reasons.merge(undecided.reason(), 1L, Long::sum);
        } else if (outcome instanceof Outcome.BadInput bad) {
            reasons.merge("the drawn function is not taken: " + bad.error().getMessage(), 1L, Long::sum);
        } else {
            agreeing++;
        }
    }

    public long drawn() {
        return drawn;
    }

    public long agreeing() {
        return agreeing;
    }

    /** Returns the faults that no earlier call has returned. */
    public List<Fault> takeNewFaults() {
        List<Fault> faults = List.copyOf(newFaults.values());
        taken.addAll(newFaults.keySet());
        newFaults.clear();
        return faults;
    }

    public int faultCount() {
        return taken.size() + newFaults.size();
    }

    /** Returns why functions are undecided, and how many are for each reason. */
    public Map<String, Long> reasons() {
        return Collections.unmodifiableMap(reasons);
    }

    /** Returns how many built-in rules may fire on the processors, those for intrinsics aside. */
    public int builtInCount() {
        return builtIn.size();
    }

    public List<RuleName> idleBuiltIn() {
        return builtIn.stream().filter(rule -> !fired.contains(rule)).toList();
    }

    public List<RuleName> idleUsers() {
        return users.stream().filter(rule -> !fired.contains(rule)).toList();
    }
}
