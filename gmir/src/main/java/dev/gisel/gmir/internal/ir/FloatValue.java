package dev.gisel.gmir.internal.ir;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A floating-point constant, by its bits. */
public final class FloatValue {
    private static final MathContext SHORT_DECIMAL = new MathContext(6);

    private final FloatFormat format;
    private final long bits;

    public FloatValue(FloatFormat format, long bits) {
        this.format = format;
        this.bits = bits;
    }

    /** Rounds to the nearest value of the format. */
    public static FloatValue of(FloatFormat format, double value) {
        return ofDoubleBits(format, Double.doubleToRawLongBits(value));
    }

    /** Rounds a decimal number to the nearest value of the format. */
    public static FloatValue nearest(FloatFormat format, String decimal) {
        return of(format, format == FloatFormat.FLOAT ? Float.parseFloat(decimal) : Double.parseDouble(decimal));
    }

    public static FloatValue ofDoubleBits(FloatFormat format, long doubleBits) {
        return new FloatValue(format, format.fromDoubleBits(doubleBits));
    }

    /** Rounds to another format. A signaling NaN becomes quiet. */
    public FloatValue convertedTo(FloatFormat other) {
        long quiet = isSignalingNaN() ? 1L << 51 : 0;
        return ofDoubleBits(other, doubleBits() | quiet);
    }

    public FloatFormat format() {
        return format;
    }

    public Bits bits() {
        return Bits.of(format.size(), bits);
    }

    public long doubleBits() {
        return format.toDoubleBits(bits);
    }

    public double value() {
        return Double.longBitsToDouble(doubleBits());
    }

    public boolean isDenormal() {
        double leastNormal = format == FloatFormat.HALF
                ? 0x1p-14
                : format == FloatFormat.DOUBLE ? Double.MIN_NORMAL : Float.MIN_NORMAL;
        return value() != 0 && Math.abs(value()) < leastNormal;
    }

    public boolean isSignalingNaN() {
        return Double.isNaN(value()) && (bits >>> (format.fractionBits() - 1) & 1) == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FloatValue value && format == value.format && bits == value.bits;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bits);
    }

    /** Returns the constant as a release spells it. */
    public String spelling(Release release) {
        if (!release.has(Release.Trait.SHORT_FLOATS)) {
            return toString();
        }
        if (!Double.isFinite(value())) {
            return format.keyword() + (doubleBits() < 0 ? " -" : " +") + nameOfSpecial();
        }
        return nearest(format, decimal()).equals(this) ? format.keyword() + " " + decimal() : asBits();
    }

    /** Returns the constant with its own bits, as releases with short floats read it. */
    public String asBits() {
        String digits = hex(bits);
        return format.keyword() + " f0x" + "0".repeat(format.size() / 4 - digits.length()) + digits;
    }

    private String nameOfSpecial() {
        long payload = bits & ((1L << (format.fractionBits() - 1)) - 1);
        if (payload == 0) {
            return Double.isNaN(value()) ? "qnan" : "inf";
        }
        return (isSignalingNaN() ? "snan(0x" : "nan(0x") + hex(payload) + ")";
    }

    /** Returns the constant in the spelling that every release reads. */
    @Override
    public String toString() {
        return format.keyword() + " "
                + switch (format) {
                    case HALF -> "0xH" + hex(bits | 0x10000).substring(1);
                    case BFLOAT -> "0xR" + hex(bits | 0x10000).substring(1);
                    case FLOAT, DOUBLE -> decimalIfExact();
                };
    }

    private String decimalIfExact() {
        return Double.isFinite(value()) && Double.parseDouble(decimal()) == value()
                ? decimal()
                : "0x" + hex(doubleBits());
    }

    private String decimal() {
        double value = value();
        BigDecimal rounded = new BigDecimal(Math.abs(value), SHORT_DECIMAL);
        String digits = (rounded.unscaledValue() + "000000").substring(0, 7);
        int exponent = value == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
        return (doubleBits() < 0 ? "-" : "") + digits.charAt(0) + "." + digits.substring(1)
                + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private static String hex(long value) {
        return Long.toHexString(value).toUpperCase(Locale.ROOT);
    }
}
