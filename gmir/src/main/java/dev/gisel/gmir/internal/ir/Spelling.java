package dev.gisel.gmir.internal.ir;

import java.util.Collection;
import java.util.Locale;

/** Finds the right name that a wrong one was meant to be. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 100;

    private Spelling() {}

    /** Returns "did you mean 'X'?" with the prefix before X, or empty if no name is near. */
    public static String hint(String prefix, String wrong, Collection<String> names) {
        if (wrong.length() > LONGEST_COMPARED) {
            return "";
        }
        String folded = wrong.toLowerCase(Locale.ROOT);
        String best = null;
        int bestDistance = Math.max(2, wrong.length() / 3) + 1;
        for (String name : names) {
            if (Math.abs(name.length() - wrong.length()) < bestDistance) {
                int distance = distance(folded, name.toLowerCase(Locale.ROOT));
                if (distance < bestDistance) {
                    best = name;
                    bestDistance = distance;
                }
            }
        }
        return best == null ? "" : "did you mean '" + prefix + best + "'?";
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours. */
    private static int distance(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
