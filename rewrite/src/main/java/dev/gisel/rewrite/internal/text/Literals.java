package dev.gisel.rewrite.internal.text;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Target;
import dev.gisel.gmir.internal.ir.Types;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers and types that one word of a rule spells. */
final class Literals {
    static final int MOST_DIGITS = 400;
    private static final Map<String, LLT> FLOATS =
            Map.of("bf16", LLT.BF16, "f16", Types.F16, "f32", Types.F32, "f64", Types.F64);

    private Literals() {}

    /** Returns the BigInteger or LLT that a word spells, if any. */
    static @Nullable Object read(String word, Target target) {
        if (isNumbered(word, "", MOST_DIGITS)) {
            return new BigInteger(word);
        }
        if (word.startsWith("0x") && isHexadecimal(word.substring(2))) {
            return new BigInteger(word.substring(2), 16);
        }
        if (word.length() > 1 && word.charAt(1) != '0' && (isNumbered(word, "s", 4) || isNumbered(word, "i", 4))) {
            LLT scalar = LLT.scalar(Integer.parseInt(word.substring(1)));
            return word.startsWith("i") ? Types.integer(scalar) : scalar;
        }
        if (FLOATS.containsKey(word)) {
            return FLOATS.get(word);
        }
        if (isNumbered(word, "p", 6)) {
            int space = Integer.parseInt(word.substring(1));
            return LLT.pointer(space, target.pointerSize(space));
        }
        return null;
    }

    private static boolean isHexadecimal(String digits) {
        boolean fits = !digits.isEmpty() && digits.length() <= MOST_DIGITS;
        for (int index = 0; fits && index < digits.length(); index++) {
            fits = HexFormat.isHexDigit(digits.charAt(index));
        }
        return fits;
    }

    /** Whether a word is a prefix and then digits. */
    static boolean isNumbered(String word, String prefix, int mostDigits) {
        boolean fits = word.startsWith(prefix)
                && word.length() > prefix.length()
                && word.length() <= prefix.length() + mostDigits;
        for (int index = prefix.length(); fits && index < word.length(); index++) {
            fits = word.charAt(index) >= '0' && word.charAt(index) <= '9';
        }
        return fits;
    }
}
