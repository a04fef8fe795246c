package dev.gisel.legalizer;

import java.util.Optional;

/**
 * Legalization rules that come before the built-in ones. Hand one to {@code Gisel.withPlugin}, or name its class in a
 * jar's {@code META-INF/services/dev.gisel.legalizer.RulePlugin} and pass the jar to {@code --plugin}.
 *
 * <pre>{@code
 * public void define(Rules rules) {
 *     rules.of("G_ADD", "G_SUB").clampScalar("dwords-only", 0, LLT.S32, LLT.S32);
 * }
 * }</pre>
 */
@FunctionalInterface
public interface RulePlugin {
    /** Declares the rules for one GPU. The rules may then run on many threads at once. */
    void define(Rules rules);

    /** Returns further rules in the rule language, for any stage. They come before those of {@link #define}. */
    default Optional<String> ruleText() {
        return Optional.empty();
    }
}
