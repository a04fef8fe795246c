package dev.gisel.waves.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.pass.PassFailure;
import java.util.Objects;

/** Lowers the instructions that give a shader its first exec mask. They take effect at the start of their block. */
final class ExecSetup {
    private static final int COUNT_FIELD = 7 << 16;

    private ExecSetup() {}

    /** Returns the last of the instructions that set exec. */
    static Instr lower(Instr setup) {
        Gpu gpu = Gpu.of(setup);
        Block block = setup.block();
        Builder builder = Builder.at(setup).moveTo(block, block.firstNonPhi());
        Instr last =
                switch (setup.opcode().name()) {
                    case "SI_INIT_EXEC" ->
                        builder.instr(gpu.laneMaskOpcode("S_MOV"))
                                .addDef(gpu.exec())
                                .addImm(setup.imm(0));
                    case "SI_INIT_WHOLE_WAVE" -> {
                        Reg entryLanes = builder.regFor(gpu.boolClass());
                        setup.reg(0).replaceUsesWith(entryLanes);
                        RegClass wanted = setup.reg(0).regClass();
                        if (wanted != null && gpu.boolClass().includes(wanted) && isConstrained(entryLanes)) {
                            entryLanes.setRegClass(wanted);
                        }
                        yield builder.instr(gpu.laneMaskOpcode("S_OR_SAVEEXEC"))
                                .addDef(entryLanes)
                                .addImm(-1);
                    }
                    default -> fromCount(builder, setup, gpu);
                };
        setup.erase();
        return last;
    }

    private static boolean isConstrained(Reg reg) {
        for (Operand use : reg.uses()) {
            RegClass needed =
                    use.instr().function().subtarget().operandClass(use.instr().opcode(), use.index());
            if (needed != null && !needed.includes(Objects.requireNonNull(reg.regClass()))) {
                return true;
            }
        }
        return false;
    }

    /** Turns on as many lanes as seven bits of an input say. The mask instruction cannot make all of them. */
    private static Instr fromCount(Builder builder, Instr setup, Gpu gpu) {
        Block block = setup.block();
        Reg input = setup.reg(0);
        Instr definition = input.def();
        if (definition != null && definition.block() == block) {
            if (!definition.is(COPY) || !definition.reg(1).isPhysical()) {
                throw new PassFailure(
                        setup, "cannot lower", "exec is set before all else, so " + input + " must be an argument");
            }
            block.move(definition, block.firstNonPhi());
            builder.after(definition);
        }
        Reg count = builder.regFor(RegClasses.get("sgpr_32"));
        long field = COUNT_FIELD | (setup.imm(1) & (gpu.waveSize() * 2L - 1));
        builder.instr(Opcodes.get("S_BFE_U32"))
                .addDef(count)
                .add(setup.operand(0).copy())
                .addImm(field);
        builder.instr(gpu.laneMaskOpcode("S_BFM"))
                .addDef(gpu.exec())
                .addUse(count)
                .addImm(0);
        builder.instr(Opcodes.get("S_CMP_EQ_U32")).addUse(count).addImm(gpu.waveSize());
        return builder.instr(gpu.laneMaskOpcode("S_CMOV")).addDef(gpu.exec()).addImm(-1);
    }
}
