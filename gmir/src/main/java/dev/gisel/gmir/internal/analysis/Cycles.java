package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.MachineFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;
import org.jspecify.annotations.Nullable;

/** The nest of a function's cycles, irreducible ones too. It holds until the edges change. */
public final class Cycles {
    private final DepthFirstOrder order;
    private final List<Cycle> cycles = new ArrayList<>();
    // These are indexed by block number.
    private final @Nullable Cycle[] innermost;
    private final int[] places;
    private final int[] enclosingHeader;
    /** For each cycle, its own blocks and its children's headers, as they were found. */
    private final List<List<Block>> members = new ArrayList<>();

    private final List<Block> blocks;
    private final boolean plain;

    public Cycles(MachineFunction function) {
        Block[] byNumber = Digraph.blocksByNumber(function);
        // Taking the last successor first gives an irreducible cycle the header that it has for LLVM.
        order = new DepthFirstOrder(
                Digraph.of(function, true),
                byNumber.length == 0 ? 0 : function.entry().number());
        innermost = new Cycle[byNumber.length];
        places = new int[byNumber.length];
        enclosingHeader = new int[byNumber.length];
        Arrays.fill(places, Digraph.NONE);
        Arrays.fill(enclosingHeader, Digraph.NONE);
        for (int rank = order.size() - 1; rank >= 0; rank--) {
            if (order.nodeAt(rank) < byNumber.length) {
                growFrom(byNumber[order.nodeAt(rank)]);
            }
        }
        blocks = layOut(byNumber);
        findExits();
        boolean allPlain = true;
        for (Block block : byNumber) {
            allPlain &= block == null
                    || (isReachable(block)
                            && (block != function.entry()
                                    || block.predecessors().isEmpty()));
        }
        for (Cycle cycle : cycles) {
            allPlain &= cycle.isReducible();
        }
        plain = allPlain;
    }

    /** Whether the entry reaches every block and is in no cycle, and every cycle is a natural loop. */
    public boolean arePlain() {
        return plain;
    }

    // Walks backwards from the edges that return to the header. Inner cycles are done, and are crossed in one step.
    private void growFrom(Block header) {
        List<Block> waiting = new ArrayList<>(0);
        addPredecessors(header, header, waiting);
        if (waiting.isEmpty()) {
            return;
        }
        Cycle cycle = new Cycle(this, cycles.size(), header);
        List<Block> own = new ArrayList<>(List.of(header));
        cycles.add(cycle);
        members.add(own);
        innermost[header.number()] = cycle;
        cycle.size = 1;
        while (!waiting.isEmpty()) {
            Block block = waiting.remove(waiting.size() - 1);
            int outermost = outermostHeader(block.number());
            if (outermost == header.number()) {
                continue;
            }
            enclosingHeader[outermost] = header.number();
            Cycle child = innermost[outermost];
            if (child == null) {
                innermost[outermost] = cycle;
            } else {
                child.parent = cycle;
            }
            own.add(child == null ? block : child.header());
            cycle.size += child == null ? 1 : child.size;
            for (Block entry : child == null ? List.of(block) : child.entries) {
                if (addPredecessors(entry, header, waiting)) {
                    cycle.entries.add(entry);
                }
            }
        }
    }

    /** Adds those below the header in the depth-first tree, and tells whether there is any other. */
    private boolean addPredecessors(Block block, Block header, List<Block> waiting) {
        boolean enteredFromOutside = false;
        for (Block predecessor : block.predecessors()) {
            if (order.isAncestor(header.number(), predecessor.number())) {
                waiting.add(predecessor);
            } else {
                enteredFromOutside |= isReachable(predecessor);
            }
        }
        return enteredFromOutside;
    }

    private int outermostHeader(int block) {
        int top = block;
        while (enclosingHeader[top] != Digraph.NONE) {
            top = enclosingHeader[top];
        }
        for (int at = block; at != top; ) {
            int next = enclosingHeader[at];
            enclosingHeader[at] = top;
            at = next;
        }
        return top;
    }

    private List<Block> layOut(Block[] byNumber) {
        Block[] laidOut = byNumber.clone();
        int taken = 0;
        for (int index = cycles.size() - 1; index >= 0; index--) {
            Cycle cycle = cycles.get(index);
            if (cycle.parent == null) {
                cycle.start = taken;
                taken += cycle.size;
            }
            int place = cycle.start;
            for (Block member : members.get(index)) {
                Cycle owner = Objects.requireNonNull(innermost(member));
                if (owner == cycle) {
                    places[member.number()] = place;
                    laidOut[place++] = member;
                } else {
                    owner.start = place;
                    place += owner.size;
                }
            }
        }
        return List.of(Arrays.copyOf(laidOut, taken));
    }

    private void findExits() {
        LongHashSet known = new LongHashSet();
        for (Block block : blocks) {
            for (Block successor : block.successors()) {
                for (Cycle left = innermost(block);
                        left != null
                                && !left.contains(successor)
                                && known.add((long) left.index * places.length + successor.number());
                        left = left.parent) {
                    left.exits.add(successor);
                }
            }
        }
    }

    boolean isReachable(Block block) {
        return order.rankOf(block.number()) != Digraph.NONE;
    }

    /** Returns all cycles, each before the one that holds it. */
    public List<Cycle> all() {
        return Collections.unmodifiableList(cycles);
    }

    public @Nullable Cycle innermost(Block block) {
        return innermost[block.number()];
    }

    /** Returns the blocks that are in any cycle. */
    List<Block> blocks() {
        return blocks;
    }

    int placeOf(Block block) {
        return places[block.number()];
    }
}
