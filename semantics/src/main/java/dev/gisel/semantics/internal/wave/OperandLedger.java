package dev.gisel.semantics.internal.wave;

import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.semantics.internal.value.Undecided;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * What a meaning has used of one instruction. Whatever it leaves might change the result, so the run is undecided: a
 * definition supports an operand, or a bit of one, only by reading it.
 */
final class OperandLedger {
    /** These kinds choose the meaning or its target, and no meaning can be had without them. */
    private static final Set<Operand.Kind> STRUCTURAL = EnumSet.of(
            Operand.Kind.BLOCK,
            Operand.Kind.INTRINSIC,
            Operand.Kind.COMPARISON,
            Operand.Kind.SUBREG_INDEX,
            Operand.Kind.SHUFFLE_MASK,
            Operand.Kind.INT_CONSTANT,
            Operand.Kind.FLOAT_CONSTANT);

    private final IdentityHashMap<Operand, Long> usedBits = new IdentityHashMap<>();
    private final Set<Reg> read = new HashSet<>();
    private final Set<Reg> written = new HashSet<>();
    private boolean ranInNoLane;

    void note(Operand operand, long bits) {
        usedBits.merge(operand, bits, (a, b) -> a | b);
    }

    void noteRead(Reg reg) {
        read.add(reg);
    }

    void noteWritten(Reg reg) {
        written.add(reg);
    }

    void noteNoLane() {
        ranInNoLane = true;
    }

    /**
     * Returns false if no lane ran, which tells nothing.
     *
     * @throws Undecided for the first operand that was not used whole
     */
    boolean settle(Instr instr, WaveModel model) {
        for (int index = 0; index < instr.operandCount() && !ranInNoLane; index++) {
            Operand operand = instr.operand(index);
            List<OpcodeInfo.OperandInfo> declared = instr.info().operands();
            OpcodeInfo.OperandInfo info = operand.isImplicit() || index >= declared.size() ? null : declared.get(index);
            String name = info == null || info.name().isEmpty() ? "operand " + index : info.name();
            boolean isField =
                    operand.isImm() && (info == null || info.className().isEmpty());
            long unread = (isField ? operand.imm() : -1) & ~usedBits.getOrDefault(operand, 0L);
            if (unread != 0 && !STRUCTURAL.contains(operand.kind()) && !usedAsRegister(operand, model)) {
                String what = operand.isImplicit()
                        ? (operand.isDef() ? "implicit-def " : "implicit ") + operand
                        : isField ? "0x" + Long.toHexString(unread) + " in " + name : name;
                throw Undecided.notModelled(what + " of " + Interpreter.nameOf(instr));
            }
        }
        return !ranInNoLane;
    }

    private boolean usedAsRegister(Operand operand, WaveModel model) {
        if (operand.isDef()) {
            return written.contains(operand.reg()) || written.stream().anyMatch(operand.reg()::overlaps);
        }
        return operand.isImplicit()
                && (model.isAmbient(operand.reg()) || read.stream().anyMatch(operand.reg()::overlaps));
    }
}
