package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.rewrite.internal.match.Query;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules of one processor. Safe for many threads. */
public interface RuleSource {
    RuleSource NONE = (opcode, intrinsic) -> new Rule[0];

    /** Returns the rules in order, in an array that must not be changed. The intrinsic's name may be empty. */
    Rule[] rulesFor(Generic opcode, String intrinsic);

    /** Returns the names by which users can switch rules off. */
    default Set<String> names() {
        return Set.of();
    }

    /** Returns the first rule whose condition holds. */
    default @Nullable Rule decide(Query query) {
        for (Rule rule : rulesFor(query.opcode(), query.intrinsic())) {
            if (rule.condition().holds(query)) {
                return rule;
            }
        }
        return null;
    }
}
