package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;

/** An instruction of a processor, of which all that is known is its row in the facts. */
public final class MachineOpcode implements Opcode {
    private final String name;
    private final PerRelease<OpcodeInfo> facts;

    public MachineOpcode(String name, PerRelease<OpcodeInfo> facts) {
        this.name = name;
        this.facts = facts;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public PerRelease<OpcodeInfo> facts() {
        return facts;
    }

    @Override
    public String toString() {
        return name;
    }
}
