package dev.gisel.gmir.internal.ir;

import java.util.List;

/**
 * What the target facts say of an opcode.
 *
 * @param kinds words that only the target can read
 * @param encodings the numbers, rising, of the target's encoding groups at which having the opcode begins and ends
 */
public record OpcodeInfo(
        int defCount,
        long traits,
        List<String> kinds,
        List<Integer> encodings,
        List<OperandInfo> operands,
        List<Reg> implicitDefs,
        List<Reg> implicitUses) {
    public static final OpcodeInfo EMPTY = new OpcodeInfo(0, 0, List.of(), List.of(), List.of(), List.of(), List.of());

    public enum Trait {
        GENERIC("generic"),
        VARIADIC("variadic"),
        META("meta"),
        RETURN("return"),
        CALL("call"),
        BARRIER("barrier"),
        TERMINATOR("terminator"),
        BRANCH("branch"),
        INDIRECT_BRANCH("indirect"),
        COMPARE("compare"),
        MOVE_IMMEDIATE("movimm"),
        MAY_LOAD("load"),
        MAY_STORE("store"),
        MAY_RAISE_FP_EXCEPTION("raises"),
        SIDE_EFFECTS("effects"),
        COMMUTABLE("commutes"),
        CONVERGENT("convergent");

        private final String word;
        private final long mask = 1L << ordinal();

        Trait(String word) {
            this.word = word;
        }

        public static long maskOf(List<String> words) {
            long all = 0;
            for (Trait trait : values()) {
                all |= words.contains(trait.word) ? trait.mask : 0;
            }
            return all;
        }
    }

    /**
     * One declared operand.
     *
     * @param name such as {@code src0_modifiers}, or empty
     * @param className a register class, a key that the subtarget resolves to one, or empty
     * @param typeIndex which of a generic opcode's types the operand has, or -1
     * @param tiedTo the index of the result that shares this operand's register, or -1
     */
    public record OperandInfo(
            String name, String className, int typeIndex, boolean isImmediate, int tiedTo, boolean earlyClobber) {}

    public boolean isEncodedIn(int group) {
        int passed = 0;
        while (passed < encodings.size() && encodings.get(passed) <= group) {
            passed++;
        }
        return passed % 2 == 1;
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
