package dev.gisel.selector.internal.amdgpu.alu;

import dev.gisel.selector.internal.Requirement;

/** Conditions on the sizes of operands. */
final class Widths {
    private Widths() {}

    static Requirement fitsDword(int operand) {
        return Requirement.of(
                "a value of at most 32 bits", root -> root.type(operand).size() <= 32);
    }
}
