package dev.gisel.checks.internal.run;

import dev.gisel.api.internal.Settings;
import dev.gisel.gmir.internal.ir.Correction;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The corrections that one run of a test has switched off, and those that applied in it. */
final class Corrections {
    private final Set<Correction> off;
    private final Set<Correction> applied = ConcurrentHashMap.newKeySet();

    Corrections(Set<Correction> off) {
        this.off = Set.copyOf(off);
    }

    void attachTo(Settings settings) {
        if (!off.isEmpty()) {
            settings.switchOff(off.stream().map(Correction::label).toList());
        }
        settings.corrected = applied::add;
    }

    /**
     * Returns corrections without which a failed test passes, none of them needless; or none.
     *
     * @param without runs the test again with some switched off
     */
    static Set<Correction> behind(Execution failed, Function<Set<Correction>, Execution> without) {
        Set<Correction> suspects = EnumSet.noneOf(Correction.class);
        // LLVM's way at one place may lead to another correction.
        for (Execution last = failed; !last.failures.isEmpty(); last = without.apply(suspects)) {
            if (!suspects.addAll(last.corrections.applied)) {
                return Set.of();
            }
        }
        for (Correction suspect : EnumSet.copyOf(suspects)) {
            suspects.remove(suspect);
            if (suspects.isEmpty() || !without.apply(suspects).failures.isEmpty()) {
                suspects.add(suspect);
            }
        }
        return suspects;
    }
}
