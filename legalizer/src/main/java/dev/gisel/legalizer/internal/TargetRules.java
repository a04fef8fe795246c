package dev.gisel.legalizer.internal;

import dev.gisel.gmir.internal.ir.Subtarget;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** A target's share of the legalizer. */
public interface TargetRules extends Target.Part {
    /** Makes the built-in rules of a processor. */
    RuleTable rulesFor(Subtarget subtarget);
}
