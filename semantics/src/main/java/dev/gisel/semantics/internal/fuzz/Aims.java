package dev.gisel.semantics.internal.fuzz;

import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.rewrite.internal.text.BuiltInRules;
import dev.gisel.rewrite.internal.tree.RuleTree;
import dev.gisel.rewrite.internal.tree.Stage;
import dev.gisel.semantics.internal.fuzz.draw.Aim;
import dev.gisel.semantics.internal.fuzz.draw.FuzzTarget;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** The aim at each rule, made once for all processors. */
final class Aims {
    private final IdentityHashMap<RuleTree, Aim> made = new IdentityHashMap<>();
    private final List<RuleTree> idioms;

    Aims(Target target) {
        idioms = Stream.concat(Stream.<Class<?>>of(Aims.class), target.part(FuzzTarget.class).idioms().stream())
                .flatMap(owner -> new BuiltInRules(owner, target, "idioms.rules").all(Stage.LEGALIZER).stream())
                .toList();
    }

    Aim at(RuleTree rule) {
        return made.computeIfAbsent(rule, Aim::at);
    }

    /** Returns further patterns that lead to a built-in rule, each under that rule's name. */
    List<RuleTree> idioms() {
        return idioms;
    }
}
