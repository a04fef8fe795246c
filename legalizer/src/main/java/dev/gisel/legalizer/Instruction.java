package dev.gisel.legalizer;

import dev.gisel.gmir.LLT;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/**
 * A read-only view of an instruction, good until the rule returns. The legalizer also asks conditions about
 * instructions that it only thinks of making; those have an opcode and types, but no operands.
 */
public interface Instruction {
    /** Returns the opcode's name, such as {@code G_ADD}. */
    String opcode();

    /** Returns the intrinsic's full name, or empty. */
    String intrinsic();

    /**
     * Returns one of the opcode's types, numbered as in LLVM, or {@link LLT#NONE}. The types of an intrinsic are those
     * of its registers, results first.
     */
    LLT type(int index);

    /** Returns the registers that it defines. */
    ImmutableList<Value> results();

    /** Returns the registers that it reads. */
    ImmutableList<Value> sources();

    /** Returns its immediate operands. */
    ImmutableLongList immediates();

    /** Returns the type that it reads or writes in memory, or {@link LLT#NONE}. */
    LLT memoryType();

    /** Returns the alignment in bytes of its memory access, or 0. */
    long alignment();

    /** Whether it has a flag such as {@code nuw} or {@code nnan}. */
    default boolean hasFlag(String name) {
        return false;
    }

    /** Returns a comparison's predicate, such as {@code intpred(ult)}, or empty. */
    default String predicate() {
        return "";
    }

    /** Whether its memory access is atomic. */
    default boolean isAtomic() {
        return false;
    }
}
