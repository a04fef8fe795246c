package dev.gisel.legalizer;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import java.util.List;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * What a custom rule does to its instruction: either one generic action, or new instructions that define each of its
 * results and then take its place. If the rule does neither, the instruction stays, as legal.
 *
 * <p>A destination is an {@link LLT} for a new register, or one of {@link Instruction#results()}.
 */
public interface Emitter {
    /** Emits {@code COPY} or a {@code G_} opcode with one result and registers as its operands. */
    Value emit(String opcode, Destination result, Value... sources);

    /**
     * Emits any instruction, with any number of results. A memory access takes the memory operand of the one that is replaced.
     *
     * @param operation any flags, then an opcode or an intrinsic: {@code "nuw G_ADD"}, {@code "llvm.amdgcn.mul.u24"}
     * @param operands each a {@link Value}, an {@link Integer} or {@link Long} for an immediate, a {@link Double} for {@code
     *     G_FCONSTANT}, or a predicate such as {@code "floatpred(olt)"}
     */
    default ImmutableList<Value> instruction(String operation, List<? extends Destination> results, List<?> operands) {
        throw new UnsupportedOperationException();
    }

    /** Loads the part of the replaced instruction's memory that starts so many bytes in, and to which the address points. */
    default Value loadPart(Destination result, Value address, long offset) {
        throw new UnsupportedOperationException();
    }

    /** Stores such a part. */
    default void storePart(Value value, Value address, long offset) {
        throw new UnsupportedOperationException();
    }

    /** Emits an integer, sign-extended or truncated, in every element. */
    Value constant(Destination result, long value);

    /** Emits {@code G_ICMP} with a predicate such as {@code ult}. */
    Value compare(String predicate, Destination result, Value left, Value right);

    /** Splits a value into equal parts, lowest first. */
    ImmutableList<Value> unmerge(List<? extends Destination> parts, Value whole);

    /** Joins equal parts, lowest first, by a merge, a build-vector or a concatenation. */
    Value merge(Destination result, List<Value> parts);

    /**
     * Emits a load such as {@code G_AMDGPU_BUFFER_LOAD_FORMAT_TFE}, from the address and with the memory operand of the
     * buffer intrinsic that is being replaced. The built-in rules emit their buffer loads in the same way.
     */
    Value buildBufferLoad(String opcode, Destination result);

    /** Does the work in a wider scalar, or in wider elements. */
    void widen(int typeIndex, LLT type);

    /** Does the work in pieces of a narrower scalar. */
    void narrow(int typeIndex, LLT type);

    /** Does the work in shorter vectors, or on single elements. */
    void fewerElements(int typeIndex, LLT type);

    /** Does the work in a longer vector, padded with undefined elements. */
    void moreElements(int typeIndex, LLT type);

    /** Does the work in another type of the same size. */
    void bitcast(int typeIndex, LLT type);

    /** Expresses the instruction by simpler ones. */
    void lower();
}
