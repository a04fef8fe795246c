package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;

/**
 * The bits of a value that are known to be zero and those known to be one. Of a vector, it tells what all elements have
 * in common. The static queries look at the instructions that define a register, a few levels deep.
 */
public final class KnownBits {
    private final Bits zeros;
    private final Bits ones;

    public KnownBits(Bits zeros, Bits ones) {
        this.zeros = zeros;
        this.ones = ones;
    }

    /** Returns what is known of a register with a type. */
    public static KnownBits of(Reg reg) {
        return BitQuery.about(reg).bits(reg);
    }

    /** Returns how many of the register's highest bits are known to equal its sign: at least one. */
    public static int signBits(Reg reg) {
        return BitQuery.about(reg).signBits(reg);
    }

    public static boolean isSignBitZero(Reg reg) {
        return of(reg).isNonNegative();
    }

    /** Whether the register is known to be zero wherever the mask is one. */
    public static boolean isZeroUnder(Reg reg, Bits mask) {
        return mask.and(of(reg).maxUnsigned()).isZero();
    }

    public static boolean isNeverNaN(Reg reg) {
        return NaNs.never(reg, false);
    }

    public static boolean isNeverSignalingNaN(Reg reg) {
        // Extending a bf16 only moves its bits.
        Instr extension = Values.defThroughCopies(reg, Generic.G_FPEXT);
        if (extension != null
                && Kinds.isBfloat(extension, 1)
                && extension.function().corrects(Correction.BFLOAT)) {
            return isNeverNaN(reg);
        }
        return NaNs.never(reg, true);
    }

    public static KnownBits unknown(int width) {
        return new KnownBits(Bits.zero(width), Bits.zero(width));
    }

    public static KnownBits constant(Bits value) {
        return new KnownBits(value.not(), value);
    }

    /** Returns what is known of an unsigned value up to and with a limit. */
    public static KnownBits atMost(int width, long limit) {
        return fitting(width, Long.SIZE - Long.numberOfLeadingZeros(limit));
    }

    /** Returns what is known of a value with zeros above its low bits. */
    public static KnownBits fitting(int width, int lowBits) {
        return new KnownBits(Bits.highOnes(width, Math.max(0, width - lowBits)), Bits.zero(width));
    }

    /** Returns what is known of an unsigned value from one bound up to and with another. */
    public static KnownBits between(Bits low, Bits high) {
        Bits prefix = Bits.highOnes(low.width(), low.xor(high).leadingZeros());
        return new KnownBits(low.not().and(prefix), low.and(prefix));
    }

    public int width() {
        return zeros.width();
    }

    public Bits zeros() {
        return zeros;
    }

    /** Returns the bits known to be one, which is also the least unsigned value. */
    public Bits ones() {
        return ones;
    }

    public Bits maxUnsigned() {
        return zeros.not();
    }

    public boolean isUnknown() {
        return zeros.isZero() && ones.isZero();
    }

    public boolean isConstant() {
        return zeros.or(ones).isAllOnes();
    }

    public boolean isZero() {
        return zeros.isAllOnes();
    }

    public boolean isNonNegative() {
        return zeros.isNegative();
    }

    public boolean isNegative() {
        return ones.isNegative();
    }

    public int minLeadingZeros() {
        return zeros.not().leadingZeros();
    }

    public int minTrailingZeros() {
        return zeros.not().trailingZeros();
    }

    /** Returns how many low bits hold the value, read as unsigned. */
    public int maxActiveBits() {
        return width() - minLeadingZeros();
    }

    public int minSignBits() {
        return Math.max(1, Math.max(minLeadingZeros(), ones.not().leadingZeros()));
    }

    /** Whether the value agrees with all that is known. */
    public boolean allows(Bits value) {
        return value.and(zeros).isZero() && value.not().and(ones).isZero();
    }

    /** Returns what is known of a value that is either this or the other. */
    public KnownBits either(KnownBits other) {
        return new KnownBits(zeros.and(other.zeros), ones.and(other.ones));
    }

    /** Returns what is known of a value of which both hold. Where they disagree, the other wins. */
    public KnownBits refinedBy(KnownBits other) {
        return new KnownBits(
                zeros.and(other.ones.not()).or(other.zeros),
                ones.and(other.zeros.not()).or(other.ones));
    }

