package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.BitSet;

/** The integers in which the control-flow pseudos keep sets of lanes. They are scalar whatever they are computed from. */
public final class WaveMasks {
    private final BitSet masks = new BitSet();

    public WaveMasks(MachineFunction function) {
        Opcode enter = Opcodes.get("SI_IF");
        Opcode flip = Opcodes.get("SI_ELSE");
        Intrinsic leave = Intrinsics.amdgcn("if.break");
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                if (instr.is(Generic.G_INTRINSIC) && instr.intrinsic() == leave) {
                    masks.set(instr.reg(3).number());
                    addWithPhis(instr.reg(0));
                } else if (instr.is(enter) || instr.is(flip)) {
                    addWithPhis(instr.reg(0));
                }
            }
        }
    }

    private void addWithPhis(Reg mask) {
        if (mask.isVirtual()) {
            masks.set(mask.number());
            for (Operand use = mask.firstUse(); use != null; use = use.nextOfRegister()) {
                if (use.instr().isPhi()) {
                    masks.set(use.instr().reg(0).number());
                }
            }
        }
    }

    public boolean contains(Reg reg) {
        return reg.isVirtual() && masks.get(reg.number());
    }
}
