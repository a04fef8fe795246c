package dev.gisel.gmir.internal.ir;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The one table of places where gisel differs from LLVM on purpose. Users store the names, so a name never changes. Each
 * has a test, {@code examples/corrections/NAME.mir}, that shows both results.
 */
public enum Correction {
    // The legalizer.
    GLOBAL_OFFSET(Harm.WRONG_VALUE, "the address of a global keeps its offset"),

// Register banks.

// Selection and wave modes.

;

    /** What LLVM's way costs. */
    public enum Harm {
        WRONG_VALUE,
        FAILURE,
        HARMLESS
    }

    private final Harm harm;
    private final String summary;

    Correction(Harm harm, String summary) {
        this.harm = harm;
        this.summary = summary;
    }

    public Harm harm() {
        return harm;
    }

    /** Says what gisel does. */
    public String summary() {
        return summary;
    }

    /** Returns the name that users write. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * Returns the corrections of these names, or all for no name.
     *
     * @throws InputError for an unknown name
     */
    public static Set<Correction> named(List<String> labels) {
        Set<Correction> found = labels.isEmpty() ? EnumSet.allOf(Correction.class) : EnumSet.noneOf(Correction.class);
        for (String label : labels) {
            found.add(named(label));
        }
        return found;
    }

    private static Correction named(String label) {
        List<String> labels = Arrays.stream(values()).map(Correction::label).toList();
        if (!labels.contains(label)) {
            String hint = Spelling.hint("", label, labels);
            throw new InputError(
                    SourceLine.NONE,
                    "unknown correction '" + label + "'",
                    hint.isEmpty() ? "docs/differences.md lists the corrections" : hint);
        }
        return values()[labels.indexOf(label)];
    }
}
