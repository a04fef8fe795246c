package dev.gisel.gmir.internal.ir;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A block's successors or predecessors, which only the block changes. The first two need no array, and few have more. */
final class Neighbours extends AbstractList<Block> implements RandomAccess {
    private static final Block[] NONE = {};

    private @Nullable Block first;
    private @Nullable Block second;
    private Block[] further = NONE;
    private int size;

    @Override
    public int size() {
        return size;
    }

    @Override
    public Block get(int index) {
        Objects.checkIndex(index, size);
        return Objects.requireNonNull(index == 0 ? first : index == 1 ? second : further[index - 2]);
    }

    void append(Block block) {
        if (size == further.length + 2) {
            further = Arrays.copyOf(further, 2 * size);
        }
        put(size++, block);
        modCount++;
    }

    void drop(int index) {
        for (int at = Objects.checkIndex(index, size); at + 1 < size; at++) {
            put(at, get(at + 1));
        }
        size--;
        modCount++;
    }

    private void put(int index, Block block) {
        switch (index) {
            case 0 -> first = block;
            case 1 -> second = block;
            default -> further[index - 2] = block;
        }
    }
}
