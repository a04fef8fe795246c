package dev.gisel.semantics.internal.fuzz;

import dev.gisel.semantics.internal.judge.Finding;
import dev.gisel.semantics.internal.judge.Judge;
import dev.gisel.semantics.internal.judge.Outcome;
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
     * A fault, with the shortest function that shows it.
     *
     * @param number that function's
     * @param judge the one that found it
     * @param times how many functions showed it
     */
    public record Fault(Finding finding, long number, String mir, Setup setup, Judge judge, long times) {}

    private final SortedMap<Finding.Signature, Fault> faults = new TreeMap<>();
    private final Map<String, Long> reasons = new TreeMap<>();
    final Set<RuleName> fired = new HashSet<>();
    final SortedSet<RuleName> builtIn = new TreeSet<>();
    final SortedSet<RuleName> users = new TreeSet<>();
    private long drawn;
    private long agreeing;

    void add(Outcome outcome, long number, String mir, Setup setup, Judge judge) {
        drawn++;
        if (outcome instanceof Finding finding) {
            faults.merge(finding.signature(), new Fault(finding, number, mir, setup, judge, 1), (old, next) -> {
                Fault kept = next.mir.length() < old.mir.length() ? next : old;
                return new Fault(kept.finding, kept.number, kept.mir, kept.setup, kept.judge, old.times + 1);
            });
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

    public List<Fault> faults() {
        return List.copyOf(faults.values());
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
