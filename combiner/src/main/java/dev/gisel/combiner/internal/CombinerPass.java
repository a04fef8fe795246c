package dev.gisel.combiner.internal;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.rewrite.internal.match.FixedPoint;
import dev.gisel.rewrite.internal.match.RuleIndex;
import dev.gisel.rewrite.internal.match.RuleShelf;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One of LLVM's combiners: a stage's rules, applied until none does. */
public final class CombinerPass implements Pass {
    /** A processor's built-in rules. */
    private static final class Shelves {
        private final Target target;
        private final Map<Stage, RuleShelf> byStage = new ConcurrentHashMap<>();

        Shelves(Subtarget subtarget) {
            target = subtarget.target();
        }

        RuleShelf of(Stage stage) {
            return byStage.computeIfAbsent(stage, unused -> {
                BuiltInRules builtIn = target.part(CombinerHost.class).rules(stage, target);
                return new RuleShelf((opcode, intrinsic) -> builtIn.rulesFor(stage, opcode, intrinsic));
            });
        }
    }

    private final Stage stage;

    public CombinerPass(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void run(MachineFunction function, PassContext context) {

        RuleIndex rules = new RuleIndex(
                stage,
                context.options(),
                function.subtarget().table(Shelves.class, Shelves::new).of(stage));
        // Only the first combiner reuses what a block already computes, and looks for dead code.
        try (ReuseTable reuse = stage == Stage.PRE_COMBINER ? new ReuseTable(function, function.isOptimized()) : null) {
            FixedPoint combining = new FixedPoint(new Builder(function, reuse), rules, context);
            (stage == Stage.PRE_COMBINER ? combining : combining.keepingUnreadCode()).run();
        }
    }
}
