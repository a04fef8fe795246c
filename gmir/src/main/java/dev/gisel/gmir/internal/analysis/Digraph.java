package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** A directed graph whose nodes are numbers, kept as adjacency lists in flat arrays. */
final class Digraph {
    static final int NONE = -1;

    private final int[] starts;
    private final int[] targets;

    /** Takes the edges as two lists of their ends. A node's successors keep the order of the lists. */
    Digraph(int size, IntArrayList from, IntArrayList to) {
        starts = new int[size + 2];
        targets = new int[from.size()];
        for (int edge = 0; edge < targets.length; edge++) {
            starts[from.get(edge) + 2]++;
        }
        for (int node = 2; node < starts.length; node++) {
            starts[node] += starts[node - 1];
        }
        for (int edge = 0; edge < targets.length; edge++) {
            targets[starts[from.get(edge) + 1]++] = to.get(edge);
        }
    }

    /** Returns the control flow between the blocks' numbers. One more node follows every block that ends the function. */
    static Digraph of(MachineFunction function, boolean lastSuccessorFirst) {
        IntArrayList from = new IntArrayList();
        IntArrayList to = new IntArrayList();
        int end = function.blockNumberLimit();
        for (Block block : function.blocks()) {
            List<Block> successors = block.successors();
            for (int index = 0; index < successors.size(); index++) {
                from.add(block.number());
                to.add(successors
                        .get(lastSuccessorFirst ? successors.size() - 1 - index : index)
                        .number());
            }
            if (successors.isEmpty()) {
                from.add(block.number());
                to.add(end);
            }
        }
        return new Digraph(end + 1, from, to);
    }

    /** Returns the function's blocks, each at its number. */
    static Block[] blocksByNumber(MachineFunction function) {
        Block[] blocks = new Block[function.blockNumberLimit()];
        for (Block block : function.blocks()) {
            blocks[block.number()] = block;
        }
        return blocks;
    }

    int size() {
        return starts.length - 2;
    }

    int successorCount(int node) {
        return starts[node + 1] - starts[node];
    }

    int successor(int node, int index) {
        return targets[starts[node] + index];
    }

    Digraph reversed() {
        IntArrayList from = new IntArrayList(targets.length);
        for (int node = 0; node < size(); node++) {
            for (int index = 0; index < successorCount(node); index++) {
                from.add(node);
            }
        }
        return new Digraph(size(), new IntArrayList(targets), from);
    }
}
