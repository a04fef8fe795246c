package dev.gisel.selector.internal;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.match.Sink;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the selector adds to the rule language, for any target. */
public abstract class SelectorHost implements Host {
    private static final Set<Stage> STAGES = Set.of(Stage.SELECTOR);

    /** Returns processors that between them have every built-in pattern. */
    protected abstract List<Subtarget> tellingProcessors(Target target);

    @Override
    public final Set<Stage> stages() {
        return STAGES;
    }

    @Override
    public final Sink sinkBefore(Instr root) {
        PatternTable table = root.function().subtarget().table(PatternTable.class, PatternTable::new);
        return RulePattern.sink(new InstrWriter(root, table, PassOptions.DEFAULT), table.target());
    }

    @Override
    public final List<NamedRule> builtInOrder(
            Stage stage, Subtarget subtarget, Opcode opcode, @Nullable Intrinsic intrinsic) {
        return List.copyOf(
                subtarget.table(PatternTable.class, PatternTable::new).patternsFor(opcode, intrinsic));
    }

    @Override
    public final Set<String> builtInNames(Target target, String wanted) {
        Set<String> names = new TreeSet<>();
        Target newest = target.in(Release.ALL.get(Release.ALL.size() - 1));
        List<Opcode> opcodes = new ArrayList<>(List.of(Generic.values()));
        for (String name : newest.names(Target.Vocabulary.OPCODES)) {
            if (name.startsWith("G_")) {
                opcodes.add(Objects.requireNonNull(newest.opcode(name)));
            }
        }
        List<Intrinsic> intrinsics = newest.names(Target.Vocabulary.INTRINSICS).stream()
                .map(name -> Objects.requireNonNull(newest.intrinsic(name)))
                .toList();
        for (Subtarget subtarget : tellingProcessors(newest)) {
            for (Opcode opcode : opcodes) {
                builtInOrder(Stage.SELECTOR, subtarget, opcode, null).forEach(rule -> names.add(rule.name()));
            }
            for (Intrinsic intrinsic : names.contains(wanted) ? List.<Intrinsic>of() : intrinsics) {
                builtInOrder(Stage.SELECTOR, subtarget, intrinsic.opcode(), intrinsic)
                        .forEach(rule -> names.add(rule.name()));
            }
            if (names.contains(wanted)) {
                break;
            }
        }
        return names;
    }
}
