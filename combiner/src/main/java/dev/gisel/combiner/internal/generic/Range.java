package dev.gisel.combiner.internal.generic;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** So many consecutive integers of one width from a start on, which may wrap round. */
record Range(Bits start, BigInteger length) {
    /** A value is in a range if its sum with the addend passes the comparison with the bound. */
    record Test(Bits addend, Comparison comparison, Bits bound) {}

    /** Returns the values that pass a comparison with a bound. */
    static Range passing(Comparison comparison, Bits bound) {
        Bits least = comparison.isSigned() ? Bits.signedMin(bound.width()) : Bits.zero(bound.width());
        BigInteger below = bound.sub(least).unsigned();
        return switch (comparison.unsigned()) {
            case EQ -> new Range(bound, BigInteger.ONE);
            case ULT -> new Range(least, below);
            case ULE -> new Range(least, below.add(BigInteger.ONE));
            default -> passing(comparison.inverse(), bound).complement();
        };
    }

    private BigInteger all() {
        return BigInteger.ONE.shiftLeft(start.width());
    }

    private Bits end() {
        return start.add(Bits.of(start.width(), length));
    }

    Range complement() {
        return new Range(end(), all().subtract(length));
    }

    Range minus(Bits addend) {
        return new Range(start.sub(addend), length);
    }

    /** Returns null if there is a gap on both sides. */
    @Nullable
    Range union(Range other) {
        if (length.signum() == 0 || other.length.signum() == 0) {
            return length.signum() == 0 ? other : this;
        }
        Range extended = extendedBy(other);
        return extended == null ? other.extendedBy(this) : extended;
    }

    private @Nullable Range extendedBy(Range other) {
        BigInteger distance = other.start.sub(start).unsigned();
        return distance.compareTo(length) > 0
                ? null
                : new Range(start, length.max(distance.add(other.length)).min(all()));
    }

    /** For two ranges with a gap: returns the one bit that turns each value of this into one of the other, or null. */
    @Nullable
    Bits bitApartFrom(Range other) {
        Bits one = Bits.of(start.width(), 1);
        Bits bit = start.xor(other.start);
        boolean fits = !wraps()
                && !other.wraps()
                && length.equals(other.length)
                && bit.countOnes() == 1
                && end().sub(one).xor(other.end().sub(one)).equals(bit);
        return fits ? bit : null;
    }

    private boolean wraps() {
        return start.unsigned().add(length).compareTo(all()) > 0;
    }

    Test asTest() {
        Bits zero = Bits.zero(start.width());
        Bits least = Bits.signedMin(start.width());
        if (length.signum() == 0 || length.equals(all())) {
            return new Test(zero, length.signum() == 0 ? Comparison.ULT : Comparison.UGE, zero);
        } else if (length.equals(BigInteger.ONE)) {
            return new Test(zero, Comparison.EQ, start);
        } else if (complement().length.equals(BigInteger.ONE)) {
            return new Test(zero, Comparison.NE, end());
        } else if (start.isZero() || start.equals(least)) {
            return new Test(zero, start.isZero() ? Comparison.ULT : Comparison.SLT, end());
        } else if (end().isZero() || end().equals(least)) {
            return new Test(zero, end().isZero() ? Comparison.UGE : Comparison.SGE, start);
        }
        return new Test(start.negate(), Comparison.ULT, Bits.of(start.width(), length));
    }
}
