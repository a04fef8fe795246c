package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Release;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a floating-point constant, after the word for its format. */
public final class FloatParser {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]+)?");
    private static final Pattern SPECIAL = Pattern.compile("([-+])(?:(inf)|qnan|(s?)nan\\(0x(\\p{XDigit}{1,13})\\))");

    private FloatParser() {}

    static FloatValue parse(Cursor in, FloatFormat format, Release release) {
        int start = in.position();
        in.accept('+');
        String word = in.word().toLowerCase(Locale.ROOT);
        if (word.endsWith("e") && !word.contains("0x") && in.accept('+')) {
            in.word();
        } else if (word.endsWith("nan") && in.peek() == '(') {
            in.skipBracketed();
        }
        String written = in.since(start);
        boolean isShort = release.has(Release.Trait.SHORT_FLOATS);
        try {
            if (format.size() == 16 && written.startsWith(format == FloatFormat.HALF ? "0xH" : "0xR")) {
                return new FloatValue(format, Integer.parseUnsignedInt(written.substring(3), 16) & 0xFFFF);
            } else if (written.startsWith("0x")) {
                return exactly(in, start, format, Long.parseUnsignedLong(written.substring(2), 16));
            } else if (DECIMAL.matcher(written).matches()) {
                return isShort
                        ? nearest(in, start, format)
                        : exactly(in, start, format, Double.doubleToRawLongBits(Double.parseDouble(written)));
            }
            FloatValue value = spelledOut(format, written);
            if (!isShort) {
                throw Dialects.notIn(release, Release.Trait.SHORT_FLOATS, in, start, "'" + written + "'");
            }
            return value;
        } catch (NumberFormatException e) {
            throw in.error(start, "expected a floating-point constant", "");
        }
    }

    private static FloatValue exactly(Cursor in, int start, FloatFormat format, long doubleBits) {
        FloatValue value = FloatValue.ofDoubleBits(format, doubleBits);
        if (value.doubleBits() != doubleBits && !Double.isNaN(value.value())) {
            throw in.error(start, in.since(start) + " is not exactly a " + format.keyword(), "the nearest is " + value);
        }
        return value;
    }

    private static FloatValue nearest(Cursor in, int start, FloatFormat format) {
        FloatValue value = FloatValue.nearest(format, in.since(start));
        if (Double.isInfinite(value.value())) {
            throw in.error(start, in.since(start) + " is too large for a " + format.keyword(), "");
        }
        return value;
    }

    /** Reads {@code f0x} and bits, an infinity or a NaN. Throws {@link NumberFormatException} for anything else. */
    public static FloatValue spelledOut(FloatFormat format, String written) {
        if (written.startsWith("f0x") && written.length() == "f0x".length() + format.size() / 4) {
            return new FloatValue(format, Long.parseUnsignedLong(written.substring("f0x".length()), 16));
        }
        Matcher special = SPECIAL.matcher(written);
        if (!special.matches()) {
            throw new NumberFormatException();
        }
        long quiet = 1L << (format.fractionBits() - 1);
        long payload = special.group(4) == null ? 0 : Long.parseLong(special.group(4), 16);
        boolean signals = "s".equals(special.group(3));
        if (payload >= quiet || (signals && payload == 0)) {
            throw new NumberFormatException();
        }
        long sign = special.group(1).equals("-") ? 1L << (format.size() - 1) : 0;
        return new FloatValue(
                format, sign | format.infinityBits() | payload | (special.group(2) != null || signals ? 0 : quiet));
    }
}
