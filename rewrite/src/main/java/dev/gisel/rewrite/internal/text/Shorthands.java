package dev.gisel.rewrite.internal.text;

import dev.gisel.rewrite.internal.tree.Expr;
import java.util.List;
import java.util.Map;

/** Functions that are defined in the language itself. The parser writes them out, so nothing else needs to know them. */
final class Shorthands {
    /** The parameters are {@code N}, a number; {@code T}, a type; and {@code X}, a register. */
    record Definition(List<String> parameters, Expr.Kind result, String text) {}

    static final Map<String, Expr.Kind> PARAMETERS =
            Map.of("N", Expr.Kind.NUMBER, "T", Expr.Kind.TYPE, "X", Expr.Kind.REGISTER);

    static final Map<String, Definition> ALL = Map.of(
            "bits", number("size(element(T))", "T"),
            "ones", number("(1 << N) - 1", "N"),
            "unsigned", number("N & ones(bits(T))", "N", "T"),
            "sign_bit", number("1 << bits(T) - 1", "T"),
            "least", number("unsigned(known_ones(X), type(X))", "X"),
            "most", number("unsigned(-1 - known_zeros(X), type(X))", "X"),
            "signed_least", number("known_ones(X) | (-1 - known_zeros(X)) & -sign_bit(type(X))", "X"),
            "signed_most", number("(-1 - known_zeros(X)) & (known_ones(X) | sign_bit(type(X)) - 1)", "X"),
            "is_mask", new Definition(List.of("N"), Expr.Kind.TRUTH, "N > 0 and is_pow2(N + 1)"));

    private Shorthands() {}

    private static Definition number(String text, String... parameters) {
        return new Definition(List.of(parameters), Expr.Kind.NUMBER, text);
    }
}
