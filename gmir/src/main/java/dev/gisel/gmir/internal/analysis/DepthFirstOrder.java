package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbers the reachable blocks in the order in which a depth-first walk from the entry meets them. */
final class DepthFirstOrder {
    private final List<Block> blocks = new ArrayList<>();
    private final int[] numbers;
    private final int[] parents;
    private final int[] lastDescendants;

    DepthFirstOrder(MachineFunction function) {
        int limit = function.blockNumberLimit();
        numbers = new int[limit];
        parents = new int[limit];
        lastDescendants = new int[limit];
        Arrays.fill(numbers, -1);
        int[] successorsSeen = new int[limit];
        int node = limit == 0 ? -1 : meet(function.entry(), -1);
        while (node >= 0) {
            List<Block> successors = blocks.get(node).successors();
            if (successorsSeen[node] == successors.size()) {
                lastDescendants[node] = blocks.size() - 1;
                node = parents[node];
                continue;
            }
            // The last successor comes first, as for LLVM: that decides which entry heads an irreducible cycle.
            Block successor = successors.get(successors.size() - ++successorsSeen[node]);
            if (numberOf(successor) < 0) {
                node = meet(successor, node);
            }
        }
    }

    private int meet(Block block, int parent) {
        int node = blocks.size();
        blocks.add(block);
        numbers[block.number()] = node;
        parents[node] = parent;
        return node;
    }

    int size() {
        return blocks.size();
    }

    Block block(int node) {
        return blocks.get(node);
    }

    /** Returns -1 for a block that is unreachable, or newer than this order. */
    int numberOf(Block block) {
        return block.number() < numbers.length ? numbers[block.number()] : -1;
    }

    int parent(int node) {
        return parents[node];
    }

    /** Whether the walk met the second node at or below the first. */
    boolean isAncestor(int above, int below) {
        return above <= below && below <= lastDescendants[above];
    }
}
