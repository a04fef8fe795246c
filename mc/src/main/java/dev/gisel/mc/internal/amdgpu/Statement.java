package dev.gisel.mc.internal.amdgpu;

import java.util.List;

/** An instruction as it is written, before an encoding is chosen. */
record Statement(Token mnemonic, List<Written> operands, List<Setting> settings, int endColumn) {
    /**
     * An operand.
     *
     * @param argument for a number, a constant with the bits of its long or double
     */
    record Written(SlotValue argument, boolean isFloat, boolean isNegated, boolean isAbsolute, int column) {}

    /**
     * A modifier.
     *
     * @param value of a list, the first entry is the lowest bit
     */
    record Setting(String name, int value, Token token) {}
}
