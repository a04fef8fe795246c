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

    static final Map<String, Definition> ALL = Map.ofEntries(
            Map.entry(
                    "keeps_denormals",
                    new Definition(
                            List.of("T"),
                            Expr.Kind.TRUTH,
                            "bits(T) = 32 and mode(fp32-input-denormals) and mode(fp32-output-denormals)"
                                    + " or bits(T) != 32 and mode(fp64-fp16-input-denormals) and mode(fp64-fp16-output-denormals)")),
            Map.entry("infinity", number("ones(3 * log2(bits(T)) - 7) << bits(T) + 6 - 3 * log2(bits(T))", "T")),
            Map.entry("float_rank", number("N ^ (N >> bits(T)) & sign_bit(T) - 1", "N", "T")),
            Map.entry("bits", number("size(element(T))", "T")),
            Map.entry("ones", number("(1 << N) - 1", "N")),
            Map.entry("unsigned", number("N & ones(bits(T))", "N", "T")),
            Map.entry("sign_bit", number("1 << bits(T) - 1", "T")),
            Map.entry("least", number("unsigned(known_ones(X), type(X))", "X")),
            Map.entry("most", number("unsigned(-1 - known_zeros(X), type(X))", "X")),
            Map.entry("signed_least", number("known_ones(X) | (-1 - known_zeros(X)) & -sign_bit(type(X))", "X")),
            Map.entry("signed_most", number("(-1 - known_zeros(X)) & (known_ones(X) | sign_bit(type(X)) - 1)", "X")),
            Map.entry("is_mask", new Definition(List.of("N"), Expr.Kind.TRUTH, "N > 0 and is_pow2(N + 1)")));

    private Shorthands() {}

    private static Definition number(String text, String... parameters) {
        return new Definition(List.of(parameters), Expr.Kind.NUMBER, text);
    }
}
