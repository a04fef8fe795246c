package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The dominator tree of a function's reachable blocks, by Lengauer and Tarjan's method with path compression. It holds
 * until the edges change. Queries take constant time.
 */
public final class Dominators {
    private static final int NONE = -1;

    private final DepthFirstOrder order;
    // These are indexed by the blocks' depth-first numbers.
    private final int[] immediate;
    private final int[] treeStart;
    private final int[] treeSize;

    public Dominators(MachineFunction function) {
        order = new DepthFirstOrder(function);
        immediate = immediateDominators(order);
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

    private static int[] immediateDominators(DepthFirstOrder order) {
        int count = order.size();
        Forest forest = new Forest(count);
        int[] immediate = new int[count];
        int[] firstWaiting = new int[count];
        int[] nextWaiting = new int[count];
        Arrays.fill(firstWaiting, NONE);
        for (int node = count - 1; node > 0; node--) {
            for (Block predecessor : order.block(node).predecessors()) {
                int from = order.numberOf(predecessor);
                if (from != NONE) {
                    forest.semi[node] = Math.min(forest.semi[node], forest.semi[forest.lowestOnPath(from)]);
                }
            }
            nextWaiting[node] = firstWaiting[forest.semi[node]];
            firstWaiting[forest.semi[node]] = node;
            int parent = order.parent(node);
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

    public boolean isReachable(Block block) {
        return order.numberOf(block) != NONE;
    }

    /** Returns the nearest other block on every path to this one; null for the entry and for unreachable blocks. */
    public @Nullable Block immediateDominator(Block block) {
        int node = order.numberOf(block);
        return node <= 0 ? null : order.block(immediate[node]);
    }

    /** Whether every path to the second block passes the first. So a block dominates itself and all unreachable ones. */
    public boolean dominates(Block first, Block second) {
        int above = order.numberOf(first);
        int below = order.numberOf(second);
        if (above == NONE || below == NONE) {
            return below == NONE;
        }
        return treeStart[above] <= treeStart[below] && treeStart[below] < treeStart[above] + treeSize[above];
    }

    /** Whether the first instruction is the second, or runs before it on every path. */
    public boolean dominates(Instr first, Instr second) {
        return first.block() == second.block()
                ? first == second || first.isBefore(second)
                : dominates(first.block(), second.block());
    }
}
