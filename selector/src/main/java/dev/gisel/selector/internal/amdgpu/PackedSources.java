package dev.gisel.selector.internal.amdgpu;

import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;

/** Finds the modifiers of a packed operation's source. */
final class PackedSources {
    private PackedSources() {}

    static Source fold(Reg reg, boolean mayChooseHalves) {
        Instr negation = reg.type() == V2S16 ? reg.def(G_FNEG) : null;
        return negation == null
                ? new Source(reg, reg, Source.HIGH_FROM_HIGH)
                : new Source(reg, negation.reg(1), Source.HIGH_FROM_HIGH | Source.NEG | Source.NEG_HIGH);
    }
}
