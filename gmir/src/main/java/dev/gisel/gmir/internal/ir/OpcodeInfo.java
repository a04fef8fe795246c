package dev.gisel.gmir.internal.ir;

import java.util.List;

/**
 * What the target facts say of an opcode.
 *
 * @param targetFlags bits that only the target can read
 * @param encodings a bit for each of the target's encoding groups that has this opcode
 */
public record OpcodeInfo(
        int defCount,
        long traits,
        long targetFlags,
        int encodings,
        List<OperandInfo> operands,
        List<Reg> implicitDefs,
        List<Reg> implicitUses) {
    public static final OpcodeInfo EMPTY = new OpcodeInfo(0, 0, 0, 0, List.of(), List.of(), List.of());

    public enum Trait {
        GENERIC(0),
        VARIADIC(1),
        META(4),
        RETURN(5),
        CALL(7),
        BARRIER(8),
        TERMINATOR(9),
        BRANCH(10),
        INDIRECT_BRANCH(11),
        COMPARE(12),
        MOVE_IMMEDIATE(13),
        MAY_LOAD(19),
        MAY_STORE(20),
        MAY_RAISE_FP_EXCEPTION(21),
        SIDE_EFFECTS(24),
        COMMUTABLE(25),
        CONVERGENT(36);

        private final long mask;

        Trait(int bit) {
            mask = 1L << bit;
        }
    }

    /**
     * One declared operand.
     *
     * @param name such as {@code src0_modifiers}, or empty
     * @param className a register class, a key that the subtarget resolves to one, or empty
     * @param kind LLVM's number for the operand's type; from 13 up these are the target's own
     * @param tiedTo the index of the result that shares this operand's register, or -1
     */
    public record OperandInfo(String name, String className, int kind, int tiedTo, boolean earlyClobber) {
        private static final int FIRST_TYPE_INDEX = 6;
        private static final int GENERIC_IMMEDIATE = 12;

        /** Returns which of a generic opcode's types the operand has, or -1. */
        public int typeIndex() {
            return kind >= FIRST_TYPE_INDEX && kind < GENERIC_IMMEDIATE ? kind - FIRST_TYPE_INDEX : -1;
        }

        public boolean isImmediate() {
            return kind == 1 || kind == GENERIC_IMMEDIATE;
        }
    }

    public boolean is(Trait trait) {
        return (traits & trait.mask) != 0;
    }

    /** Returns the position of the operand of this name, or -1. */
    public int indexOf(String operandName) {
        for (int index = 0; index < operands.size(); index++) {
            if (operands.get(index).name().equals(operandName)) {
                return index;
            }
        }
        return -1;
    }
}
