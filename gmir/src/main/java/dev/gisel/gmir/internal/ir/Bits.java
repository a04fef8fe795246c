package dev.gisel.gmir.internal.ir;

import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An integer of a fixed width, without a sign of its own. Arithmetic wraps. Up to 64 bits, it is a machine word. */
public final class Bits {
    private final int width;
    /** The low 64 bits of the zero-extended value. */
    private final long word;
    /** All of the value, where the width is over 64. */
    private final @Nullable BigInteger wide;

    private Bits(int width, long word, @Nullable BigInteger wide) {
        this.width = width;
        this.word = word;
        this.wide = wide;
    }

    /** Sign-extends or truncates the value to the width. */
    public static Bits of(int width, long value) {
        return width <= Long.SIZE ? new Bits(width, value & ones(width), null) : of(width, BigInteger.valueOf(value));
    }

    public static Bits of(int width, BigInteger value) {
        if (width <= Long.SIZE) {
            return of(width, value.longValue());
        }
        boolean fits = value.signum() >= 0 && value.bitLength() <= width;
        return new Bits(width, value.longValue(), fits ? value : value.and(mask(width)));
    }

    private static long ones(int count) {
        return count >= Long.SIZE ? -1 : (1L << count) - 1;
    }

    private static BigInteger mask(int count) {
        return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
    }

    public static Bits zero(int width) {
        return of(width, 0);
    }

    public static Bits allOnes(int width) {
        return of(width, -1);
    }

    public static Bits lowOnes(int width, int count) {
        return width <= Long.SIZE && count >= 0 ? of(width, ones(count)) : of(width, mask(count));
    }

    public static Bits highOnes(int width, int count) {
        return lowOnes(width, Math.max(0, width - count)).not();
    }

    public static Bits oneBit(int width, int index) {
        return of(width, 1).shl(index);
    }

    public static Bits signedMin(int width) {
        return oneBit(width, width - 1);
    }

    public static Bits signedMax(int width) {
        return lowOnes(width, width - 1);
    }

    public int width() {
        return width;
    }

    public BigInteger unsigned() {
        if (wide != null) {
            return wide;
        }
        return word >= 0
                ? BigInteger.valueOf(word)
                : BigInteger.valueOf(word & Long.MAX_VALUE).setBit(Long.SIZE - 1);
    }

    public BigInteger signed() {
        if (wide == null) {
            return BigInteger.valueOf(asSigned());
        }
        return isNegative() ? wide.subtract(BigInteger.ONE.shiftLeft(width)) : wide;
    }

    /** Returns the low 64 bits of the sign-extended value. */
    public long asSigned() {
        int spare = Math.max(0, Long.SIZE - width);
        return word << spare >> spare;
    }

    /** Returns the low 64 bits of the zero-extended value. */
    public long asUnsigned() {
        return word;
    }

    /** Returns the unsigned value, or the limit if that is less. */
    public int atMost(int limit) {
        return width - leadingZeros() < Integer.SIZE ? Math.min((int) word, limit) : limit;
    }

    public boolean bit(int index) {
        return wide != null ? wide.testBit(index) : index < Long.SIZE && (word >>> index & 1) != 0;
    }

    public boolean isZero() {
        return wide != null ? wide.signum() == 0 : word == 0;
    }

    public boolean isAllOnes() {
        return countOnes() == width;
    }

    public boolean isNegative() {
        return width > 0 && bit(width - 1);
    }

    public int countOnes() {
        return wide != null ? wide.bitCount() : Long.bitCount(word);
    }

    public int leadingZeros() {
        return width - (wide != null ? wide.bitLength() : Long.SIZE - Long.numberOfLeadingZeros(word));
    }

    public int trailingZeros() {
        return isZero() ? width : wide != null ? wide.getLowestSetBit() : Long.numberOfTrailingZeros(word);
    }

    public Bits zextOrTrunc(int newWidth) {
        return newWidth <= Long.SIZE ? of(newWidth, word) : of(newWidth, unsigned());
    }

    public Bits sextOrTrunc(int newWidth) {
        return wide == null ? of(newWidth, asSigned()) : of(newWidth, signed());
    }

    public Bits extract(int offset, int count) {
        return lshr(offset).zextOrTrunc(count);
    }

    public Bits not() {
        return wide == null ? of(width, ~word) : of(width, wide.not());
    }

    public Bits negate() {
        return wide == null ? of(width, -word) : of(width, wide.negate());
    }

    public Bits and(Bits other) {
        return wide == null ? of(width, word & other.word) : of(width, wide.and(other.unsigned()));
    }

    public Bits or(Bits other) {
        return wide == null ? of(width, word | other.word) : of(width, wide.or(other.unsigned()));
    }

    public Bits xor(Bits other) {
        return wide == null ? of(width, word ^ other.word) : of(width, wide.xor(other.unsigned()));
    }

    public Bits add(Bits other) {
        return wide == null ? of(width, word + other.word) : of(width, wide.add(other.unsigned()));
    }

    public Bits sub(Bits other) {
        return wide == null ? of(width, word - other.word) : of(width, wide.subtract(other.unsigned()));
    }

    public Bits mul(Bits other) {
        return wide == null ? of(width, word * other.word) : of(width, wide.multiply(other.unsigned()));
    }

    public Bits shl(int amount) {
        return shiftsInWord(amount)
                ? of(width, word << amount)
                : of(width, unsigned().shiftLeft(Math.min(amount, width)));
    }

    public Bits lshr(int amount) {
        return shiftsInWord(amount)
                ? of(width, word >>> amount)
                : of(width, unsigned().shiftRight(amount));
    }

    public Bits ashr(int amount) {
        return shiftsInWord(amount) ? of(width, asSigned() >> amount) : of(width, signed().shiftRight(amount));
    }

    private boolean shiftsInWord(int amount) {
        return wide == null && amount >= 0 && amount < Long.SIZE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bits bits
                && width == bits.width
                && word == bits.word
                && Objects.equals(wide, bits.wide);
    }

    @Override
    public int hashCode() {
        return (wide == null ? Long.hashCode(word) : wide.hashCode()) * 31 + width;
    }

    /** Returns the constant as MIR spells it. */
    @Override
    public String toString() {
        if (width == 1) {
            return isZero() ? "i1 false" : "i1 true";
        }
        return "i" + width + " " + (width <= Long.SIZE ? Long.toString(asSigned()) : signed().toString());
    }
}
