package dev.gisel.gmir.internal.ir;

import java.util.Arrays;
import java.util.List;

/** What the target facts say of an opcode. */
public final class OpcodeInfo {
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
            String name, String className, int typeIndex, boolean isImmediate, int tiedTo, boolean earlyClobber) {
        public OperandInfo {
            // Passes ask by literals, with which an interned name compares at once.
            name = name.intern();
        }
    }

    private final int defCount;
    private final long traits;
    private final List<String> kinds;
    private final List<Integer> encodings;
    private final List<OperandInfo> operands;
    private final List<Reg> implicitDefs;
    private final List<Reg> implicitUses;
    private final int[] nameHashes;
    private final int[] typedOperands;
    private final long earlyClobbers;
    private final int usualOperandCount;

    public OpcodeInfo(
            int defCount,
            long traits,
            List<String> kinds,
            List<Integer> encodings,
            List<OperandInfo> operands,
            List<Reg> implicitDefs,
            List<Reg> implicitUses) {
        this.defCount = defCount;
        this.traits = traits;
        this.kinds = kinds;
        this.encodings = encodings;
        this.operands = operands;
        this.implicitDefs = implicitDefs;
        this.implicitUses = implicitUses;
        nameHashes = new int[operands.size()];
        int[] typed = new int[operands.size()];
        int typeCount = 0;
        long early = 0;
        for (int index = operands.size() - 1; index >= 0; index--) {
            OperandInfo operand = operands.get(index);
            nameHashes[index] = operand.name.hashCode();
            early |= operand.earlyClobber ? 1L << index : 0;
            if (operand.typeIndex >= 0) {
                typed[operand.typeIndex] = index;
                typeCount = Math.max(typeCount, operand.typeIndex + 1);
            }
        }
        typedOperands = Arrays.copyOf(typed, typeCount);
        earlyClobbers = early;
        usualOperandCount =
                Math.max(2, operands.size() + implicitDefs.size() + implicitUses.size() + (is(Trait.VARIADIC) ? 4 : 0));
    }

    public int defCount() {
        return defCount;
    }

    /** Returns words that only the target can read. */
    public List<String> kinds() {
        return kinds;
    }

    /** Returns the numbers, rising, of the target's encoding groups at which having the opcode begins and ends. */
    public List<Integer> encodings() {
        return encodings;
    }

    public List<OperandInfo> operands() {
        return operands;
    }

    public List<Reg> implicitDefs() {
        return implicitDefs;
    }

    public List<Reg> implicitUses() {
        return implicitUses;
    }

    /** Returns how many types a generic opcode has. */
    public int typeCount() {
        return typedOperands.length;
    }

    /** Returns the position of the first operand that has the type of an index. */
    public int operandOfType(int typeIndex) {
        return typedOperands[typeIndex];
    }

    boolean clobbersEarly(int index) {
        return index < Long.SIZE && (earlyClobbers >>> index & 1) != 0;
    }

    int usualOperandCount() {
        return usualOperandCount;
    }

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
        int hash = operandName.hashCode();
        for (int index = 0; index < nameHashes.length; index++) {
            if (nameHashes[index] == hash && operands.get(index).name.equals(operandName)) {
                return index;
            }
        }
        return -1;
    }
}
