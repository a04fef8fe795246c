package dev.gisel.rewrite.internal.audit;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.tree.DoClause;
import dev.gisel.rewrite.internal.tree.Expr;
import dev.gisel.rewrite.internal.tree.RuleTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Finds, by comparing trees, the rules that take some or all of a later rule's instructions. */
public final class Overlaps {
    private static final int MOST_CASES = 256;

    /**
     * Two rules for one opcode.
     *
     * @param hides whether the earlier takes every instruction that the later could; else nothing in them keeps them apart
     */
    public record Pair(RuleTree earlier, RuleTree later, boolean hides) {}

    private final Subtarget subtarget;

    public Overlaps(Subtarget subtarget) {
        this.subtarget = subtarget;
    }

    /** Compares each two of an opcode's rules that pass a test. Java that a rule calls may decline, so it hides nothing. */
    public List<Pair> among(List<RuleTree> rules, BiPredicate<RuleTree, RuleTree> matters) {
        List<List<Set<Expr>>> forms =
                rules.stream().map(rule -> Requirements.of(rule)).toList();
        List<Pair> pairs = new ArrayList<>();
        for (int later = 0; later < rules.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                RuleTree first = rules.get(earlier);
                List<Set<Expr>> firstForms = forms.get(earlier);
                if (!matters.test(first, rules.get(later)) || !meet(firstForms, forms.get(later))) {
                    continue;
                }
                boolean mayDecline = first.body() instanceof DoClause clause
                        && clause.action().equals(DoClause.CALL);
                boolean hides = !mayDecline
                        && forms.get(later).stream()
                                .allMatch(form -> firstForms.stream().anyMatch(other -> implies(form, other)));
                pairs.add(new Pair(first, rules.get(later), hides));
            }
        }
        return pairs;
    }

    private boolean meet(List<Set<Expr>> first, List<Set<Expr>> second) {
        for (Set<Expr> one : first) {
            for (Set<Expr> other : second) {
                Set<Expr> both = new LinkedHashSet<>(one);
                both.addAll(other);
                boolean isDenied = both.stream()
                        .anyMatch(
                                condition -> condition.operator().equals("not") && both.contains(condition.operand(0)));
                if (!isDenied && !cases(both).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean implies(Set<Expr> given, Set<Expr> wanted) {
        List<Map<String, Object>> cases = cases(given);
        return wanted.stream()
                .allMatch(condition ->
                        given.contains(condition) || cases.stream().allMatch(known -> decides(condition, known, true)));
    }

    /** Returns the values that conditions such as {@code T in {s16, s32}} leave, but for those that another rules out. */
    private List<Map<String, Object>> cases(Set<Expr> conditions) {
        List<Map<String, Object>> cases = List.of(Map.of());
        for (Expr condition : conditions) {
            String name =
                    condition.operator().equals("=") || condition.operator().equals("in")
                            ? condition.operand(0).variable()
                            : "";
            List<Expr> members = name.isEmpty()
                    ? List.of()
                    : condition.operands().subList(1, condition.operands().size());
            if (!members.isEmpty()
                    && !cases.get(0).containsKey(name)
                    && cases.size() * members.size() <= MOST_CASES
                    && members.stream().allMatch(member -> isKnown(member, Map.of()))) {
                cases = extended(cases, name, members);
            }
        }
        return cases.stream()
                .filter(known -> conditions.stream().noneMatch(condition -> decides(condition, known, false)))
                .toList();
    }

    private List<Map<String, Object>> extended(List<Map<String, Object>> cases, String name, List<Expr> members) {
        List<Map<String, Object>> extended = new ArrayList<>();
        for (Map<String, Object> known : cases) {
            for (Expr member : members) {
                Map<String, Object> more = new HashMap<>(known);
                try {
                    more.put(name, member.value(bindings(Map.of())));
                } catch (Refusal noValue) {
                    return cases;
                }
                extended.add(more);
            }
        }
        return extended;
    }

    private boolean decides(Expr condition, Map<String, Object> known, boolean outcome) {
        return isKnown(condition, known) && condition.holds(bindings(known)) == outcome;
    }

    private Bindings bindings(Map<String, Object> known) {
        return new Bindings(Query.of(Generic.OTHER), subtarget, known);
    }

    private static boolean isKnown(Expr expr, Map<String, Object> known) {
        return expr.parts()
                .allMatch(part -> part.operands().isEmpty()
                        ? Set.of(Expr.LITERAL, Expr.FEATURE, "llvm").contains(part.operator())
                                || known.containsKey(part.variable())
                        : !part.isFact());
    }
}