    public KnownBits anyextOrTrunc(int newWidth) {
        return new KnownBits(zeros.zextOrTrunc(newWidth), ones.zextOrTrunc(newWidth));
    }

    public KnownBits zextOrTrunc(int newWidth) {
        return new KnownBits(maxUnsigned().zextOrTrunc(newWidth).not(), ones.zextOrTrunc(newWidth));
    }

    public KnownBits sextOrTrunc(int newWidth) {
        return new KnownBits(zeros.sextOrTrunc(newWidth), ones.sextOrTrunc(newWidth));
    }

    public KnownBits extract(int offset, int count) {
        return new KnownBits(zeros.extract(offset, count), ones.extract(offset, count));
    }

    public KnownBits not() {
        return new KnownBits(/* zeros= */ ones, /* ones= */ zeros);
    }

    public KnownBits and(KnownBits other) {
        return new KnownBits(zeros.or(other.zeros), ones.and(other.ones));
    }

    public KnownBits or(KnownBits other) {
        return not().and(other.not()).not();
    }

    public KnownBits xor(KnownBits other) {
        return and(other.not()).or(not().and(other));
    }

    public KnownBits add(KnownBits other) {
        return addWithCarry(other, 0);
    }

    public KnownBits sub(KnownBits other) {
        return addWithCarry(other.not(), 1);
    }

    // Carries grow with the operands, so a carry is known where the least and the greatest sum have the same one.
    private KnownBits addWithCarry(KnownBits other, int carry) {
        Bits carryIn = Bits.of(width(), carry);
        Bits least = ones.add(other.ones).add(carryIn);
        Bits greatest = maxUnsigned().add(other.maxUnsigned()).add(carryIn);
        Bits known = zeros.or(ones)
                .and(other.zeros.or(other.ones))
                .and(least.xor(greatest).not());
        return new KnownBits(least.not().and(known), least.and(known));
    }

    public KnownBits mul(KnownBits other) {
        int exactLowBits =
                Math.min(knownLowBits() + other.minTrailingZeros(), other.knownLowBits() + minTrailingZeros());
        Bits low = Bits.lowOnes(width(), Math.min(width(), exactLowBits));
        Bits product = ones.mul(other.ones);
        int activeBits = maxUnsigned()
                .unsigned()
                .multiply(other.maxUnsigned().unsigned())
                .bitLength();
        return fitting(width(), activeBits)
                .refinedBy(new KnownBits(product.not().and(low), product.and(low)));
    }

    private int knownLowBits() {
        return zeros.or(ones).not().trailingZeros();
    }

    public KnownBits shl(int amount) {
        return new KnownBits(maxUnsigned().shl(amount).not(), ones.shl(amount));
    }

    public KnownBits lshr(int amount) {
        return new KnownBits(maxUnsigned().lshr(amount).not(), ones.lshr(amount));
    }

    public KnownBits ashr(int amount) {
        return new KnownBits(zeros.ashr(amount), ones.ashr(amount));
    }

    public KnownBits umax(KnownBits other) {
        if (ones.unsigned().compareTo(other.maxUnsigned().unsigned()) >= 0) {
            return this;
        }
        if (other.ones.unsigned().compareTo(maxUnsigned().unsigned()) >= 0) {
            return other;
        }
        Bits least = Bits.of(width(), ones.unsigned().max(other.ones.unsigned()));
        Bits greatest = Bits.of(
                width(), maxUnsigned().unsigned().max(other.maxUnsigned().unsigned()));
        return either(other).refinedBy(between(least, greatest));
    }

    public KnownBits umin(KnownBits other) {
        return not().umax(other.not()).not();
    }

    public KnownBits smax(KnownBits other) {
        KnownBits sign = constant(Bits.signedMin(width()));
        return xor(sign).umax(other.xor(sign)).xor(sign);
    }

    public KnownBits smin(KnownBits other) {
        return not().smax(other.not()).not();
    }

    /** Returns a character for each bit, the highest first: 0, 1 or ?. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int index = width() - 1; index >= 0; index--) {
            text.append(ones.bit(index) ? '1' : zeros.bit(index) ? '0' : '?');
        }
        return text.toString();
    }
}
