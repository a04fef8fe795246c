package dev.gisel.semantics.internal.judge;

import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.semantics.internal.validate.Reference;
import dev.gisel.semantics.internal.wave.Inputs;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** LLVM names no rules. But where gisel can imitate a wrong value, the correction that mends it names the cause. */
final class KnownCauses {
    private final Settings settings;
    private final String mir;
    private final Reference reference;
    private final Inputs inputs;

    /** Takes the passes after which these inputs show a difference. */
    KnownCauses(Settings settings, List<String> passes, String mir, Reference reference, Inputs inputs) {
        this.settings = settings.copy();
        this.settings.passes = passes;
        this.mir = mir;
        this.reference = reference;
        this.inputs = inputs;
    }

    /** Returns the cause in words, or empty if gisel is right with and without its corrections. */
    String find() {
        Set<Correction> applied = EnumSet.noneOf(Correction.class);
        settings.corrected = applied::add;
        if (isWrongWithout(Set.of())) {
            return "gisel has it too";
        }
        List<Correction> suspects = List.copyOf(applied);
        return suspects.stream()
                .filter(correction -> isWrongWithout(Set.of(correction)))
                .findFirst()
                .map(correction -> "correction " + correction.label())
                .orElseGet(
                        () -> suspects.size() > 1 && isWrongWithout(Set.copyOf(suspects)) ? "several corrections" : "");
    }

    private boolean isWrongWithout(Set<Correction> corrections) {
        settings.asLlvm = corrections;
        Compilation compilation = Compilation.of(mir, settings);
        List<Compilation.Form> forms = compilation.forms();
        return compilation.failure() == null
                && reference.differsOn(inputs, compilation.read(forms.get(forms.size() - 1)));
    }
}
