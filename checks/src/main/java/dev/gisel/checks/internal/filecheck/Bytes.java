package dev.gisel.checks.internal.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** FileCheck matches bytes. While it is parsed, a pattern is a "raw" string, in which each char is one byte. */
final class Bytes {
    private Bytes() {}

    static String raw(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    static String raw(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, ISO_8859_1);
    }

    static byte[] of(String raw) {
        return raw.getBytes(ISO_8859_1);
    }

    static String readable(String raw) {
        return new String(of(raw), UTF_8);
    }

    /** Copies a range with CRLF as LF and, unless {@code keepBlanks}, each run of spaces and tabs as one space. */
    static byte[] normalized(byte[] bytes, int from, int to, boolean keepBlanks) {
        byte[] out = new byte[to - from];
        int size = 0;
        for (int i = from; i < to; i++) {
            byte b = bytes[i];
            if (b > ' ') {
                out[size++] = b;
            } else if (isBlank(b) && !keepBlanks) {
                if (size == 0 || out[size - 1] != ' ') {
                    out[size++] = ' ';
                }
            } else if (b != '\r' || i + 1 == to || bytes[i + 1] != '\n') {
                out[size++] = b;
            }
        }
        return size == out.length ? out : Arrays.copyOf(out, size);
    }

    static boolean isBlank(int c) {
        return c == ' ' || c == '\t';
    }

    static boolean isLineEnd(int c) {
        return c == '\n' || c == '\r';
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    static boolean isWord(int c) {
        return isLetter(c) || isDigit(c) || c == '_';
    }

    static boolean isPrefixPart(int c) {
        return isWord(c) || c == '-';
    }

    static int lower(int c) {
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }
}
