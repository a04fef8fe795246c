package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.tree.RuleFile;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A processor's rules with the users' own before them. It is filled first, and then safe for many threads. */
public final class RuleOverlay implements RuleSource {

    /** A rule file or a plug-in. */
    public interface Contributor {
        void addTo(RuleOverlay overlay);
    }

    private final Subtarget subtarget;
    private final RuleSource builtIn;
    private final Map<Generic, List<Rule>> own = new EnumMap<>(Generic.class);
    private final Set<Rule> allOwn = new LinkedHashSet<>();
    private final Set<String> disabled = new HashSet<>();
    private final Map<String, Rule[]> combined = new ConcurrentHashMap<>();

    RuleOverlay(Subtarget subtarget, RuleSource builtIn) {
        this.subtarget = subtarget;
        this.builtIn = builtIn;
    }

    public Subtarget subtarget() {
        return subtarget;
    }

    public void add(List<Generic> opcodes, Rule rule) {
        allOwn.add(rule);
        for (Generic opcode : new LinkedHashSet<>(opcodes)) {
            own.computeIfAbsent(opcode, unused -> new ArrayList<>()).add(rule);
        }
    }

    public void disable(String name) {
        disabled.add(name);
    }

    /** Returns the users' rules, in order. */
    public Set<Rule> ownRules() {
        return allOwn;
    }

    public List<Generic> opcodesOf(Rule rule) {
        return own.entrySet().stream()
                .filter(rules -> rules.getValue().contains(rule))
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public Rule[] rulesFor(Generic opcode, String intrinsic) {
        return combined.computeIfAbsent(opcode.name() + intrinsic, unused -> {
            List<Rule> rules = new ArrayList<>(own.getOrDefault(opcode, List.of()));
            for (Rule rule : builtIn.rulesFor(opcode, intrinsic)) {
                if (!disabled.contains(RuleFile.Disabled.ALL) && !disabled.contains(rule.name())) {
                    rules.add(rule);
                }
            }
            return rules.toArray(new Rule[0]);
        });
    }

    /** Does the work of the first built-in custom rule that applies, even if it is switched off. */
    void applyBuiltInCustom(Rewriter b, Instr instr) {
        Query query = Query.of(instr);
        for (Rule rule : builtIn.rulesFor(query.opcode(), query.intrinsic())) {
            if (rule.action() == Action.CUSTOM && rule.condition().holds(query)) {
                rule.apply(b, instr, query);
                return;
            }
        }
        throw new Refusal("no built-in custom rule does");
    }
}
