package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.pass.PassFailure;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.match.AddedRules;
import dev.gisel.rewrite.internal.match.Guard;
import dev.gisel.rewrite.internal.match.Refusal;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The patterns of one run in which users have rules: theirs first, then the built-in ones that are on. */
final class AddedPatterns {
    private final AddedRules added;
    private final List<RuleTree> rules;
    private final PatternTable table;
    private final PassOptions options;
    private final Map<Object, Pattern[]> known = new HashMap<>();
    private final Map<Pattern, RuleTree> trees = new HashMap<>();

    AddedPatterns(AddedRules added, PatternTable table, PassOptions options) {
        this.added = added;
        this.rules = added.in(Stage.SELECTOR);
        this.table = table;
        this.options = options;
    }

    Pattern[] patternsFor(Instr instr) {
        String intrinsic = instr.generic().isIntrinsic() ? instr.intrinsicName() : "";
        return known.computeIfAbsent(intrinsic.isEmpty() ? instr.opcode() : intrinsic, unused -> {
            List<Pattern> patterns = new ArrayList<>();
            for (RuleTree rule : rules) {
                if (rule.isFor(instr.opcode(), intrinsic)) {
                    Pattern pattern = RulePattern.added(
                            rule, table.target(), instr.function().subtarget(), options);
                    trees.put(pattern, rule);
                    patterns.add(pattern);
                }
            }
            for (Pattern pattern : table.patternsFor(instr)) {
                if (!added.disables(pattern.name(), Stage.SELECTOR)) {
                    patterns.add(pattern);
                }
            }
            return patterns.toArray(new Pattern[0]);
        });
    }

    /** Runs a pattern's replacement. If a user wrote the pattern, what it made is checked. */
    void apply(Pattern pattern, Instr root, Runnable replacement) {
        RuleTree rule = trees.get(pattern);
        if (rule == null) {
            replacement.run();
            return;
        }
        added.noteFired(rule);
        Block block = root.block();
        Instr above = root.previous();
        Instr below = root.next();
        try {
            Guard.run(root, replacement);
            for (Instr made = above == null ? block.first() : above.next();
                    made != null && made != below;
                    made = made.next()) {
                String fault = table.target().faultOf(made);
                Refusal.unless(fault.isEmpty(), fault);
            }
        } catch (Refusal refusal) {
            throw new PassFailure(
                    root,
                    InstructionSelect.CANNOT_SELECT,
                    "rule '" + rule.name() + "' (" + rule.declaredAt() + ") applies, but " + refusal.reason(),
                    refusal.hint());
        }
    }
}
