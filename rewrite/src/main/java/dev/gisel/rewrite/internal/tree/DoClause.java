package dev.gisel.rewrite.internal.tree;

import org.jspecify.annotations.Nullable;

/**
 * What follows {@code do}.
 *
 * @param typeIndex the type that the action changes into {@code type}, or -1
 * @param argument the reason of {@code unsupported}, a bank, the name that is called, or the new type in words
 */
public record DoClause(
        Place place, String action, int typeIndex, @Nullable Expr type, String argument) implements RuleTree.Body {
    public static final String BANK = "bank";
    public static final String CALL = "call";
}
