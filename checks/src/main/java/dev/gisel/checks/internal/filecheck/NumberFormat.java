package dev.gisel.checks.internal.filecheck;

import java.math.BigInteger;
import java.util.Locale;

/**
 * How a number is spelled: {@code %u}, {@code %d}, {@code %x} or {@code %X}.
 *
 * @param precision the least number of digits, or 0
 * @param prefixed whether {@code 0x} comes first
 */
record NumberFormat(char conversion, int precision, boolean prefixed) {
    static final NumberFormat UNSIGNED = new NumberFormat('u', 0, false);

    boolean isSame(NumberFormat other) {
        return conversion == other.conversion && precision == other.precision && prefixed == other.prefixed;
    }

    /** A regular expression for any number in this format. */
    String regex() {
        String letters = conversion == 'x' ? "a-f" : conversion == 'X' ? "A-F" : "";
        String digit = "[0-9" + letters + "]";
        String digits =
                precision == 0 ? digit + "+" : "([1-9" + letters + "]" + digit + "*)?" + digit.repeat(precision);
        return (conversion == 'd' ? "-?" : prefix()) + digits;
    }

    BigInteger read(String spelled) {
        return new BigInteger(spelled.substring(prefix().length()), radix());
    }

    String spell(BigInteger value) {
        if (value.signum() < 0 && conversion != 'd') {
            throw new NoValue(value + " is negative, and " + this + " has no sign");
        }
        String digits = value.abs().toString(radix());
        return (value.signum() < 0 ? "-" : prefix())
                + "0".repeat(Math.max(0, precision - digits.length()))
                + (conversion == 'X' ? digits.toUpperCase(Locale.ROOT) : digits);
    }

    int radix() {
        return conversion == 'x' || conversion == 'X' ? 16 : 10;
    }

    private String prefix() {
        return prefixed ? "0x" : "";
    }

    @Override
    public String toString() {
        return "%" + (prefixed ? "#" : "") + (precision > 0 ? "." + precision : "") + conversion;
    }
}
