package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Instr;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.jspecify.annotations.Nullable;

/** A stack that holds an instruction at most once, and from which any can be taken out. */
public final class Worklist {
    private final List<@Nullable Instr> stack = new ArrayList<>();
    private final IntIntHashMap positions = new IntIntHashMap();

    /** Pushes the instruction, unless it is waiting already. */
    public void add(Instr instr) {
        if (positions.getIfAbsentPut(instr.id(), stack.size()) == stack.size()) {
            stack.add(instr);
        }
    }

    public void remove(Instr instr) {
        int position = positions.removeKeyIfAbsent(instr.id(), -1);
        if (position >= 0) {
            stack.set(position, null);
        }
    }

    public boolean isEmpty() {
        return positions.isEmpty();
    }

    public Instr pop() {
        Instr top = null;
        while (top == null) {
            top = stack.remove(stack.size() - 1);
        }
        positions.remove(top.id());
        return top;
    }
}
