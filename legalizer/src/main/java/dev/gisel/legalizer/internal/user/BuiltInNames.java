package dev.gisel.legalizer.internal.user;

import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.legalizer.internal.TargetRules;
import java.util.Set;
import java.util.TreeSet;

/** Tells whether some processor has a built-in rule of a name. */
final class BuiltInNames {
    private BuiltInNames() {}

    static void require(String name, Target target, Place place) {
        TargetRules part = target.part(TargetRules.class);
        Set<String> names = new TreeSet<>();
        for (String processor : target.names(Target.Vocabulary.PROCESSORS)) {
            for (String triple : part.tellingTriples()) {
                names.addAll(
                        part.rulesFor(target.subtarget(triple, processor, "")).names());
            }
            if (names.contains(name)) {
                return;
            }
        }
        String hint = Spelling.hint("", name, names);
        throw place.error(
                "no built-in rule is called '" + name + "'", hint.isEmpty() ? "'gisel rules' lists them" : hint);
    }
}
