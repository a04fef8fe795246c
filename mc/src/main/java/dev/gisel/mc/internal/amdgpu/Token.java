package dev.gisel.mc.internal.amdgpu;

import java.util.regex.Pattern;

/**
 * A word, a number or a sign of assembly text.
 *
 * @param column from 1
 */
record Token(String text, int column) {
    private static final Pattern INTEGER = Pattern.compile("0[xX][0-9a-fA-F]+|0[bB][01]+|0[0-7]*|[1-9][0-9]*");
    private static final Pattern FLOAT = Pattern.compile(
            "((0|[1-9][0-9]*+)?\\.[0-9]++|(0|[1-9][0-9]*+)\\.|[1-9][0-9]*+(?=[eE]))([eE][-+]?[0-9]{1,9})?"
                    + "|0[xX][0-9a-fA-F]++(\\.[0-9a-fA-F]*+)?[pP][-+]?[0-9]{1,9}");
    private static final int LONGEST_FLOAT = 1000;

    boolean is(String other) {
        return text.equals(other);
    }

    boolean isEnd() {
        return text.isEmpty();
    }

    boolean isNumber() {
        int first = text.startsWith(".") && text.length() > 1 ? 1 : 0;
        return !isEnd() && text.charAt(first) >= '0' && text.charAt(first) <= '9';
    }

    boolean isWord() {
        return !isEnd() && !isNumber() && Lexer.isInWord(text.charAt(0));
    }

    boolean isFloat() {
        return text.length() <= LONGEST_FLOAT && FLOAT.matcher(text).matches();
    }

    long integer() {
        if (!INTEGER.matcher(text).matches()) {
            throw unexpected("an integer");
        }
        char second = text.length() > 1 && text.startsWith("0") ? Character.toLowerCase(text.charAt(1)) : ' ';
        int radix = second == 'x' ? 16 : second == 'b' ? 2 : second == ' ' ? 10 : 8;
        try {
            return Long.parseUnsignedLong(text, radix == 16 || radix == 2 ? 2 : 0, text.length(), radix);
        } catch (NumberFormatException e) {
            throw new Fault(column, "this number has more than 64 bits");
        }
    }

    Fault unexpected(String wanted) {
        return new Fault(column, "expected " + wanted + (isEnd() ? "" : ", not '" + text + "'"));
    }
}
