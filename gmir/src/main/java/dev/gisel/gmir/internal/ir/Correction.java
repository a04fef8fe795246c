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
    NEGATIVE_POWER(Harm.WRONG_VALUE, "a power of a negative base has its value and sign"),
    HALF_FMA(Harm.WRONG_VALUE, "a fused multiply-add of halves rounds once"),
    FAST_MATH_STEPS(Harm.WRONG_VALUE, "steps that may meet an infinity or a NaN lose the flag against it"),
    WIDENED_FLAGS(Harm.WRONG_VALUE, "a widened operation loses the flags that stray high bits would break"),
    WHOLE_TURN(Harm.WRONG_VALUE, "a rotate or funnel shift by a whole turn is no poison"),
    DOUBLE_FLOOR(Harm.WRONG_VALUE, "the floor of a double is found by truncating"),
    ROUNDED_ZERO_SIGN(Harm.WRONG_VALUE, "a double that is rounded to zero keeps its sign"),
    MINIMUM_NAN(Harm.WRONG_VALUE, "a minimum or maximum tests both operands for NaN"),
    HALF_SIGNALING_NAN(Harm.WRONG_VALUE, "an IEEE minimum or maximum of a signaling half is NaN"),
    DENORMAL_LOG(Harm.WRONG_VALUE, "an approximate logarithm scales a denormal up first"),
    ZERO_EXTENDING_LOAD(Harm.WRONG_VALUE, "a zero-extending load of part of a byte clears the upper bits"),
    ELEMENT_ALIGNMENT(Harm.WRONG_VALUE, "an element on the stack claims only the alignment that it has"),
    WHOLE_ATOMICS(Harm.WRONG_VALUE, "an atomic access is never split"),
    ABSENT_TFE(Harm.WRONG_VALUE, "a load with a status is refused on a GPU without TFE"),
    BUFFER_WIDTH(Harm.WRONG_VALUE, "a buffer access moves its own size or is refused"),
    MORE_ARITHMETIC(Harm.FAILURE, "arithmetic for which LLVM has no rule is lowered"),
    ODD_ELEMENT_INDEX(Harm.FAILURE, "elements of an odd size are widened so that they can be indexed"),
    ODD_EXTENSION(Harm.FAILURE, "an extension to an odd size is done in whole registers"),
    ODD_SIZE_LOAD(Harm.FAILURE, "an extending load of over a dword is split"),
    D16_LOADS(Harm.FAILURE, "a d16 load may have a status or three elements"),
    SMALL_SCALAR_LOAD(Harm.FAILURE, "the vector unit does a scalar buffer load of under a dword"),
    LIVE_IN_TYPE(Harm.FAILURE, "a live-in that is copied again has a type"),
    VALID_CASTS(Harm.FAILURE, "casts have types that the verifier accepts"),
    WIDE_UNDEFINED(Harm.HARMLESS, "the low bits of a wide undefined value are undefined"),
    LEGALIZE_ONCE(Harm.HARMLESS, "a function that is marked as legalized is not tidied again"),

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
