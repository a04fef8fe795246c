package dev.gisel.gmir.internal.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An integer of a fixed width, without a sign of its own. Arithmetic wraps. */
public final class Bits {
    private final int width;
    private final BigInteger unsigned;

    private Bits(int width, BigInteger unsigned) {
        this.width = width;
        this.unsigned = unsigned;
    }

    /** Sign-extends or truncates the value to the width. */
    public static Bits of(int width, long value) {
        return width < Long.SIZE
                ? new Bits(width, BigInteger.valueOf(value & ((1L << width) - 1)))
                : of(width, BigInteger.valueOf(value));
    }

    public static Bits of(int width, BigInteger value) {
        boolean fits = value.signum() >= 0 && value.bitLength() <= width;
        return new Bits(width, fits ? value : value.and(mask(width)));
    }

    private static BigInteger mask(int count) {
        return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
    }

    public static Bits zero(int width) {
        return new Bits(width, BigInteger.ZERO);
    }

    public static Bits allOnes(int width) {
        return of(width, -1);
    }

    public static Bits lowOnes(int width, int count) {
        return of(width, mask(count));
    }

    public static Bits highOnes(int width, int count) {
        return lowOnes(width, Math.max(0, width - count)).not();
    }

    public static Bits oneBit(int width, int index) {
        return of(width, BigInteger.ONE.shiftLeft(index));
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
        return unsigned;
    }

    public BigInteger signed() {
        return isNegative() ? unsigned.subtract(BigInteger.ONE.shiftLeft(width)) : unsigned;
    }

    /** Returns the low 64 bits of the sign-extended value. */
    public long asSigned() {
        int spare = Math.max(0, Long.SIZE - width);
        return unsigned.longValue() << spare >> spare;
    }

    /** Returns the low 64 bits of the zero-extended value. */
    public long asUnsigned() {
        return unsigned.longValue();
    }

    /** Returns the unsigned value, or the limit if that is less. */
    public int atMost(int limit) {
        return unsigned.bitLength() < Integer.SIZE ? Math.min(unsigned.intValue(), limit) : limit;
    }

    public boolean bit(int index) {
        return unsigned.testBit(index);
    }

    public boolean isZero() {
        return unsigned.signum() == 0;
    }

    public boolean isAllOnes() {
        return unsigned.bitCount() == width;
    }

    public boolean isNegative() {
        return width > 0 && bit(width - 1);
    }

    public int countOnes() {
        return unsigned.bitCount();
    }

    public int leadingZeros() {
        return width - unsigned.bitLength();
    }

    public int trailingZeros() {
        return isZero() ? width : unsigned.getLowestSetBit();
    }

    public Bits zextOrTrunc(int newWidth) {
        return of(newWidth, unsigned);
    }

    public Bits sextOrTrunc(int newWidth) {
        return of(newWidth, signed());
    }

    public Bits extract(int offset, int count) {
        return of(count, unsigned.shiftRight(offset));
    }

    public Bits not() {
        return of(width, unsigned.not());
    }

    public Bits negate() {
        return of(width, unsigned.negate());
    }

    public Bits and(Bits other) {
        return of(width, unsigned.and(other.unsigned));
    }

    public Bits or(Bits other) {
        return of(width, unsigned.or(other.unsigned));
    }

    public Bits xor(Bits other) {
        return of(width, unsigned.xor(other.unsigned));
    }

    public Bits add(Bits other) {
        return of(width, unsigned.add(other.unsigned));
    }

    public Bits sub(Bits other) {
        return of(width, unsigned.subtract(other.unsigned));
    }

    public Bits mul(Bits other) {
        return of(width, unsigned.multiply(other.unsigned));
    }

    public Bits shl(int amount) {
        return of(width, unsigned.shiftLeft(Math.min(amount, width)));
    }

    public Bits lshr(int amount) {
        return new Bits(width, unsigned.shiftRight(amount));
    }

    public Bits ashr(int amount) {
        return of(width, signed().shiftRight(amount));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bits bits && width == bits.width && unsigned.equals(bits.unsigned);
    }

    @Override
    public int hashCode() {
        return unsigned.hashCode() * 31 + width;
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
