package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.pass.PassOptions;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What users added to a run, as the passes see it. Safe for many threads. */
public interface AddedRules extends PassOptions.Extension {
    static @Nullable AddedRules of(PassOptions options) {
        return options.extension() instanceof AddedRules added ? added : null;
    }

    /** Returns their rules of a stage, in order. */
    List<RuleTree> in(Stage stage);

    boolean disables(String builtInRule, Stage stage);

    void noteFired(RuleTree rule);
}
