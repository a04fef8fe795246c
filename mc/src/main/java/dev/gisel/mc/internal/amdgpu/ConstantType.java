package dev.gisel.mc.internal.amdgpu;

import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;

/**
 * How an operand reads constants. A constant's value is the bits that the operand gets: sign-extended from 32 bits, or
 * for a 64-bit operand whole.
 */
enum ConstantType {
    B32(32, FloatFormat.FLOAT),
    F32(32, FloatFormat.FLOAT),
    I64(64, FloatFormat.DOUBLE),
    F64(64, FloatFormat.DOUBLE),
    /** Takes the low half of a 32-bit constant, so its floats are single. */
    I16(16, FloatFormat.FLOAT),
    F16(16, FloatFormat.HALF),
    BF16(16, FloatFormat.BFLOAT),
    /** A pair, of which a float is the low half. */
    V2F16(32, FloatFormat.HALF),
    V2BF16(32, FloatFormat.BFLOAT),
    /** A pair that has an inline constant in both halves. */
    BOTH_F16(32, FloatFormat.HALF);

    static final int LITERAL_CODE = 255;

    private static final int ZERO_CODE = 128;
    private static final int MOST_INLINE = 64;
    private static final int LAST_INTEGER_CODE = 208;
    private static final int FIRST_FLOAT_CODE = 240;
    private static final List<String> FLOATS =
            List.of("0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494");
    private static final String LONG_RECIPROCAL_OF_TAU = "0.15915494309189532";

    /** The hardware cuts 1/(2 pi) off to this, where rounding would give the next. */
    private static final int BFLOAT_RECIPROCAL_OF_TAU = 0x3e22;

    private static final Map<FloatFormat, List<Long>> FLOAT_BITS = new EnumMap<>(FloatFormat.class);

    static {
        for (FloatFormat format : FloatFormat.values()) {
            List<Long> patterns = new ArrayList<>();
            for (int index = 0; index < FLOATS.size(); index++) {
                patterns.add(bitsOf(format, Double.parseDouble(floatName(format, index))));
            }
            FLOAT_BITS.put(format, patterns);
        }
    }

    final int bits;
    private final FloatFormat format;

    ConstantType(int bits, FloatFormat format) {
        this.bits = bits;
        this.format = format;
    }

    private static String floatName(FloatFormat format, int index) {
        return format == FloatFormat.DOUBLE && index == FLOATS.size() - 1 ? LONG_RECIPROCAL_OF_TAU : FLOATS.get(index);
    }

    private static long bitsOf(FloatFormat format, double number) {
        boolean isCut = format == FloatFormat.BFLOAT && number == Double.parseDouble(FLOATS.get(FLOATS.size() - 1));
        return isCut ? BFLOAT_RECIPROCAL_OF_TAU : nearestBits(format, number);
    }

    private static long nearestBits(FloatFormat format, double number) {
        long bits = FloatValue.of(format, number).bits().asUnsigned();
        return format == FloatFormat.FLOAT ? (int) bits : bits;
    }

    private static List<Long> floats(FloatFormat format) {
        return Objects.requireNonNull(FLOAT_BITS.get(format));
    }

    private static boolean fits(long number, int width) {
        return number >>> width == 0 || number >> (width - 1) == -1;
    }

    private boolean isOneHalf() {
        return this == F16 || this == BF16;
    }

    /** Whether a negation or an absolute value may be worked into a constant. */
    boolean isFloat() {
        return this != B32 && this != I64 && this != I16;
    }

    /** Returns the value of an integer as it is written, unless it is too large. */
    OptionalLong ofInteger(long number, boolean isLiteral) {
        if (bits == Long.SIZE && !isLiteral && inlineCode(number) >= 0) {
            return OptionalLong.of(number);
        }
        return !fits(number, Math.min(bits, Integer.SIZE))
                ? OptionalLong.empty()
                : OptionalLong.of(ofLiteral((int) number));
    }

