package dev.gisel.waves.internal.amdgpu;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.analysis.Definitions;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.Set;

/** How instructions depend on the exec mask. */
final class ExecEffects {
    private static final Set<String> ACT_ON_THE_WAVE = Set.of(
            "S_SENDMSG",
            "S_SENDMSGHALT",
            "S_TRAP",
            "S_WAIT_EVENT",
            "DS_ORDERED_COUNT",
            "DS_GWS_INIT",
            "DS_GWS_BARRIER",
            "V_READFIRSTLANE_B32",
            "V_READLANE_B32",
            "V_WRITELANE_B32",
            "SI_SPILL_S32_TO_VGPR",
            "SI_RESTORE_S32_FROM_VGPR");

    private ExecEffects() {}

    /** Whether it can matter which lanes are on while the instruction runs. */
    static boolean dependsOnLanes(Instr instr) {
        if (instr.isTerminator() || instr.is(OpcodeInfo.Trait.CALL)) {
            return true;
        }
        if (instr.is(OpcodeInfo.Trait.META)) {
            return false;
        }
        boolean isScalar = (instr.is(COPY) || instr.is(Generic.SUBREG_TO_REG))
                ? Banks.of(instr.reg(0)) == SGPR || Banks.of(instr.reg(0)) == VCC
                : OpcodeKind.SALU.includes(instr.opcode());
        return !isScalar || reads(instr, Registers.EXEC);
    }

    /** Whether the instruction acts even with no lane on, so that it should not run where the mask may be empty. */
    static boolean actsWithoutLanes(Instr instr) {
        Opcode opcode = instr.opcode();
        return instr.is(OpcodeInfo.Trait.RETURN)
                || instr.is(OpcodeInfo.Trait.CALL)
                || instr.is(Generic.INLINEASM)
                || (instr.is(OpcodeInfo.Trait.MAY_STORE) && OpcodeKind.SMEM.includes(opcode))
                || OpcodeKind.EXPORT.includes(opcode)
                || ACT_ON_THE_WAVE.contains(opcode.name())
                || opcode.name().startsWith("S_BARRIER")
                || writes(instr, Registers.MODE);
    }

    static boolean reads(Instr instr, Reg reg) {
        for (Operand operand : instr.operands()) {
            if (Definitions.reads(operand) && operand.reg().overlaps(reg)) {
                return true;
            }
        }
        return false;
    }

    static boolean writes(Instr instr, Reg reg) {
        for (Operand operand : instr.operands()) {
            if (operand.isDef() && operand.reg().overlaps(reg)) {
                return true;
            }
        }
        return false;
    }
}
