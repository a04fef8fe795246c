package dev.gisel.combiner.internal;

import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.match.Host;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A target's combines: its rule files, and the Java that they call. */
public abstract class CombinerHost implements Host {
    private static final Set<Stage> STAGES =
            Set.of(Stage.PRE_COMBINER, Stage.POST_COMBINER, Stage.BANK_COMBINER, Stage.GISEL_COMBINE);

    private final Map<Boolean, BuiltInRules> rules = new ConcurrentHashMap<>();

    /** Returns the resources, beside this class, of the combines that LLVM has. Earlier rules win. */
    protected abstract List<String> files();

    /** Returns the same for {@code gisel-combine}. */
    protected abstract List<String> extraFiles();

    public final BuiltInRules rules(Stage stage, Target target) {
        return rules.computeIfAbsent(
                stage == Stage.GISEL_COMBINE,
                isExtra -> new BuiltInRules(
                        CombinerHost.class, target, (isExtra ? extraFiles() : files()).toArray(new String[0])));
    }

    @Override
    public final Set<Stage> stages() {
        return STAGES;
    }

    @Override
    public final List<RuleTree> builtInRules(Stage stage, Target target) {
        return rules(stage, target).all(stage);
    }

    @Override
    public final Set<String> builtInNames(Target target, String wanted) {
        return stages().stream()
                .flatMap(stage -> builtInRules(stage, target).stream())
                .map(RuleTree::name)
                .collect(Collectors.toSet());
    }
}
