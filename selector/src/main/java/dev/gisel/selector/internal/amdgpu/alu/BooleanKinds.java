package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.ir.Generic.COPY;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import java.util.BitSet;

/** Tells a lane mask from one boolean for the wave. On wave32 both get the same class, which replaces their bank. */
public final class BooleanKinds {
    private final BitSet scalars = new BitSet();
    private final BitSet laneMasks = new BitSet();

    private BooleanKinds() {}

    private static BooleanKinds of(MachineFunction function) {
        return function.attachment(BooleanKinds.class, unused -> new BooleanKinds());
    }

    public static void note(MachineFunction function) {
        BooleanKinds kinds = of(function);
        for (Reg reg : function.regs()) {
            if (reg.type() == S1) {
                kinds.scalars.set(reg.number(), reg.bank() == SGPR);
                kinds.laneMasks.set(reg.number(), reg.bank() == VCC);
            }
        }
    }

    /** Whether the register came to selection on the bank of lane masks. */
    static boolean startedAsLaneMask(Instr def) {
        return of(def.function()).laneMasks.get(def.reg(0).number());
    }

    static boolean isLaneMask(Reg reg, Gpu gpu) {
        RegClass regClass = reg.regClass();
        if (regClass == null) {
            return reg.bank() == VCC;
        }
        if (reg.type() != S1 || !gpu.boolClass().includes(regClass)) {
            return false;
        }
        Instr def = reg.def();
        if (def == null) {
            return true;
        }
        // LLVM takes a boolean of this class for a lane mask unless it is a truncation.
        boolean looksLikeMask = !def.is(G_TRUNC);
        boolean isMask = looksLikeMask
                ? !of(def.function()).scalars.get(reg.number()) && !(def.is(COPY) && def.reg(1) == Registers.SCC)
                : startedAsLaneMask(def);
        return (isMask == looksLikeMask || def.function().corrects(Correction.SCALAR_BOOLEAN)) ? isMask : looksLikeMask;
    }
}
