package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import org.jspecify.annotations.Nullable;

/** Which blocks dominate, or post-dominate, which. It holds until the edges change. Queries take constant time. */
public final class Dominators {
    private final Block[] blocks;
    private final DominatorTree tree;

    public Dominators(MachineFunction function) {
        this(function, false);
    }

    private Dominators(MachineFunction function, boolean backwards) {
        blocks = Digraph.blocksByNumber(function);
        Digraph flow = Digraph.of(function, false);
        tree = backwards
                ? new DominatorTree(flow.reversed(), flow, blocks.length)
                : new DominatorTree(
                        flow,
                        flow.reversed(),
                        blocks.length == 0 ? 0 : function.entry().number());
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

    /** Returns a number that is lower for a block than for those that it dominates. */
    public int place(Block block) {
        return tree.place(block.number());
    }
}
