package dev.gisel.checks.internal.filecheck;

import dev.gisel.checks.internal.filecheck.CheckPattern.Piece;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One search for a pattern. As POSIX asks, it finds the leftmost match, of those the longest, and gives each piece in
 * turn as much as it can take. Unless the pattern repeats one of its own captures, no place is tried twice.
 * An interrupt cancels it.
 */
final class LongestMatch {
    private final List<Piece> pieces;
    private final boolean ignoreCase;
    private final Region region;
    private final byte[] input;
    private final byte[] @Nullable [] texts;
    private final Regex.@Nullable Visits[] visits;
    private final IntArrayList ends = new IntArrayList();

    /** Where each piece starts, and the last one ends. */
    private final int[] bounds;

    private int @Nullable [] best;

    private LongestMatch(CheckPattern pattern, Region region, CheckVariables bindings) {
        this.pieces = pattern.pieces();
        this.ignoreCase = pattern.ignoreCase();
        this.region = region;
        this.input = region.source().bytes;
        this.texts = new byte[pieces.size()][];
        this.visits = new Regex.Visits[pieces.size()];
        this.bounds = new int[pieces.size() + 1];
        boolean dependsOnPath = false;
        for (int i = pieces.size() - 1; i >= 0; i--) {
            Piece piece = pieces.get(i);
            if (piece instanceof CheckPattern.Fixed fixed) {
                texts[i] = fixed.text(bindings);
            } else if (piece instanceof CheckPattern.Wild wild) {
                visits[i] = dependsOnPath ? null : wild.regex().newVisits();
            } else {
                dependsOnPath = true;
            }
        }
    }

    /** Returns the match, with its captures in {@code bindings}, or null. Throws {@link NoValue}. */
    static @Nullable Region find(CheckPattern pattern, Region region, CheckVariables bindings) {
        int[] found = new LongestMatch(pattern, region, bindings).leftmost();
        if (found == null) {
            return null;
        }
        for (int i = 0; i + 1 < found.length; i++) {
            Variable variable = pattern.pieces().get(i).defines();
            if (variable != null) {
                bindings.set(variable, Arrays.copyOfRange(region.source().bytes, found[i], found[i + 1]));
            }
        }
        return region.between(found[0], found[found.length - 1]);
    }

    private int @Nullable [] leftmost() {
        byte[] opening = texts[0];
        for (int start = region.from(); start <= region.to() && best == null; start++) {
            if (opening == null || standsAt(opening, start)) {
                for (Regex.Visits each : visits) {
                    if (each != null) {
                        each.advanceTo(start);
                    }
                }
                extend(0, start);
            }
        }
        return best;
    }

    private void extend(int index, int at) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        bounds[index] = at;
        if (index == pieces.size()) {
            if (best == null || at > best[index]) {
                best = bounds.clone();
            }
            return;
        }
        byte[] text = texts[index];
        if (text != null) {
            if (standsAt(text, at)) {
                extend(index + 1, at + text.length);
            }
        } else if (pieces.get(index) instanceof CheckPattern.Wild wild) {
            int floor = ends.size();
            wild.regex().findEnds(region, at, visits[index], ends);
            while (ends.size() > floor) {
                extend(index + 1, ends.removeAtIndex(ends.size() - 1));
            }
        } else if (pieces.get(index) instanceof CheckPattern.Again again) {
            int from = bounds[again.piece()];
            int length = bounds[again.piece() + 1] - from;
            if (length <= region.to() - at && Arrays.equals(input, from, from + length, input, at, at + length)) {
                extend(index + 1, at + length);
            }
        }
    }

    private boolean standsAt(byte[] text, int at) {
        if (text.length > region.to() - at) {
            return false;
        }
        for (int i = 0; i < text.length; i++) {
            if (text[i] != input[at + i] && !(ignoreCase && Bytes.lower(text[i]) == Bytes.lower(input[at + i]))) {
                return false;
            }
        }
        return true;
    }
}
