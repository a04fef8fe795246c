package dev.gisel.waves.internal.amdgpu;

import java.util.List;

/** Which lanes run. A set of modes is an int of their {@link #bit()}s. */
enum Mode {
    /** The live lanes that control flow has reached. */
    EXACT("exact mode"),
    /** Those, and the helper lanes of their quads. */
    WQM("whole quad mode"),
    /** Every quad with an active lane, whatever the control flow. */
    STRICT_WQM("strict whole quad mode"),
    /** All lanes. */
    STRICT_WWM("strict whole wave mode");

    static final int STRICT = STRICT_WQM.bit() | STRICT_WWM.bit();
    static final int PLAIN = EXACT.bit() | WQM.bit();
    static final int ANY = STRICT | PLAIN;

    /** What can be demanded of an instruction, the one that wins first. */
    static final List<Mode> WIDEST_FIRST = List.of(STRICT_WWM, STRICT_WQM, WQM);

    private final String words;

    Mode(String words) {
        this.words = words;
    }

    /** Returns the mode of a set in which the fewest lanes run. */
    static Mode narrowestOf(int modes) {
        return values()[Integer.numberOfTrailingZeros(modes)];
    }

    int bit() {
        return 1 << ordinal();
    }

    boolean in(int modes) {
        return (modes & bit()) != 0;
    }

    boolean isStrict() {
        return in(STRICT);
    }

    String words() {
        return words;
    }
}
