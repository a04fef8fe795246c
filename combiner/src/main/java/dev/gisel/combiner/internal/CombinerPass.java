package dev.gisel.combiner.internal;

import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.rewrite.internal.match.FixedPoint;
import dev.gisel.rewrite.internal.match.RuleIndex;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.Stage;

/** One of LLVM's combiners: a stage's rules, applied until none does. */
public final class CombinerPass implements Pass {
    private final Stage stage;

    public CombinerPass(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void run(MachineFunction function, PassContext context) {
        CombinerHost host = function.target().part(CombinerHost.class);
        BuiltInRules builtIn = host.rules(stage, function.target());
        RuleIndex rules = new RuleIndex(
                stage, context.options(), (opcode, intrinsic) -> builtIn.rulesFor(stage, opcode, intrinsic));
        // Only the first combiner reuses what a block already computes, and looks for dead code.
        try (ReuseTable reuse = stage == Stage.PRE_COMBINER ? new ReuseTable(function, function.isOptimized()) : null) {
            FixedPoint combining = new FixedPoint(new Builder(function, reuse), rules, context);
            (stage == Stage.PRE_COMBINER ? combining : combining.keepingUnreadCode()).run();
        }
    }
}
