package dev.gisel.gmir.internal.analysis;

import dev.gisel.gmir.internal.ir.Instr;

/** What a target knows of the values of its own opcodes, of intrinsics, and of stack addresses. */
public interface TargetBits {
    /** Returns what is known of the instruction's first result. The query answers for its operands. */
    KnownBits bits(Instr instr, BitQuery operands);

    /** Returns the sign bits of the instruction's first result, where they are more than its known bits show, or 1. */
    int signBits(Instr instr, BitQuery operands);

    /** Whether the undefined count of a zero's leading zeros is taken to be at most the width, as LLVM takes it. */
    default boolean boundsUndefinedCounts() {
        return true;
    }
}
