package dev.gisel.gmir.internal.ir;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The predicate of {@code G_ICMP} or {@code G_FCMP}. */
public enum Comparison {
    // A float predicate's code has a bit each for equal, greater, less and unordered.
    F_FALSE(0),
    F_OEQ(1),
    F_OGT(2),
    F_OGE(3),
    F_OLT(4),
    F_OLE(5),
    F_ONE(6),
    F_ORD(7),
    F_UNO(8),
    F_UEQ(9),
    F_UGT(10),
    F_UGE(11),
    F_ULT(12),
    F_ULE(13),
    F_UNE(14),
    F_TRUE(15),
    EQ(32),
    NE(33),
    UGT(34),
    UGE(35),
    ULT(36),
    ULE(37),
    SGT(38),
    SGE(39),
    SLT(40),
    SLE(41);

    private final int code;
    private final String text;

    Comparison(int code) {
        this.code = code;
        String lower = name().toLowerCase(Locale.ROOT);
        this.text = code < 32 ? "floatpred(" + lower.substring(2) + ")" : "intpred(" + lower + ")";
    }

    /** Returns the predicate that LLVM IR numbers so, if there is one. */
    public static @Nullable Comparison ofCode(long code) {
        for (Comparison comparison : values()) {
            if (comparison.code == code) {
                return comparison;
            }
        }
        return null;
    }

    public int code() {
        return code;
    }

    public boolean isFloat() {
        return code < EQ.code;
    }

    public boolean isEquality() {
        return this == EQ || this == NE;
    }

    public boolean isSigned() {
        return code >= SGT.code;
    }

    public Comparison unsigned() {
        return isSigned() ? known(code - 4) : this;
    }

    /** Returns the predicate that holds exactly when this does not. */
    public Comparison inverse() {
        return known(isFloat() ? code ^ 15 : isEquality() ? code ^ 1 : ((code - UGT.code) ^ 3) + UGT.code);
    }

    /** Returns the predicate that gives the same answer on swapped operands. */
    public Comparison swapped() {
        if (isFloat()) {
            return known((code & 9) | (code & 2) << 1 | (code & 4) >> 1);
        }
        return isEquality() ? this : known(((code - UGT.code) ^ 2) + UGT.code);
    }

    private static Comparison known(int code) {
        return Objects.requireNonNull(ofCode(code));
    }

    /** Evaluates an integer predicate. */
    public boolean holds(Bits left, Bits right) {
        int order = isSigned()
                ? left.signed().compareTo(right.signed())
                : left.unsigned().compareTo(right.unsigned());
        return switch (unsigned()) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case UGT -> order > 0;
            case UGE -> order >= 0;
            case ULT -> order < 0;
            case ULE -> order <= 0;
            default -> throw new IllegalStateException(this + " compares no integers");
        };
    }

    @Override
    public String toString() {
        return text;
    }
}
