package dev.gisel.regbank.internal.amdgpu.lanes;

import dev.gisel.gmir.LLT;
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
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** The integers in which the control-flow pseudos keep sets of lanes. They are scalar whatever they are computed from. */
public final class WaveMasks {
    private final BitSet masks = new BitSet();
    private final BitSet passedOn = new BitSet();
    private final BitSet steering = new BitSet();

    public WaveMasks(MachineFunction function) {
        Opcode enter = Opcodes.get("SI_IF");
        Opcode flip = Opcodes.get("SI_ELSE");
        Intrinsic leave = Intrinsics.amdgcn("if.break");
        Opcode repeat = Opcodes.get("SI_LOOP");
        Intrinsic rejoin = Intrinsics.amdgcn("end.cf");
        Deque<Reg> read = new ArrayDeque<>();
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                if (instr.is(flip) || instr.is(repeat) || instr.intrinsic() == rejoin || instr.intrinsic() == leave) {
                    read.addAll(instr.registersRead());
                }

                if (instr.is(Generic.G_INTRINSIC) && instr.intrinsic() == leave) {
                    masks.set(instr.reg(3).number());
                    addWithPhis(instr.reg(0));
                } else if (instr.is(enter) || instr.is(flip)) {
                    addWithPhis(instr.reg(0));
                }
            }
        }
        addSteering(read);
    }

    private void addSteering(Deque<Reg> read) {
        while (!read.isEmpty()) {
            Reg reg = read.pop();
            Instr def = reg.def();
            if (def != null && reg.type() != LLT.S1 && !steering.get(reg.number())) {
                steering.set(reg.number());
                if (def.isPhi() || def.is(Generic.COPY)) {
                    read.addAll(def.registersRead());
                }
            }
        }
    }

    /** Also follows a mask through any number of phis and copies to where it is read. */
    boolean steersControlFlow(Reg reg) {
        return contains(reg) || (reg.isVirtual() && steering.get(reg.number()));
    }

    private void addWithPhis(Reg mask) {
        if (mask.isVirtual()) {
            masks.set(mask.number());
            for (Operand use = mask.firstUse(); use != null; use = use.nextOfRegister()) {
                if (use.instr().isPhi()) {
                    passedOn.set(use.instr().reg(0).number());
                }
            }
        }
    }

    public boolean contains(Reg reg) {
        return reg.isVirtual() && (masks.get(reg.number()) || passedOn.get(reg.number()));
    }

    /** Whether a phi makes this mask, and no loop takes it round again. */
    public boolean isOnlyPassedOn(Reg reg) {
        return contains(reg) && !masks.get(reg.number());
    }
}
