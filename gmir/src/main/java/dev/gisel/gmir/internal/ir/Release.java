package dev.gisel.gmir.internal.ir;

import static dev.gisel.gmir.internal.ir.Release.Trait.*;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A release of LLVM, oldest first. Its facts are the tables in the folders of its number. */
@SuppressWarnings("ImmutableEnumChecker") // The collections are unmodifiable.
public enum Release {
    LLVM_22(22, Set.of(), Map.of(), List.of("noSignedZerosFPMath:")),
    LLVM_23(
            23,
            Set.of(TYPE_KINDS, SHORT_FLOATS, ASSEMBLY_FLAGS_IN_WORDS, BANKS_BY_UNIFORMITY),
            Map.of("G_CTLZ_ZERO_UNDEF", "G_CTLZ_ZERO_POISON", "G_CTTZ_ZERO_UNDEF", "G_CTTZ_ZERO_POISON"),
            List.of("framePointerPolicy:", "minNumAGPRs:"));

    /** How a release writes MIR, and what it runs by default. */
    public enum Trait {
        /** Types are {@code i32}, {@code f32} and {@code bf16}, beside {@code s32}. */
        TYPE_KINDS,
        /** A float is the decimal that rounds to it, {@code f0x} and its own bits, {@code +inf} or {@code +qnan}. */
        SHORT_FLOATS,
        ASSEMBLY_FLAGS_IN_WORDS,
        BANKS_BY_UNIFORMITY
    }

    /** The release of a file that gives no sign of another. */
    public static final Release DEFAULT = LLVM_22;

    public static final List<Release> ALL = List.of(values());

    private final int number;
    private final Set<Trait> traits;
    private final boolean kinds;
    private final Map<String, String> renamedOpcodes;
    private final List<String> ownFields;

    Release(int number, Set<Trait> traits, Map<String, String> renamedOpcodes, List<String> ownFields) {
        this.number = number;
        this.traits = traits;
        this.kinds = traits.contains(TYPE_KINDS);
        this.renamedOpcodes = renamedOpcodes;
        this.ownFields = ownFields;
    }

    public static @Nullable Release numbered(String number) {
        return Arrays.stream(values())
                .filter(release -> number.equals(Integer.toString(release.number)))
                .findFirst()
                .orElse(null);
    }

    public int number() {
        return number;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** The same as {@code has(TYPE_KINDS)}, for the paths that every instruction takes. */
    public boolean hasKinds() {
        return kinds;
    }

    public boolean isAtLeast(Release other) {
        return number >= other.number;
    }

    /** Returns this release's name for an opcode, which gisel calls as the oldest release does. */
    public String spelling(String opcode) {
        return renamedOpcodes.isEmpty() ? opcode : renamedOpcodes.getOrDefault(opcode, opcode);
    }

    /** Whether the text holds a name that this release gave to an older opcode. */
    public boolean namesRenamedOpcode(String text) {
        for (String name : renamedOpcodes.values()) {
            if (text.contains(name)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the keys, each with its colon, that no other release writes in a function's heading. */
    public List<String> ownFields() {
        return ownFields;
    }

    @Override
    public String toString() {
        return "LLVM " + number;
    }
}
