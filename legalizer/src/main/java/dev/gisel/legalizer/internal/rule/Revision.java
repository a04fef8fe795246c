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

    /** No extract or insert of bits is legal. */
    NO_SUBREGISTER_RANGES(Release.LLVM_23),
    /** Setting the rounding mode is left to selection. */
    ROUNDING_MODE(Release.LLVM_23);

    private final Release first;

    Revision(Release first) {
        this.first = first;
    }

    public boolean isIn(Release release) {
        return release.isAtLeast(first);
    }
}
