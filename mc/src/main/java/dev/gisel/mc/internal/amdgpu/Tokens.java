package dev.gisel.mc.internal.amdgpu;

import java.util.List;

/** A place in the tokens of a line. */
final class Tokens {
    private final List<Token> all;
    private final Token end;
    private int at;

    Tokens(List<Token> all) {
        this.all = all;
        Token last = all.isEmpty() ? new Token("", 1) : all.get(all.size() - 1);
        end = new Token("", last.column() + last.text().length());
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return at + ahead < all.size() ? all.get(at + ahead) : end;
    }

    Token next() {
        Token token = peek();
        at++;
        return token;
    }

    boolean take(String text) {
        boolean isNext = peek().is(text);
        at += isNext ? 1 : 0;
        return isNext;
    }

    /** Takes a word with the parenthesis after it. */
    boolean takeCall(String name) {
        return peek(1).is("(") && take(name) && take("(");
    }

    void expect(String text) {
        if (!take(text)) {
            throw peek().unexpected("'" + text + "'");
        }
    }
}
