package dev.gisel.service.internal.diff;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.OpcodeKind;
import dev.gisel.gmir.internal.ir.Bank;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.OpcodeInfo;

/**
 * How many instructions of each unit some code has.
 *
 * @param other copies, phis, and generic instructions that have no bank yet
 */
record Counts(long scalar, long vector, long memory, long other) {
    static final Counts NONE = new Counts(0, 0, 0, 0);

    static Counts of(MachineFunction function) {
        Counts sum = NONE;
        for (Block block : function.blocks()) {
            for (Instr instr : block) {
                sum = instr.isDebug() ? sum : sum.plus(of(instr));
            }
        }
        return sum;
    }

    private static Counts of(Instr instr) {
        // What has side effects is marked as both, whether or not it names any memory.
        boolean mayAccess = instr.is(OpcodeInfo.Trait.MAY_LOAD) || instr.is(OpcodeInfo.Trait.MAY_STORE);
        boolean isScalar = OpcodeKind.SALU.includes(instr.opcode());
        boolean isVector = OpcodeKind.VALU.includes(instr.opcode());
        if (!instr.memOperands().isEmpty() || (mayAccess && !isScalar && !isVector && !instr.isGeneric())) {
            return new Counts(0, 0, 1, 0);
        }
        Bank bank = instr.isGeneric() && !instr.isPhi() && instr.defCount() > 0
                ? instr.reg(0).bank()
                : null;
        return isScalar || bank == Banks.SGPR
                ? new Counts(1, 0, 0, 0)
                : isVector || bank != null ? new Counts(0, 1, 0, 0) : new Counts(0, 0, 0, 1);
    }

    Counts plus(Counts more) {
        return new Counts(scalar + more.scalar, vector + more.vector, memory + more.memory, other + more.other);
    }
}
