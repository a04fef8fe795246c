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
    PLACED_VARIABLE(Harm.WRONG_VALUE, "any function may use a variable in LDS that has its address"),
    CALLEE_APERTURE(Harm.WRONG_VALUE, "a callee finds the apertures and the queue among its implicit arguments"),
    NEGATIVE_POWER(Harm.WRONG_VALUE, "a power of a negative base has its value and sign"),
    HALF_FMA(Harm.WRONG_VALUE, "a fused multiply-add of halves rounds once"),
    HALF_ROOT(Harm.WRONG_VALUE, "the root of a half is rounded from an exact float"),
    FLUSHED_ROOT(Harm.WRONG_VALUE, "a root scales up all floats whose remainder the mode might flush"),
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
    BFLOAT(Harm.WRONG_VALUE, "bf16 is computed as what it is, and not as a half"),
    WIDE_SATURATION(Harm.WRONG_VALUE, "a half that saturates to 64 bits keeps its sign and reaches the limits"),
    MORE_ARITHMETIC(Harm.FAILURE, "arithmetic for which LLVM has no rule is lowered"),
    ODD_ELEMENT_INDEX(Harm.FAILURE, "elements of an odd size are widened so that they can be indexed"),
    ODD_EXTENSION(Harm.FAILURE, "an extension to an odd size is done in whole registers"),
    ODD_WIDTHS(Harm.FAILURE, "values of odd widths are padded, split or shifted where LLVM has no way"),
    ODD_SIZE_LOAD(Harm.FAILURE, "an extending load of over a dword is split"),
    D16_LOADS(Harm.FAILURE, "a d16 load may have a status or three elements"),
    SMALL_SCALAR_LOAD(Harm.FAILURE, "the vector unit does a scalar buffer load of under a dword"),
    LIVE_IN_TYPE(Harm.FAILURE, "a live-in that is copied again has a type"),
    VALID_CASTS(Harm.FAILURE, "casts have types that the verifier accepts"),
    WIDE_UNDEFINED(Harm.HARMLESS, "the low bits of a wide undefined value are undefined"),
    LEGALIZE_ONCE(Harm.HARMLESS, "a function that is marked as legalized is not tidied again"),

    // The combiners.
    CROSSED_BOUNDS(Harm.WRONG_VALUE, "bounds that cross are not taken for a range"),
    BOUNDED_NAN(Harm.WRONG_VALUE, "a median or a clamp is made only where it gives the same for a NaN"),
    FLUSHED_FACTOR(Harm.WRONG_VALUE, "a denormal factor that the mode takes for zero is no power of two"),
    BYTE_ABOVE_HALF(Harm.WRONG_VALUE, "the bytes above a zero-extended half stay zeros"),
    UNASKED_FUSION(Harm.WRONG_VALUE, "a product of halves is fused, or a sum regrouped, only with the flags for it"),
    HALF_LOAD_ORDER(Harm.WRONG_VALUE, "a load into half a register neither passes a store nor repeats an ordered load"),
    STALE_FLAGS(Harm.WRONG_VALUE, "a combined operation loses the flags that no longer hold"),
    POINTER_ROUND_TRIP(Harm.WRONG_VALUE, "casts to a pointer and back keep the loss of the bits that do not fit"),
    SATURATED_LOGIC(Harm.WRONG_VALUE, "a saturating shift is not moved inside logic"),
    UNCHOSEN_DIVISION(Harm.WRONG_VALUE, "a division that a select does not choose is done only if it is harmless"),
    FROZEN_EXTENSION(Harm.WRONG_VALUE, "the new bits of an any-extension stay frozen"),
    OVERLAPPING_LOADS(Harm.WRONG_VALUE, "loads that overlap are not joined as if they were neighbours"),
    UNFUSED_CONSTANTS(Harm.WRONG_VALUE, "an unfused multiply-add of constants rounds twice"),
    ELEMENT_ORDER(Harm.WRONG_VALUE, "truncated elements keep the order in which they are listed"),
    DENORMAL_OPERAND(Harm.WRONG_VALUE, "a float operation stays where a simpler one would differ on denormals"),
    CANONICAL_HALF(Harm.WRONG_VALUE, "conversions that stand for a canonicalization still quiet a NaN"),
    CHOSEN_FLOAT(Harm.WRONG_VALUE, "a select of floats keeps the chosen one's bits"),
    SPREAD_POISON(Harm.WRONG_VALUE, "a poison part does not spread to the zeros that it is merged with"),
    DROPPED_STORE(Harm.WRONG_VALUE, "a volatile or atomic store of an undefined value stays"),

    // Register banks.
    DIVERGENT_JOIN(Harm.WRONG_VALUE, "values that meet after a divergent branch stay apart for each lane"),
    UNDEFINED_AT_JOIN(Harm.WRONG_VALUE, "a scalar value outlasts a divergent branch on whose side it is undefined"),
    LOOP_EXIT_VALUE(Harm.WRONG_VALUE, "a lane that leaves a loop keeps the value of its own last round"),
    VECTOR_BIT_FIELD(Harm.WRONG_VALUE, "a bit field on the vector unit may be empty, or 32 or 64 bits wide"),
    SCALAR_BIT_FIELD_WIDTH(Harm.WRONG_VALUE, "the width of a scalar ubfe or sbfe counts modulo the size"),
    WIDE_SIGN_EXTENSION(Harm.WRONG_VALUE, "a sign extension from over 32 bits reads the high dword"),
    INDEX_PLUS_CONSTANT(Harm.WRONG_VALUE, "a constant in the index of a vector's element counts once"),
    WIDENED_SCALAR_FLAGS(Harm.WRONG_VALUE, "a narrow scalar operation loses nuw, nsw and disjoint when it is widened"),
    PACKED_SHIFT_AMOUNT(Harm.WRONG_VALUE, "each half of a scalar pair is shifted by its own amount"),
    LANE_MASK_IN_VGPR(Harm.WRONG_VALUE, "each lane gets its own bit of a lane mask"),
    TRUNCATED_CONDITION(Harm.WRONG_VALUE, "only the low bit of a scalar condition counts"),
    BUFFER_STORE_WATERFALL(
            Harm.WRONG_VALUE, "a buffer access whose resource or offset differs between lanes gets a loop"),
    DIVERGENT_SOURCES(Harm.WRONG_VALUE, "set.inactive, loads with TFE and assembly that writes a VGPR are divergent"),
    BUFFER_LOAD_POLICY(Harm.WRONG_VALUE, "a scalar buffer load keeps its cache policy on the vector unit"),
    EXIT_MASK_PHI(Harm.WRONG_VALUE, "the mask of the lanes that left a loop stays scalar"),
    MORE_MAPPINGS(Harm.FAILURE, "instructions that LLVM leaves without banks get them"),

    // Selection and wave modes.
    SCALAR_BOOLEAN(Harm.WRONG_VALUE, "a scalar boolean is never taken for a lane mask"),
    BALLOT_INACTIVE_LANES(Harm.WRONG_VALUE, "a ballot has no bit for an inactive lane"),
    SCALAR_ELEMENT_INDEX(Harm.WRONG_VALUE, "the index of a 64-bit scalar element is doubled for m0"),
    UNMERGED_HIGH_HALF(Harm.WRONG_VALUE, "the high half of a dword is shifted down"),
    SIGNED_ZERO(Harm.WRONG_VALUE, "folding a float operation keeps the sign of zero"),
    PACKED_NEGATION(Harm.WRONG_VALUE, "negating a pair of floats only flips their signs"),
    NEGATED_INTEGERS(Harm.WRONG_VALUE, "a negation of floats is not folded into an operation on integers"),
    CANONICAL_DENORMAL(Harm.WRONG_VALUE, "canonicalizing flushes where only inputs or only outputs are flushed"),
    TRUTH_TABLE(Harm.WRONG_VALUE, "the table of V_BITOP3 is right where a value is read twice"),
    ATOMIC_SHORT_LOAD(Harm.WRONG_VALUE, "an atomic signed load of 16 bits reads both bytes"),
    STACK_ADDRESS_MINUS_ONE(Harm.WRONG_VALUE, "the stack address -1 is not repeated as the offset"),
    UNSIGNED_INDEX(Harm.WRONG_VALUE, "an unsigned index does not go where gfx1250 reads a signed one"),
    STACK_RESTORE(Harm.WRONG_VALUE, "a restored stack pointer is scaled up to the wave"),
    WAVE_SHUFFLE(Harm.WRONG_VALUE, "a shuffle of 64 lanes picks the half of the wave by the lane's number"),
    FLOAT_TO_BOOLEAN(Harm.WRONG_VALUE, "a float between 1 and 2 converts to true"),
    ORDERED_NOT_EQUAL(Harm.WRONG_VALUE, "amdgcn.fcmp with the predicate one is false for a NaN"),
    SHARE_STORE_POINTER(Harm.WRONG_VALUE, "a load into the data share names the place that it writes"),
    LIVE_MASK(Harm.WRONG_VALUE, "the live mask is saved right after exec is set"),
    KILL_ON_ORDERED(Harm.WRONG_VALUE, "a kill on ordered or unordered ends the lanes that fail it"),
    MORE_SELECTIONS(Harm.FAILURE, "instructions that LLVM cannot select are selected"),
    ENCODABLE_ONLY(Harm.FAILURE, "only what the GPU can encode is selected"),
    SCALAR_HALF_ADDITION(Harm.HARMLESS, "a scalar sum of 16 bits is one instruction"),
    UNDECLARED_SYMBOL(Harm.HARMLESS, "a symbol that the module does not declare is an external one"),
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
