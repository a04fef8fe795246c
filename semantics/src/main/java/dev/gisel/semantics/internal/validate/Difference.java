package dev.gisel.semantics.internal.validate;

/**
 * The first thing in which a run does not refine the original's.
 *
 * @param what the thing, as {@code gisel run --print} names it
 * @param lane the lane in which it shows
 * @param expected what {@code gisel run} prints for that lane of the original
 * @param found the same for the other function
 */
public record Difference(String what, int lane, String expected, String found) {}
