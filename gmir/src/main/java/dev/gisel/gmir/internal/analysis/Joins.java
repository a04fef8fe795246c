package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.TreeMap;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Finds where the lanes that a branch has parted meet again, and which cycles they leave at different times.
 *
 * <p>It works on a graph without cycles. Each cycle has an extra node, its <i>repeat</i>, which takes the edges back to
 * the header and leads to all exits: lanes that go round again may later leave by any of them. Each side of the branch
 * carries a colour forward, and a node that gets two is a join and starts a colour of its own. A colour crosses all that
 * a node dominates in one step, so that nested branches do not walk the same blocks again and again.
 */
final class Joins {
    interface Listener {
        void meetAt(Block join, Block branch);

        void leaveApart(Cycle cycle);
    }

    private final Cycles cycles;
    private final Block[] blocks;
    private final Digraph graph;
    private final DominatorTree dominators;
    private final Digraph frontiers;
    private final int[] colours;
    /** The coloured nodes that are yet to pass their colour on, by their place in a topological order. */
    private final TreeMap<Integer, Integer> waiting = new TreeMap<>();

    Joins(MachineFunction function, Cycles cycles) {
        this.cycles = cycles;
        blocks = Digraph.blocksByNumber(function);
        IntArrayList from = new IntArrayList();
        IntArrayList to = new IntArrayList();
        for (Block block : blocks) {
            for (Block successor : block.successors()) {
                from.add(block.number());
                to.add(nodeAfter(block, successor));
            }
        }
        for (Cycle cycle : cycles.all()) {
            for (Block exit : cycle.exits) {
                from.add(repeatOf(cycle));
                to.add(nodeAfter(cycle.header(), exit));
            }
        }
        graph = new Digraph(blocks.length + cycles.all().size(), from, to);
        Digraph reversed = graph.reversed();
        dominators = new DominatorTree(graph, reversed, function.entry().number());
        frontiers = dominators.frontiers(reversed);
        colours = new int[graph.size()];
    }

    private int nodeAfter(Block block, Block successor) {
        Cycle cycle = cycles.innermost(successor);
        return cycle != null && cycle.header() == successor && cycle.contains(block)
                ? repeatOf(cycle)
                : successor.number();
    }

    private int repeatOf(Cycle cycle) {
        return blocks.length + cycle.index;
    }

    private Block blockOf(int node) {
        return node < blocks.length
                ? blocks[node]
                : cycles.all().get(node - blocks.length).header();
    }

    /** Follows the lanes from a reachable block that ends in a divergent branch. */
    void follow(Block branch, Listener listener) {
        waiting.clear();
        for (int index = 0; index < graph.successorCount(branch.number()); index++) {
            int side = graph.successor(branch.number(), index);
            paint(side, side, branch, listener);
        }
        Cycle around = cycles.innermost(branch);
        while (waiting.size() > 1) {
            int node = waiting.pollFirstEntry().getValue();
            // Past a node that all ways to the repeat cross, no other colour is left in the cycle.
            if (around != null && dominators.dominates(node, repeatOf(around))) {
                reportExits(around, colours[node], listener);
                paintSuccessors(graph, repeatOf(around), colours[node], branch, listener);
                around = around.parent;
            } else {
                paintSuccessors(frontiers, node, colours[node], branch, listener);
            }
        }
    }

    // All that waits now has left the cycle.
    private void reportExits(Cycle cycle, int stayingColour, Listener listener) {
        for (int exit : waiting.values()) {
            if (colours[exit] != stayingColour) {
                Cycle left = cycle;
                while (left.parent != null && !left.parent.contains(blockOf(exit))) {
                    left = left.parent;
                }
                listener.leaveApart(left);
            }
        }
    }

    private void paintSuccessors(Digraph edges, int node, int colour, Block branch, Listener listener) {
        for (int index = 0; index < edges.successorCount(node); index++) {
            paint(edges.successor(node, index), colour, branch, listener);
        }
    }

    private void paint(int node, int colour, Block branch, Listener listener) {
        if (waiting.put(dominators.order().forwardPlace(node), node) == null) {
            colours[node] = colour;
        } else if (colours[node] != colour) {
            colours[node] = node;
            listener.meetAt(blockOf(node), branch);
        }
    }
}
