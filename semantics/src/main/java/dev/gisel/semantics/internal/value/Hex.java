package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;

/** Prints values as {@code gisel run} does. */
public final class Hex {
    private Hex() {}

    public static String of(Bits bits) {
        return "0x" + bits.unsigned().toString(16);
    }

    /** Prints a concrete value, and names the bits that cannot be relied on. */
    public static String of(Value value) {
        Bits poison = value.poisonBits();
        Bits undefined = value.unreliableBits().and(poison.not());
        if (poison.isAllOnes() || undefined.isAllOnes()) {
            return poison.isAllOnes() ? "poison" : "undefined";
        }
        return of(value.bits().and(value.unreliableBits().not()))
                + (undefined.isZero() ? "" : " (undefined bits " + of(undefined) + ")")
                + (poison.isZero() ? "" : " (poison bits " + of(poison) + ")");
    }
}
