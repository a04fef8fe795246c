package dev.gisel.gmir.internal.analysis;

import java.util.Arrays;

/** Ranks the nodes that a root reaches in the order in which a depth-first walk meets them. */
final class DepthFirstOrder {
    private final int[] nodes;
    private final int[] ranks;
    // These are indexed by rank.
    private final int[] parents;
    private final int[] lastDescendants;
    private final int[] finishTimes;
    private int size;

    DepthFirstOrder(Digraph graph, int root) {
        nodes = new int[graph.size()];
        ranks = new int[graph.size()];
        parents = new int[graph.size()];
        lastDescendants = new int[graph.size()];
        finishTimes = new int[graph.size()];
        Arrays.fill(ranks, Digraph.NONE);
        int[] successorsSeen = new int[graph.size()];
        int finished = 0;
        int rank = meet(root, Digraph.NONE);
        while (rank != Digraph.NONE) {
            if (successorsSeen[rank] == graph.successorCount(nodes[rank])) {
                lastDescendants[rank] = size - 1;
                finishTimes[rank] = finished++;
                rank = parents[rank];
                continue;
            }
            int successor = graph.successor(nodes[rank], successorsSeen[rank]++);
            if (ranks[successor] == Digraph.NONE) {
                rank = meet(successor, rank);
            }
        }
    }

    private int meet(int node, int parent) {
        nodes[size] = node;
        ranks[node] = size;
        parents[size] = parent;
        return size++;
    }

    int size() {
        return size;
    }

    int nodeAt(int rank) {
        return nodes[rank];
    }

    /** Returns {@link Digraph#NONE} for a node that is not reached. */
    int rankOf(int node) {
        return node < ranks.length ? ranks[node] : Digraph.NONE;
    }

    int parentRank(int rank) {
        return parents[rank];
    }

    /** Whether the walk met the second node at or below the first. */
    boolean isAncestor(int above, int below) {
        return ranks[above] <= ranks[below] && ranks[below] <= lastDescendants[ranks[above]];
    }

    /** Returns a reached node's place in reverse post-order. */
    int forwardPlace(int node) {
        return size - 1 - finishTimes[ranks[node]];
    }
}
