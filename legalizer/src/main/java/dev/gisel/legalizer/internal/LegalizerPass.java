package dev.gisel.legalizer.internal;

import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.legalizer.internal.action.GenericActions;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleSource;

/** Rewrites a function until the rules call every generic instruction in it legal. */
public final class LegalizerPass implements Pass {
    private final ActionTable actions = GenericActions.table();

    @Override
    public void run(MachineFunction function, PassContext context) {
        RuleSource rules = function.subtarget()
                .table(
                        RuleSource.class,
                        subtarget -> subtarget.target().part(TargetRules.class).rulesFor(subtarget));
        try (ReuseTable reuse = new ReuseTable(function, context.options().optLevel() > 0)) {
            Rewriter rewriter = new Rewriter(function, reuse, rules, actions, context.options());
            new Legalization(rewriter, context).run();
            rewriter.withheldFlags().restoreThoseThatHold();
        }
        function.set(MachineFunction.Property.LEGALIZED);
    }
}
