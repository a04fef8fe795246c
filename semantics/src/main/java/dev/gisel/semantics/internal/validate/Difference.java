package dev.gisel.semantics.internal.validate;

/**
 * The first thing in which a run does not refine the original's.
 *
 * @param what a register or a place in memory, as {@code gisel run --print} names it, or words for anything else
 * @param lane the lane in which it shows
 */
public record Difference(String what, boolean printable, int lane, String expected, String found) {}
