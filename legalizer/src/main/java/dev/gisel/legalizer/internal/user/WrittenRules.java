package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.legalizer.internal.rule.Rule;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A processor's built-in rules, where all of them are in {@code .rules} files. They work just as users' do. */
public final class WrittenRules implements RuleSource {
    private final BuiltInRules files;
    private final RuleOverlay context;
    private final Map<String, Rule[]> made = new ConcurrentHashMap<>();

    public WrittenRules(BuiltInRules files, Subtarget subtarget) {
        this.files = files;
        this.context = new RuleOverlay(subtarget, RuleSource.NONE);
    }

    @Override
    public Rule[] rulesFor(Generic opcode, String intrinsic) {
        return made.computeIfAbsent(
                intrinsic.isEmpty() ? opcode.name() : intrinsic,
                unused -> files.rulesFor(Stage.LEGALIZER, opcode, intrinsic).stream()
                        .map(tree -> LegalizerHost.ruleOf(tree, context))
                        .toArray(Rule[]::new));
    }

    @Override
    public Set<String> names() {
        return files.all(Stage.LEGALIZER).stream().map(RuleTree::name).collect(Collectors.toSet());
    }
}
