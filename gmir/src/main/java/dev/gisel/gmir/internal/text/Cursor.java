package dev.gisel.gmir.internal.text;

import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Limits;
import dev.gisel.gmir.internal.ir.SourceLine;
import dev.gisel.gmir.internal.ir.Spelling;
import dev.gisel.gmir.internal.module.IrText;
import java.math.BigInteger;
import java.util.Collection;

/** A position in a line of a function's body. It always rests on a token: blanks and comments are skipped. */
final class Cursor {
    private final SourceLine line;
    private final String text;
    // The text again: before the optimizing compiler runs, each String.charAt is two calls.
    private final char[] chars;
    private int at;
    private int tokenEnd;

    Cursor(SourceLine line) {
        this.line = line;
        this.text = line.text();
        this.chars = text.toCharArray();
        moveTo(0);
    }

    /** Returns where a comment starts that the line does not close, or -1. */
    static int openComment(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == ';' || c == '#') {
                break;
            } else if (c == '"' || c == '`') {
                at = Math.max(at, text.indexOf(c, at + 1));
            } else if (c == '/' && text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    return at;
                }
                at = end + 1;
            }
        }
        return -1;
    }

    SourceLine line() {
        return line;
    }

    int position() {
        return at;
    }

    void moveTo(int position) {
        tokenEnd = position;
        at = position;
        while (at < chars.length) {
            char c = chars[at];
            if (c <= ' ') {
                at++;
            } else if (c == ';' || c == '#') {
                at = chars.length;
            } else if (c == '/' && text.startsWith("/*", at) && text.indexOf("*/", at + 2) >= 0) {
                at = text.indexOf("*/", at + 2) + 2;
            } else {
                return;
            }
        }
    }

    boolean atEnd() {
        return at == chars.length;
    }

    /** Returns the next character, or NUL at the end. */
    char peek() {
        return peek(0);
    }

    char peek(int ahead) {
        return at + ahead < chars.length ? chars[at + ahead] : '\0';
    }

    boolean sees(String prefix) {
        return peek() == prefix.charAt(0) && text.startsWith(prefix, at);
    }

    boolean accept(char c) {
        if (peek() != c) {
            return false;
        }
        moveTo(at + 1);
        return true;
    }

    boolean accept(String prefix) {
        if (!sees(prefix)) {
            return false;
        }
        moveTo(at + prefix.length());
        return true;
    }

    boolean acceptWord(String word) {
        return peek() == word.charAt(0) && !IrText.isNamePart(peek(word.length())) && accept(word);
    }

    void expect(char c) {
        if (!accept(c)) {
            throw expected("'" + c + "'");
        }
    }

    /** Reads letters, digits and {@code _ - . $}; there may be none. */
    String word() {
        return word(true);
    }

    String word(boolean withDots) {
        int start = at;
        int end = start;
        while (end < chars.length && IrText.isNamePart(chars[end]) && (withDots || chars[end] != '.')) {
            end++;
        }
        moveTo(end);
        return text.substring(start, end);
    }

    /** Reads a word, or a quoted name with its quotes. */
    String name() {
        int start = at;
        if (peek() == '"') {
            skipQuoted('"');
        } else if (word().isEmpty()) {
            throw expected("a name");
        }
        return since(start);
    }

    void skipQuoted(char quote) {
        int end = text.indexOf(quote, at + 1);
        if (end < 0) {
            throw error("the quote is not closed");
        }
        moveTo(end + 1);
    }

    /** Skips from an opening bracket of any kind past the one that closes it. */
    void skipBracketed() {
        int start = at;
        int depth = 0;
        do {
            char c = peek();
            if (atEnd()) {
                throw error(start, "the bracket is not closed", "");
            } else if (c == '"') {
                skipQuoted('"');
            } else {
                depth += "({<".indexOf(c) >= 0 ? 1 : ")}>".indexOf(c) >= 0 ? -1 : 0;
                moveTo(at + 1);
            }
        } while (depth > 0);
    }

    /** Returns the text from a position to the end of the last token read. */
    String since(int start) {
        return text.substring(start, tokenEnd);
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    boolean seesNumber() {
        return isDigit(peek()) || (peek() == '-' && isDigit(peek(1)));
    }

    /** Reads a decimal or hexadecimal integer of up to 64 bits, signed or not. */
    long number() {
        int end = at;
        long value = 0;
        while (end < chars.length && end - at < 18 && isDigit(chars[end])) {
            value = value * 10 + (chars[end++] - '0');
        }
        if (end > at && (end == chars.length || !(isDigit(chars[end]) || text.startsWith("0x", at)))) {
            moveTo(end);
            return value;
        }
        int start = at;
        BigInteger big = bigNumber();
        if (big.bitLength() > (big.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
            throw error(start, "the number does not fit in 64 bits", "");
        }
        return big.longValue();
    }

    /** Reads a number from 0 to a limit. */
    int number(int limit, String what) {
        int start = at;
        long value = number();
        if (value < 0 || value > limit) {
            throw error(start, what + " must be from 0 to " + limit, "");
        }
        return (int) value;
    }

    BigInteger bigNumber() {
        int radix = sees("0x") ? 16 : 10;
        int start = radix == 16 ? at + 2 : at;
        int digits = radix == 10 && peek() == '-' ? start + 1 : start;
        int end = digits;
        while (end < chars.length && chars[end] < 128 && Character.digit(chars[end], radix) >= 0) {
            end++;
        }
        if (end == digits) {
            throw expected("a number");
        }
        if (end - digits > Limits.CONSTANT_DIGITS) {
            throw error("the number has more than " + Limits.CONSTANT_DIGITS + " digits");
        }
        moveTo(end);
        return new BigInteger(text.substring(start, end), radix);
    }

    /** Reads {@code + N} or {@code - N}, if that follows. */
    long offset() {
        return accept('+') ? number() : accept('-') ? -number() : 0;
    }

    InputError expected(String what) {
        return error("expected " + what + (atEnd() ? " before the end of the line" : ""));
    }

    InputError error(String cause) {
        return error(at, cause, "");
    }

    InputError error(int position, String cause, String hint) {
        return new InputError(line, position + 1, cause, hint);
    }

    InputError unknown(int position, String kind, String sigil, String name, Collection<String> known) {
        return error(position, "unknown " + kind + " '" + sigil + name + "'", Spelling.hint(sigil, name, known));
    }
}
