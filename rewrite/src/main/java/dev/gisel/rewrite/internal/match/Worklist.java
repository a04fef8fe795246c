package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Instr;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stack that holds an instruction at most once, and from which any can be taken out. */
public final class Worklist {
    private @Nullable Instr[] stack = new Instr[16];
    private int height;
    private int count;
    /** By an instruction's id: the height of the stack with it on top, or 0. */
    private int[] heights = {};

    /** Pushes the instruction, unless it is waiting already. */
    public void add(Instr instr) {
        if (instr.id() >= heights.length) {
            heights = Arrays.copyOf(heights, instr.function().instrIdLimit() * 3 / 2 + 8);
        }
        if (heights[instr.id()] == 0) {
            if (height == stack.length) {
                stack = Arrays.copyOf(stack, 4 * height);
            }
            stack[height++] = instr;
            heights[instr.id()] = height;
            count++;
        }
    }

    public void remove(Instr instr) {
        if (instr.id() < heights.length && heights[instr.id()] != 0) {
            stack[heights[instr.id()] - 1] = null;
            heights[instr.id()] = 0;
            count--;
        }
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public Instr pop() {
        Instr top = null;
        while (top == null) {
            top = stack[--height];
        }
        remove(top);
        return top;
    }
}
