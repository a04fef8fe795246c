package dev.gisel.waves.internal.amdgpu;

import org.eclipse.collections.impl.stack.mutable.primitive.IntArrayStack;

/**
 * Finds the least solution of equations over sets of {@link Mode}s, which form a lattice under union. A variable only
 * grows and hands on each mode once, so the time is linear in the variables and the edges between them.
 */
final class ModeSolver {
    /** What follows when a variable grows. It distributes over union, so it is told only of the new modes. */
    interface Transfer {
        void apply(int variable, int gained);
    }

    private final int[] values;
    private final int[] handedOn;
    private final IntArrayStack grown = new IntArrayStack();

    /** All variables start as the empty set. */
    ModeSolver(int variableCount) {
        values = new int[variableCount];
        handedOn = new int[variableCount];
    }

    int value(int variable) {
        return values[variable];
    }

    /** Makes a variable include some modes, and returns whether it grew. */
    boolean include(int variable, int modes) {
        if ((modes & ~values[variable]) == 0) {
            return false;
        }
        if (values[variable] == handedOn[variable]) {
            grown.push(variable);
        }
        values[variable] |= modes;
        return true;
    }

    void solve(Transfer transfer) {
        while (grown.notEmpty()) {
            int variable = grown.pop();
            int gained = values[variable] & ~handedOn[variable];
            handedOn[variable] = values[variable];
            transfer.apply(variable, gained);
        }
    }
}
