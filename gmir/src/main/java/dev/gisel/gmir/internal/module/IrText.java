package dev.gisel.gmir.internal.module;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes lines of LLVM IR apart, as far as passes need. */
public final class IrText {
    /** A table keeps the test small enough for the quick compiler to inline. */
    private static final boolean[] NAME_PARTS = nameParts();

    private IrText() {}

    public static boolean isNamePart(char c) {
        return c < NAME_PARTS.length && NAME_PARTS[c];
    }

    private static boolean[] nameParts() {
        boolean[] parts = new boolean[128];
        for (char c = 0; c < parts.length; c++) {
            parts[c] = Character.isLetterOrDigit(c) || "_.-$".indexOf(c) >= 0;
        }
        return parts;
    }

    /** Returns the plain or quoted name that starts at an index, without quotes. */
    public static String nameAt(String line, int start) {
        if (line.startsWith("\"", start)) {
            int end = line.indexOf('"', start + 1);
            return line.substring(start + 1, end < 0 ? line.length() : end);
        }
        int from = Math.max(start, 0);
        int end = from;
        while (end < line.length() && isNamePart(line.charAt(end))) {
            end++;
        }
        return line.substring(from, end);
    }

    /** Splits at each separator outside brackets and quotes, up to any comment. Parts are stripped, and none is empty. */
    public static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        boolean quoted = false;
        for (int at = 0; at <= text.length(); at++) {
            char c = at == text.length() ? ';' : text.charAt(at);
            boolean atEnd = at == text.length() || (c == ';' && !quoted);
            if (atEnd || (c == separator && depth == 0 && !quoted)) {
                String part = text.substring(start, at).strip();
                if (!part.isEmpty()) {
                    parts.add(part);
                }
                if (atEnd) {
                    break;
                }
                start = at + 1;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (!quoted) {
                depth += "([{<".indexOf(c) >= 0 ? 1 : ")]}>".indexOf(c) >= 0 ? -1 : 0;
            }
        }
        return parts;
    }

    /** Reads a whole text as LLVM reads a number of up to 64 bits: in decimal, after 0x, 0b or 0o, or in octal after 0. */
    public static OptionalLong integer(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int radix = 10;
        if (text.length() > start + 1 && text.charAt(start) == '0') {
            int prefix = "xbo".indexOf(Character.toLowerCase(text.charAt(start + 1)));
            radix = prefix == 0 ? 16 : prefix == 1 ? 2 : 8;
            start += prefix < 0 ? 1 : 2;
        }
        try {
            long magnitude = Long.parseUnsignedLong(text, start, text.length(), radix);
            return OptionalLong.of(text.startsWith("-") ? -magnitude : magnitude);
        } catch (NumberFormatException notANumber) {
            return OptionalLong.empty();
        }
    }

    /** Returns a string's contents with escapes such as {@code \2D} replaced. */
    static String unescaped(String text) {
        if (text.indexOf('\\') < 0) {
            return text;
        }
        return Pattern.compile("\\\\(\\p{XDigit}{2})")
                .matcher(text)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    /** Returns the index of the first character from here on that is no blank. */
    static int afterBlanks(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }

    /** Returns the index after the plain or quoted name that starts at an index. */
    static int nameEnd(String text, int start) {
        return Math.min(text.length(), start + nameAt(text, start).length() + (text.startsWith("\"", start) ? 2 : 0));
    }

    /** Returns the decimal number with which a text starts, or 0. */
    public static long leadingNumber(String text) {
        int end = 0;
        while (end < Math.min(text.length(), 18) && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end == 0 ? 0 : Long.parseLong(text.substring(0, end));
    }

    /** Returns N for text that starts with {@code addrspace(N)} or {@code ptr addrspace(N)}, or else 0. */
    public static int addressSpaceIn(String text) {
        String rest = text.startsWith("ptr ") ? text.substring("ptr ".length()).stripLeading() : text;
        String digits = rest.startsWith("addrspace(") ? nameAt(rest, "addrspace(".length()) : "";
        return digits.matches("[0-9]{1,8}") ? Integer.parseInt(digits) : 0;
    }
}