    /** Returns the value of a float as it is written, unless it overflows or underflows. */
    OptionalLong ofFloat(double number, boolean isLiteral) {
        // LLVM holds every 16-bit operand to the range of a half.
        FloatValue rounded = FloatValue.of(bits == Short.SIZE ? FloatFormat.HALF : format, number);
        boolean underflows = rounded.value() != number && (rounded.value() == 0 || rounded.isDenormal());
        long value = isLiteral ? nearestBits(format, number) : bitsOf(format, number);
        return underflows || Double.isInfinite(rounded.value()) || (this == I64 && (isLiteral || inlineCode(value) < 0))
                ? OptionalLong.empty()
                : OptionalLong.of(value);
    }

    long ofLiteral(int literal) {
        return this == F64 ? (long) literal << Integer.SIZE : this == I64 ? Integer.toUnsignedLong(literal) : literal;
    }

    /** Returns the value that a source field's code stands for, if that is an inline constant. */
    OptionalLong ofCode(int code) {
        if (code >= ZERO_CODE && code <= LAST_INTEGER_CODE) {
            int number = code - ZERO_CODE;
            return OptionalLong.of(number <= MOST_INLINE ? number : MOST_INLINE - number);
        }
        int index = code - FIRST_FLOAT_CODE;
        if (index < 0 || index >= FLOATS.size()) {
            return OptionalLong.empty();
        }
        long value = floats(format).get(index);
        return OptionalLong.of(this == BOTH_F16 ? (int) (value << Short.SIZE | value) : value);
    }

    /** Returns the bits of an inline constant as LLVM's disassembler shows them: a half, for a 16-bit integer. */
    long shownForCode(int code) {
        return (this == I16 ? F16 : this).ofCode(code).orElseThrow();
    }

    /** Returns the code of the inline constant of this value, or -1. */
    int inlineCode(long value) {
        boolean isTwice = this == BOTH_F16 && (short) value == value >> Short.SIZE;
        long number = isOneHalf() || isTwice ? (short) value : value;
        if (InlineConstants.isSmallInteger(number)) {
            return ZERO_CODE + (int) (number >= 0 ? number : MOST_INLINE - number);
        }
        int index = this == BOTH_F16 && !isTwice
                ? -1
                : floats(format).indexOf(isOneHalf() || isTwice ? value & 0xffff : value);
        return index < 0 ? -1 : FIRST_FLOAT_CODE + index;
    }

    int code(SlotValue.Constant constant) {
        int inline = constant.isForced() ? -1 : inlineCode(constant.value());
        return inline < 0 ? LITERAL_CODE : inline;
    }

    /** Returns the word that follows the instruction. For a double it is the high one. */
    int literal(long value) {
        return isOneHalf() ? (int) value & 0xffff : asWord(value);
    }

    private int asWord(long value) {
        return (int) (this == F64 ? value >>> Integer.SIZE : value);
    }

    long withSign(long value, boolean absolute, boolean negated) {
        long sign = 1L << (format.size() - 1);
        long changed = (absolute ? value & ~sign : value) ^ (negated ? sign : 0);
        return bits == Long.SIZE ? changed : (int) changed;
    }

    String text(SlotValue.Constant constant) {
        int code = code(constant);
        if (constant.isForced()) {
            return "lit(0x" + Integer.toHexString(asWord(constant.value())) + ")";
        }
        boolean isPairOfIntegers =
                this == BOTH_F16 && code < FIRST_FLOAT_CODE && !InlineConstants.isSmallInteger(constant.value());
        if (code == LITERAL_CODE || isPairOfIntegers) {
            return "0x"
                    + Integer.toHexString(
                            this == I16 || this == F16 ? (int) constant.value() & 0xffff : asWord(constant.value()));
        }
        return code < FIRST_FLOAT_CODE
                ? Long.toString(ofCode(code).orElseThrow())
                : floatName(format, code - FIRST_FLOAT_CODE);
    }

    /** Returns the text of a constant that is a literal whatever its value. */
    String mandatoryText(long value) {
        return "0x" + Integer.toHexString(bits == Short.SIZE && fits(value, bits) ? (int) value & 0xffff : (int) value);
    }
}
