package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Blocks that can all reach each other. Its header is the entry that a depth-first walk meets first, and its children
 * are the cycles that are left without the header. With one entry it is a natural loop.
 */
public final class Cycle {
    final int index;
    final List<Block> entries = new ArrayList<>(1);
    final List<Block> exits = new ArrayList<>(2);

    @Nullable
    Cycle parent;

    // The blocks are a run of the list that all cycles share, header first.
    int start;
    int size;
    private final Cycles all;

    Cycle(Cycles all, int index, Block header) {
        this.all = all;
        this.index = index;
        entries.add(header);
    }

    public Block header() {
        return entries.get(0);
    }

    /** Returns the blocks that have a predecessor outside, the header first. */
    public List<Block> entries() {
        return Collections.unmodifiableList(entries);
    }

    /** Returns the blocks outside that have a predecessor inside. */
    public List<Block> exits() {
        return Collections.unmodifiableList(exits);
    }

    /** Returns the blocks, those of its children too. */
    public List<Block> blocks() {
        return all.blocks().subList(start, start + size);
    }

    public @Nullable Cycle parent() {
        return parent;
    }

    public boolean isReducible() {
        return entries.size() == 1;
    }

    public boolean contains(Block block) {
        int place = all.placeOf(block);
        return start <= place && place < start + size;
    }

    public boolean contains(Cycle other) {
        return contains(other.header());
    }
}
