package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.internal.analysis.Cycle;
import dev.gisel.gmir.internal.analysis.Cycles;
import dev.gisel.gmir.internal.analysis.Dominators;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the wave may come back to a block. Its <i>turn</i> is the first of its post-dominators, itself included, from which
 * some lanes can return to it before they come to the next. Answers are kept, since a loop's blocks mostly share one.
 */
final class Returns {
    /** Loops are kept until together they hold the function so many times over. */
    private static final int KEPT = 8;

    /** The blocks from a turn up to the next post-dominator, and the nearest block that dominates them all. */
    record Loop(Set<Block> blocks, Block top) {}

    private final Cycles cycles;
    private final Dominators dominators;
    private final Dominators postDominators;
    private final long mostKeptBlocks;
    private final Map<Block, Optional<Block>> turns = new HashMap<>();
    private final Map<Block, Loop> loops = new HashMap<>();
    private final Map<Cycle, Block> leavingTurns = new HashMap<>();
    private long keptBlocks;

    Returns(MachineFunction function, Cycles cycles, Dominators dominators, Dominators postDominators) {
        this.cycles = cycles;
        this.dominators = dominators;
        this.postDominators = postDominators;
        mostKeptBlocks = (long) KEPT * function.blockNumberLimit();
    }

    @Nullable
    Block turnOf(Block block) {
        if (cycles.innermost(block) == null) {
            return null;
        }
        if (leftWhole(block) != null) {
            return block;
        }
        if (!turns.containsKey(block)) {
            new Walk().from(block);
        }
        return Objects.requireNonNull(turns.get(block)).orElse(null);
    }

    /** Returns the block's cycle if its next post-dominator lies outside. All such blocks of a cycle have one loop. */
    private @Nullable Cycle leftWhole(Block block) {
        Cycle cycle = cycles.innermost(block);
        Block fence = postDominators.immediateDominator(block);
        return cycle == null || (fence != null && cycle.contains(fence)) ? null : cycle;
    }

    Loop loopOf(Block turn) {
        Cycle cycle = leftWhole(turn);
        Block first = cycle == null ? turn : leavingTurns.computeIfAbsent(cycle, unseen -> turn);
        if (keptBlocks > mostKeptBlocks) {
            loops.clear();
            keptBlocks = 0;
        }
        return loops.computeIfAbsent(first, this::gather);
    }

    private Loop gather(Block turn) {
        Block fence = postDominators.immediateDominator(turn);
        Set<Block> blocks = new HashSet<>(List.of(turn));
        Deque<Block> waiting = new ArrayDeque<>(blocks);
        Block top = turn;
        while (!waiting.isEmpty()) {
            for (Block successor : waiting.pop().successors()) {
                top = Objects.requireNonNullElse(dominators.common(top, successor), top);
                if (blocks.add(successor) && successor != fence) {
                    waiting.push(successor);
                }
            }
        }
        keptBlocks += blocks.size();
        return new Loop(blocks, top);
    }

    /** Goes down a block's post-dominators until its turn is found, and so finds the turns of those that it passes. */
    private final class Walk {
        private final List<Block> passed = new ArrayList<>();
        /** Where in {@link #passed} those are that have no turn yet. */
        private final Deque<Integer> open = new ArrayDeque<>();
        /** For each block that was reached, where in {@link #passed} the first is that it must lead to. */
        private final Map<Block, Integer> leadsTo = new HashMap<>();

        void from(Block home) {
            Block at = home;
            do {
                Optional<Block> known = at == null ? Optional.empty() : turns.get(at);
                if (known != null
                        && (known.isEmpty() || loopOf(known.get()).blocks.contains(home))) {
                    settle(0, known);
                } else {
                    at = pass(Objects.requireNonNull(at));
                }
            } while (!open.isEmpty());
        }

        private @Nullable Block pass(Block block) {
            Block fence = postDominators.immediateDominator(block);
            open.push(passed.size());
            leadsTo.put(block, passed.size());
            passed.add(block);
            Deque<Block> waiting = new ArrayDeque<>(List.of(block));
            while (!waiting.isEmpty()) {
                for (Block successor : waiting.pop().successors()) {
                    Integer earlier = leadsTo.putIfAbsent(successor, passed.size());
                    if (earlier == null && successor != fence) {
                        waiting.push(successor);
                    } else if (earlier != null && (successor == block || postDominators.isReachable(successor))) {
                        settle(earlier, Optional.of(block));
                    }
                }
            }
            return fence;
        }

        private void settle(int from, Optional<Block> turn) {
            while (!open.isEmpty() && open.element() >= from) {
                turns.put(passed.get(open.pop()), turn);
            }
        }
    }
}
