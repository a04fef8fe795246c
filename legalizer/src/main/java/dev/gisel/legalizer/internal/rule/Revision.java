package dev.gisel.legalizer.internal.rule;

import dev.gisel.gmir.internal.ir.Release;

/** The one table of what a release of LLVM legalizes otherwise than those before it, kinds aside. */
public enum Revision {
    /** The conversions around a widened float operation have its flags. */
    WIDENED_FLOATS_KEEP_FLAGS(Release.LLVM_23),
    /** A signed difference overflows if its sign is not that of the comparison. */
    DIFFERENCE_BY_SIGN(Release.LLVM_23),
    /** A column of a long multiplication starts with the high halves. */
    HIGH_PRODUCTS_FIRST(Release.LLVM_23),
    /** An approximate quotient of 1 or -1 and a double is the refined reciprocal. */
    DOUBLE_RECIPROCAL(Release.LLVM_23),

    /** A widened count of leading zeros does not wrap, and clears no bits that it shifts out. */
    WIDENED_COUNTS(Release.LLVM_23),
    /** Extracts and inserts of whole dwords become unmerges and merges. */
    RANGES_BY_DWORDS(Release.LLVM_23),
    /** A conversion between a half and a dword goes through a float. */
    HALF_CONVERSIONS_BY_FLOAT(Release.LLVM_23),
    /** The conversions that saturate are legal where the hardware has them. */
    SATURATING_CONVERSIONS(Release.LLVM_23),
    /** Differences and signs of vectors are taken in pairs where sums are. */
    MORE_PACKED_FLOATS(Release.LLVM_23),
    /** A minimum or maximum tests for NaN unless neither operand can be one. */
    BOTH_NAN_TESTS(Release.LLVM_23),
    /** The root of a double takes fewer steps under fast-math flags. */
    FAST_DOUBLE_ROOTS(Release.LLVM_23),
    /** An exact logarithm of a half to base e or 10 is that of a float. */
    HALF_LOGARITHMS_BY_FLOAT(Release.LLVM_23),
    /** Doubles have powers and logarithms. */
    DOUBLE_FUNCTIONS(Release.LLVM_23),
    /** {@code G_FMODF} is lowered. */
    WHOLE_AND_FRACTION(Release.LLVM_23),
    /** An absolute address for a register of a given class is merged as an integer. */
    ADDRESS_AS_INTEGER(Release.LLVM_23),
    /** Comparing a boolean with false across the lanes is a ballot. */
    BOOLEAN_BALLOT(Release.LLVM_23),
    /** Monitored loads have opcodes of their own. */
    MONITORED_LOADS(Release.LLVM_23),
    /** The lane permutations of gfx1250 take any type. */
    WIDE_PERMUTATIONS(Release.LLVM_23),
    /** The rounding mode is left to selection. */
    ROUNDING_MODE(Release.LLVM_23);

    private final Release first;

    Revision(Release first) {
        this.first = first;
    }

    public boolean isIn(Release release) {
        return release.isAtLeast(first);
    }
}
