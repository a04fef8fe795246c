package dev.gisel.legalizer.internal.r600;

import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.r600.R600Gpu;
import dev.gisel.gmir.internal.r600.R600Part;
import dev.gisel.legalizer.internal.TargetRules;
import dev.gisel.legalizer.internal.rule.RuleSource;
import dev.gisel.legalizer.internal.user.LegalizerHost;
import dev.gisel.legalizer.internal.user.WrittenRules;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** R600's legalizer is the rule files beside this class. */
public final class R600Legality extends LegalizerHost implements TargetRules, R600Part {
    private @Nullable BuiltInRules files;

    private synchronized BuiltInRules files(Target target) {
        if (files == null) {
            files = new BuiltInRules(
                    R600Legality.class,
                    target,
                    "refusals.rules",
                    "zero-counts.rules",
                    "values.rules",
                    "integers.rules",
                    "divisions.rules",
                    "floats.rules",
                    "memory.rules");
        }
        return files;
    }

    @Override
    public RuleSource rulesFor(Subtarget subtarget) {
        R600Gpu.requireEvergreen(subtarget);
        return new WrittenRules(files(subtarget.target()), subtarget);
    }

    @Override
    public List<RuleTree> builtInRules(Stage stage, Target target) {
        return files(target).all(stage);
    }
}
