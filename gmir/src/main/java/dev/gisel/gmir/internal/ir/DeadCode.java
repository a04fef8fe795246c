package dev.gisel.gmir.internal.ir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Decides which instructions can go. */
public final class DeadCode {
    private DeadCode() {}

    /** Whether nothing reads the instruction's results and it has no other effect. */
    public static boolean isDead(Instr instr) {
        for (int index = 0; index < instr.operandCount(); index++) {
            Operand operand = instr.operand(index);
            if (operand.isDef() && (!operand.reg().isVirtual() || operand.reg().isUsed())) {
                return false;
            }
        }
        return !hasEffects(instr);
    }

    /** Erases an instruction, and then all that only served it. */
    public static void eraseWithFeeders(Instr first) {
        Deque<Instr> waiting = new ArrayDeque<>(List.of(first));
        while (!waiting.isEmpty()) {
            Instr instr = waiting.pop();
            if (instr.isInserted() && (instr == first || isDead(instr))) {
                instr.erase();
                for (Operand operand : instr.operands()) {
                    Instr feeder = operand.isUse() ? operand.reg().def() : null;
                    if (feeder != null) {
                        waiting.push(feeder);
                    }
                }
            }
        }
    }

    /** Whether the instruction must stay even if nothing reads its results. */
    public static boolean hasEffects(Instr instr) {
        return switch (instr.generic()) {
            case G_PHI, PHI -> false;
            case LOCAL_ESCAPE,
                    LIFETIME_START,
                    LIFETIME_END,
                    FAKE_USE,
                    EH_LABEL,
                    GC_LABEL,
                    ANNOTATION_LABEL,
                    CFI_INSTRUCTION,
                    INLINEASM,
                    INLINEASM_BR -> true;
            default ->
                instr.isDebug()
                        || instr.isTerminator()
                        || instr.is(OpcodeInfo.Trait.MAY_STORE)
                        || instr.is(OpcodeInfo.Trait.CALL)
                        || instr.is(OpcodeInfo.Trait.SIDE_EFFECTS)
                        || (instr.is(OpcodeInfo.Trait.MAY_RAISE_FP_EXCEPTION) && !instr.hasFlag(Flags.NOFPEXCEPT))
                        || (instr.is(OpcodeInfo.Trait.MAY_LOAD) && hasOrderedAccess(instr));
        };
    }

    private static boolean hasOrderedAccess(Instr instr) {
        for (MemOperand access : instr.memOperands()) {
            if (!access.isUnordered()) {
                return true;
            }
        }
        return instr.memOperands().isEmpty();
    }
}
