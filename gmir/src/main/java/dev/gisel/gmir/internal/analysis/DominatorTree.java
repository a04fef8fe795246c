package dev.gisel.gmir.internal.analysis;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The dominator tree of a graph, by Lengauer and Tarjan's method with path compression. */
final class DominatorTree {
    private static final int NONE = Digraph.NONE;

    private final DepthFirstOrder order;
    // These are indexed by depth-first rank.
    private final int[] immediate;
    private final int[] treeStart;
    private final int[] treeSize;

    DominatorTree(Digraph graph, Digraph reversed, int root) {
        order = new DepthFirstOrder(graph, root);
        immediate = immediateDominators(order, reversed);
        int count = order.size();
        treeSize = new int[count];
        treeStart = new int[count];
        Arrays.fill(treeSize, 1);
        for (int node = count - 1; node > 0; node--) {
            treeSize[immediate[node]] += treeSize[node];
        }
        int[] taken = new int[count];
        for (int node = 1; node < count; node++) {
            int parent = immediate[node];
            treeStart[node] = treeStart[parent] + 1 + taken[parent];
            taken[parent] += treeSize[node];
        }
    }

    private static int[] immediateDominators(DepthFirstOrder order, Digraph reversed) {
        int count = order.size();
        Forest forest = new Forest(count);
        int[] immediate = new int[count];
        int[] firstWaiting = new int[count];
        int[] nextWaiting = new int[count];
        Arrays.fill(firstWaiting, NONE);
        for (int node = count - 1; node > 0; node--) {
            for (int index = 0; index < reversed.successorCount(order.nodeAt(node)); index++) {
                int from = order.rankOf(reversed.successor(order.nodeAt(node), index));
                if (from != NONE) {
                    forest.semi[node] = Math.min(forest.semi[node], forest.semi[forest.lowestOnPath(from)]);
                }
            }
            nextWaiting[node] = firstWaiting[forest.semi[node]];
            firstWaiting[forest.semi[node]] = node;
            int parent = order.parentRank(node);
            forest.ancestor[node] = parent;
            for (int waiting = firstWaiting[parent]; waiting != NONE; waiting = nextWaiting[waiting]) {
                int lowest = forest.lowestOnPath(waiting);
                immediate[waiting] = forest.semi[lowest] < forest.semi[waiting] ? lowest : parent;
            }
            firstWaiting[parent] = NONE;
        }
        for (int node = 1; node < count; node++) {
            if (immediate[node] != forest.semi[node]) {
                immediate[node] = immediate[immediate[node]];
            }
        }
        return immediate;
    }

    /** The part of the depth-first tree that is done, with each node's semidominator. */
    private static final class Forest {
        final int[] semi;
        final int[] ancestor;
        private final int[] lowest;
        private final int[] path;

        Forest(int count) {
            semi = new int[count];
            ancestor = new int[count];
            path = new int[count];
            for (int node = 0; node < count; node++) {
                semi[node] = node;
                ancestor[node] = NONE;
            }
            lowest = semi.clone();
        }

        int lowestOnPath(int node) {
            int length = 0;
            for (int at = node; ancestor[at] != NONE && ancestor[ancestor[at]] != NONE; at = ancestor[at]) {
                path[length++] = at;
            }
            while (length > 0) {
                int at = path[--length];
                if (semi[lowest[ancestor[at]]] < semi[lowest[at]]) {
                    lowest[at] = lowest[ancestor[at]];
                }
                ancestor[at] = ancestor[ancestor[at]];
            }
            return lowest[node];
        }
    }

    DepthFirstOrder order() {
        return order;
    }

    boolean reaches(int node) {
        return order.rankOf(node) != NONE;
    }

    /** Returns {@link Digraph#NONE} for the root and for what it does not reach. */
    int parent(int node) {
        int rank = order.rankOf(node);
        return rank <= 0 ? NONE : order.nodeAt(immediate[rank]);
    }

    /** Returns the node's place in a walk of the tree that puts parents first. */
    int place(int node) {
        return reaches(node) ? treeStart[order.rankOf(node)] : NONE;
    }

    boolean dominates(int first, int second) {
        int above = order.rankOf(first);
        int below = order.rankOf(second);
        if (above == NONE || below == NONE) {
            return below == NONE;
        }
        return treeStart[above] <= treeStart[below] && treeStart[below] < treeStart[above] + treeSize[above];
    }

    /** Returns the graph that leads from each node to those that it does not dominate, but a predecessor of which it does. */
    Digraph frontiers(Digraph reversed) {
        IntArrayList from = new IntArrayList();
        IntArrayList to = new IntArrayList();
        int[] lastAdded = new int[reversed.size()];
        Arrays.fill(lastAdded, NONE);
        for (int node = 0; node < reversed.size(); node++) {
            for (int index = 0; index < reversed.successorCount(node); index++) {
                for (int at = reversed.successor(node, index);
                        at != parent(node) && reaches(at) && lastAdded[at] != node;
                        at = parent(at)) {
                    lastAdded[at] = node;
                    from.add(at);
                    to.add(node);
                }
            }
        }
        return new Digraph(reversed.size(), from, to);
    }
}
