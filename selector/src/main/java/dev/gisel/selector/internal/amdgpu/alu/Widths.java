package dev.gisel.selector.internal.amdgpu.alu;

import dev.gisel.selector.internal.Condition;

/** Conditions on the sizes of operands. */
final class Widths {
    private Widths() {}

    static Condition fitsDword(int operand) {
        return Condition.of(
                "a value of at most 32 bits", root -> root.type(operand).size() <= 32);
    }
}
