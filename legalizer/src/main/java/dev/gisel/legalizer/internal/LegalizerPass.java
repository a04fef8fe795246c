package dev.gisel.legalizer.internal;

import dev.gisel.gmir.internal.build.ReuseTable;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.pass.Pass;
import dev.gisel.gmir.internal.pass.PassContext;
import dev.gisel.legalizer.internal.action.GenericActions;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.legalizer.internal.user.UserRules;
import org.jspecify.annotations.Nullable;

/** Rewrites a function until the rules call every generic instruction in it legal. */
public final class LegalizerPass implements Pass {
    private final ActionTable actions = GenericActions.table();

    /** Returns a processor's rules, the users' first. */
    public static RuleSource rulesFor(Subtarget subtarget, @Nullable UserRules users) {
        RuleSource builtIn = subtarget.table(
                RuleSource.class,
                unused -> subtarget.target().part(TargetRules.class).rulesFor(subtarget));
        return users == null ? builtIn : users.over(subtarget, builtIn);
    }

    /** Whether the pass gave up because rules would have gone on for ever. */
    public static boolean isEndless(InputError failure) {
        return failure.hint().equals(Ancestry.HINT);
    }

    @Override
    public void run(MachineFunction function, PassContext context) {
        UserRules users = context.options().extension() instanceof UserRules given ? given : null;
        RuleSource rules = rulesFor(function.subtarget(), users);
        try (ReuseTable reuse = new ReuseTable(function, context.options().optLevel() > 0)) {
            Rewriter rewriter = new Rewriter(function, reuse, rules, actions, context.options());
            new Legalization(rewriter, context, users).run();
            rewriter.withheldFlags().restoreThoseThatHold(context.trace());
        } finally {
            // As in LLVM, even a function that is then marked as failed.
            function.set(MachineFunction.Property.LEGALIZED);
        }
    }
}
