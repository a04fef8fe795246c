package dev.gisel.checks.internal.filecheck;

/** A place in a raw string, for the small parsers of this package. */
final class CheckCursor {
    static final int END = -1;

    final String text;
    int at;

    CheckCursor(String text) {
        this.text = text;
    }

    boolean done() {
        return at >= text.length();
    }

    int peek() {
        return peek(0);
    }

    int peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : END;
    }

    char next() {
        return text.charAt(at++);
    }

    boolean take(String expected) {
        boolean found = text.startsWith(expected, at);
        if (found) {
            at += expected.length();
        }
        return found;
    }

    CheckCursor skipBlanks() {
        while (Bytes.isBlank(peek())) {
            at++;
        }
        return this;
    }

    String digits(int radix) {
        int start = at;
        while (Character.digit(peek(), radix) >= 0) {
            at++;
        }
        return text.substring(start, at);
    }

    /** A variable's name, which may start with {@code $} or {@code @}; empty, with nothing taken, if none is here. */
    String name() {
        int start = at;
        int sigil = peek() == '$' || peek() == '@' ? 1 : 0;
        if (Bytes.isWord(peek(sigil)) && !Bytes.isDigit(peek(sigil))) {
            at += sigil;
            while (Bytes.isWord(peek())) {
                at++;
            }
        }
        return text.substring(start, at);
    }

    String rest() {
        return text.substring(at);
    }
}
