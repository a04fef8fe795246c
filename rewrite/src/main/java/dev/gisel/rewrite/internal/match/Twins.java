package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.DeadCode;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;

/** Tells that two registers hold one value because their definitions do the same to the same operands. */
public final class Twins {
    private Twins() {}

    public static boolean are(Reg first, Reg second) {
        Instr one = first.def();
        Instr other = second.def();
        if (first == second || one == null || other == null) {
            return first == second;
        }
        if (one.opcode() != other.opcode()
                || one.flags() != other.flags()
                || first.type() != second.type()
                || one.operandCount() != other.operandCount()
                || one.results().indexOf(first) != other.results().indexOf(second)
                || !one.memOperands().equals(other.memOperands())
                || !dependsOnOperandsAlone(one)
                || (one.isPhi() && one.block() != other.block())) {
            return false;
        }
        for (int index = one.defCount(); index < one.operandCount(); index++) {
            Operand operand = one.operand(index);
            if (!operand.sameAs(other.operand(index))
                    || (operand.isReg() && operand.reg().isPhysical())) {
                return false;
            }
        }
        return true;
    }

    private static boolean dependsOnOperandsAlone(Instr instr) {
        return !DeadCode.hasEffects(instr)
                && !instr.is(Generic.G_FREEZE)
                && !instr.is(OpcodeInfo.Trait.CONVERGENT)
                && (!instr.is(OpcodeInfo.Trait.MAY_LOAD)
                        || (instr.memOperand().has(MemOperand.INVARIANT)
                                && instr.memOperand().has(MemOperand.DEREFERENCEABLE)));
    }
}
