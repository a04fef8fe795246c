/** Legalization rules in Java. Start at {@link dev.gisel.legalizer.RulePlugin}. */
package dev.gisel.legalizer;
