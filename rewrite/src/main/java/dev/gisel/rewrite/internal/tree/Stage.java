package dev.gisel.rewrite.internal.tree;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Where in the pipeline a rule works. */
public enum Stage {
    PRE_COMBINER,
    LEGALIZER,
    GISEL_COMBINE,
    POST_COMBINER,
    BANKS,
    BANK_COMBINER,
    SELECTOR;

    public static final Set<Stage> WITH_BANKS = Set.of(BANK_COMBINER, SELECTOR);

    /** Whether the registers that a rule sees have banks. Patterns then look through copies. */
    public boolean hasBanks() {
        return this == BANK_COMBINER || this == SELECTOR;
    }

    /** Returns the words that may follow {@code do}. */
    public List<String> actions() {
        return switch (this) {
            case LEGALIZER ->
                List.of(
                        "legal",
                        "unsupported",
                        "widen",
                        "narrow",
                        "fewer-elements",
                        "scalarize",
                        "more-elements",
                        "bitcast",
                        "lower",
                        "custom");
            case BANKS -> List.of(DoClause.BANK);
            default -> List.of(DoClause.CALL);
        };
    }

    /** Returns the name in rule files. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
