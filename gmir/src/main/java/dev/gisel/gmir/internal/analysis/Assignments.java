package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The blocks in which a variable may change: those that assign it, the entry, and those where their values meet. */
public final class Assignments {
    private final Dominators dominators;
    private final Set<Block> meetings = new HashSet<>();
    private final TreeMap<Integer, Block> byPlace = new TreeMap<>();
    private final Map<Block, Block> nextAbove = new HashMap<>();

    /** The entry must reach every block. */
    public Assignments(Block entry, Collection<Block> assigning, Dominators dominators) {
        this.dominators = dominators;
        List<Block> changing = new ArrayList<>(assigning);
        changing.add(entry);
        for (int index = 0; index < changing.size(); index++) {
            for (Block meeting : dominators.frontier(changing.get(index))) {
                if (meetings.add(meeting)) {
                    changing.add(meeting);
                }
            }
        }
        for (Block block : changing) {
            byPlace.put(dominators.place(block), block);
        }
        Block previous = entry;
        for (Block block : byPlace.values()) {
            nextAbove.put(block, climb(previous, block));
            previous = block;
        }
    }

    public boolean meetIn(Block block) {
        return meetings.contains(block);
    }

    /** Returns the nearest such block that dominates this one and is another. The entry has none. */
    public Block lastBefore(Block block) {
        return climb(byPlace.lowerEntry(dominators.place(block)).getValue(), block);
    }

    private Block climb(Block from, Block below) {
        Block above = from;
        while (!dominators.dominates(above, below)) {
            above = Objects.requireNonNull(nextAbove.get(above));
        }
        return above;
    }
}
