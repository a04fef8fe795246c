package dev.gisel.waves.internal.amdgpu;

import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.COPY;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;

/** Turns the instructions that only mark a value, or ask for the live lanes, into moves. */
final class Marks {

    private Marks() {}

    static void lower(Instr instr, Reg liveMask) {
        switch (Role.of(instr)) {
            case WQM_MARK, SOFT_WQM_MARK -> instr.setOpcode(COPY);
            case STRICT_WQM_MARK, STRICT_WWM_MARK -> leaveStrictMode(instr);
            case SET_INACTIVE -> keepActiveValue(instr);
            case LIVE_QUERY -> {
                removeOperandsFrom(instr, 1);
                instr.setOpcode(COPY);
                instr.addUse(liveMask).operand(0).set(Operand.DEAD, false);
            }
            default -> throw new IllegalArgumentException(instr + " marks nothing");
        }
        instr.changed();
    }

    static boolean isMark(Instr instr, Demands demands) {
        return switch (Role.of(instr)) {
            case WQM_MARK, SOFT_WQM_MARK, STRICT_WQM_MARK, STRICT_WWM_MARK, LIVE_QUERY -> true;
            case SET_INACTIVE -> demands.demanded(instr) != Mode.STRICT_WWM;
            default -> false;
        };
    }

    /** A vector value needs a real move, which no later pass merges with the register that all lanes wrote. */
    private static void leaveStrictMode(Instr instr) {
        RegClass regClass = instr.reg(0).regClass();
        if (Banks.of(instr.reg(0)) == VGPR && (regClass == null || !RegClasses.hasAgprs(regClass))) {
            becomeMove(instr);
            return;
        }
        instr.setOpcode(COPY);
        instr.operand(0).set(Operand.EARLY_CLOBBER, false);
        removeOperandsFrom(instr, 2);
    }

    /** Where no strict mode reads the inactive lanes, they need no value. */
    private static void keepActiveValue(Instr instr) {
        for (int index = instr.explicitCount() - 1; index > 0; index--) {
            if (index != Role.ACTIVE_VALUE) {
                instr.removeOperand(index);
            }
        }
        if (instr.operand(1).isReg()) {
            instr.setOpcode(COPY);
        } else {
            becomeMove(instr);
        }
    }

    private static void becomeMove(Instr instr) {
        SubRegIndex part = instr.operand(0).subReg();
        int size = part == null ? instr.reg(0).size() : part.size();
        if (size == 16) {
            instr.setOpcode(Opcodes.get("V_MOV_B16_t16_e64"));
            instr.insertOperand(1, Operand.imm(0)).addImm(0);
        } else {
            instr.setOpcode(size > 64 ? COPY : Opcodes.get(size == 64 ? "V_MOV_B64_PSEUDO" : "V_MOV_B32_e32"));
        }
    }

    private static void removeOperandsFrom(Instr instr, int first) {
        while (instr.operandCount() > first) {
            instr.removeOperand(first);
        }
    }
}
