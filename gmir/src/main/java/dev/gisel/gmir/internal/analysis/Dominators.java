package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which blocks dominate, or post-dominate, which. It holds until the edges change. Queries take constant time. */
public final class Dominators {
    private final Block[] blocks;
    private final DominatorTree tree;
    private final Digraph against;
    private @Nullable Digraph frontiers;

    public Dominators(MachineFunction function) {
        this(function, false);
    }

    private Dominators(MachineFunction function, boolean backwards) {
        blocks = Digraph.blocksByNumber(function);
        Digraph flow = Digraph.of(function, false);
        against = backwards ? flow : flow.reversed();
        tree = backwards
                ? new DominatorTree(flow.reversed(), against, blocks.length)
                : new DominatorTree(
                        flow, against, blocks.length == 0 ? 0 : function.entry().number());
    }

    /** Returns the post-dominators: the paths lead backwards from the function's ends, and so miss endless loops. */
    public static Dominators post(MachineFunction function) {
        return new Dominators(function, true);
    }

    public boolean isReachable(Block block) {
        return block.number() < blocks.length && tree.reaches(block.number());
    }

    /** Returns the nearest other block on every path to this one, if there is one. */
    public @Nullable Block immediateDominator(Block block) {
        int parent = tree.parent(block.number());
        return parent == Digraph.NONE || parent == blocks.length ? null : blocks[parent];
    }

    /** Whether every path to the second block passes the first. So a block dominates itself and all unreachable ones. */
    public boolean dominates(Block first, Block second) {
        return tree.dominates(first.number(), second.number());
    }

    /** Whether the first instruction is the second, or runs before it on every path from the entry. */
    public boolean dominates(Instr first, Instr second) {
        return first.block() == second.block()
                ? first == second || first.isBefore(second)
                : dominates(first.block(), second.block());
    }

    /** Returns the nearest block that dominates both, if there is one. Takes a step for each level that it climbs. */
    public @Nullable Block common(Block first, Block second) {
        Block above = first;
        while (above != null && !dominates(above, second)) {
            above = immediateDominator(above);
        }
        return above;
    }

    /** Returns the blocks where the paths that a block dominates meet others. */
    public List<Block> frontier(Block block) {
        if (frontiers == null) {
            frontiers = tree.frontiers(against);
        }
        List<Block> frontier = new ArrayList<>();
        for (int index = 0; index < frontiers.successorCount(block.number()); index++) {
            int node = frontiers.successor(block.number(), index);
            if (node < blocks.length) {
                frontier.add(blocks[node]);
            }
        }
        return frontier;
    }

    /** Returns a number that is lower for a block than for those that it dominates. */
    public int place(Block block) {
        return tree.place(block.number());
    }
}
