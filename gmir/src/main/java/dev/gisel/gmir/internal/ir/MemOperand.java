package dev.gisel.gmir.internal.ir;

import dev.gisel.gmir.LLT;
import java.util.List;

/**
 * What an instruction says of the memory that it touches.
 *
 * @param flags the constants of this class, or-ed
 * @param targetFlags such as {@code amdgpu-noclobber}
 * @param typeWithKind what is accessed, or {@link LLT#NONE} for an unknown size
 * @param baseAlign the alignment in bytes of the pointer, before its offset is added
 * @param aliasInfo {@code , !tbaa !4} and its like, as written
 * @param range the metadata that bounds the loaded value, such as {@code !8}, or empty
 */
public record MemOperand(
        int flags,
        List<String> targetFlags,
        Atomicity atomicity,
        LLT typeWithKind,
        Pointer pointer,
        long baseAlign,
        String aliasInfo,
        String range) {
    public static final int LOAD = 1;
    public static final int STORE = 1 << 1;
    public static final int VOLATILE = 1 << 2;
    public static final int NON_TEMPORAL = 1 << 3;
    public static final int DEREFERENCEABLE = 1 << 4;
    public static final int INVARIANT = 1 << 5;

    /** Each part is as MIR spells it, such as {@code agent} and {@code seq_cst}, or empty. */
    public record Atomicity(String scope, String ordering, String failureOrdering) {
        public static final Atomicity NONE = new Atomicity("", "", "");
    }

    /**
     * Where the access goes.
     *
     * @param base such as {@code %ir.p}, {@code @table}, {@code %stack.0} or {@code got}; empty if unknown
     */
    public record Pointer(String base, long offset, int addressSpace) {
        public static Pointer unknown(int addressSpace) {
            return new Pointer("", 0, addressSpace);
        }

        public Pointer plus(long bytes) {
            return new Pointer(base, offset + bytes, addressSpace);
        }
    }

    public static MemOperand of(int flags, LLT type, Pointer pointer, long baseAlign) {
        return new MemOperand(flags, List.of(), Atomicity.NONE, type, pointer, baseAlign, "", "");
    }

    /** Returns the alignment that is left at an offset from an aligned address. */
    public static long alignAt(long align, long offset) {
        return Long.lowestOneBit(align | offset);
    }

    /** Returns what is accessed, by size alone. */
    public LLT type() {
        return typeWithKind.plain();
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public boolean isAtomic() {
        return !atomicity.ordering.isEmpty();
    }

    /** Whether the access may be dropped or moved: not volatile, and at most an unordered atomic. */
    public boolean isUnordered() {
        return !has(VOLATILE) && (!isAtomic() || atomicity.ordering.equals("unordered"));
    }

    public int addressSpace() {
        return pointer.addressSpace;
    }

    /** Returns the alignment in bytes of the access itself. */
    public long align() {
        return alignAt(baseAlign, pointer.offset);
    }

    /** Returns the access to a part of this one's memory. A part has no range. */
    public MemOperand slice(long offset, LLT partType) {
        long align = pointer.base.isEmpty() ? alignAt(baseAlign, offset) : baseAlign;
        return new MemOperand(flags, targetFlags, atomicity, partType, pointer.plus(offset), align, aliasInfo, "");
    }

    public MemOperand withType(LLT newType) {
        return new MemOperand(flags, targetFlags, atomicity, newType, pointer, baseAlign, aliasInfo, range);
    }

    public MemOperand withFlags(int newFlags) {
        return new MemOperand(newFlags, targetFlags, atomicity, typeWithKind, pointer, baseAlign, aliasInfo, range);
    }

    public MemOperand withPointer(Pointer newPointer, long newBaseAlign) {
        return new MemOperand(flags, targetFlags, atomicity, typeWithKind, newPointer, newBaseAlign, aliasInfo, range);
    }

    public MemOperand withMetadata(String newAliasInfo, String newRange) {
        return new MemOperand(flags, targetFlags, atomicity, typeWithKind, pointer, baseAlign, newAliasInfo, newRange);
    }
}
