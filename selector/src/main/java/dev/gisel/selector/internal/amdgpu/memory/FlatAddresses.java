package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_IMPLICIT_DEF;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.InlineConstants;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import org.jspecify.annotations.Nullable;

/** The addressing modes of flat and global instructions. */
final class FlatAddresses {
    private FlatAddresses() {}

    /** A flat instruction picks its memory by the base, which must therefore lie in the same object as the sum. */
    static Address vector(Instr access, Reg pointer, MemoryOffsets.Segment segment) {
        Displaced sum = Displaced.pointer(pointer);
        boolean folds = MemoryOffsets.fitsFlat(Gpu.of(access), segment, sum.offset())
                && (segment != MemoryOffsets.Segment.FLAT || sum.has(Flags.INBOUNDS));
        return vector(folds ? sum : Displaced.whole(pointer));
    }

    /** For a GPU that has a scalar base for this kind of instruction. */
    static Address best(Instr access, Reg pointer, boolean isFlat) {
        Address scalar = scalarBase(access, pointer);
        return scalar != null
                ? scalar
                : vector(access, pointer, isFlat ? MemoryOffsets.Segment.FLAT : MemoryOffsets.Segment.GLOBAL);
    }

    static Address vector(Displaced address) {
        return new Address("", draft -> draft.set("vaddr", address.base()).set("offset", address.offset()));
    }

    static @Nullable Address scalarBase(Instr access, Reg pointer) {
        Gpu gpu = Gpu.of(access);
        Displaced sum = Displaced.pointer(pointer);
        if (sum.offset() == 0 || MemoryOffsets.fitsFlat(gpu, MemoryOffsets.Segment.GLOBAL, sum.offset())) {
            return scalarBase(access, sum);
        }
        if (isUniform(sum.base())) {
            long low = sum.offset() % (1L << (MemoryOffsets.flatBits(gpu) - 1));
            long rest = sum.offset() - low;
            if (sum.offset() > 0 && MemoryOffsets.isUnsigned(rest, hasSignedIndex(gpu) ? 31 : 32)) {
                return constantIndex(sum.base(), rest, low);
            }
            int literals = literals(gpu, sum.offset()) + literals(gpu, sum.offset() >> 32);
            if (literals < (gpu.generation() >= 10 ? 2 : 1)) {
                // A vector addition takes the constant for free, which beats a scalar one and a zero index.
                return null;
            }
        }
        return scalarBase(access, Displaced.whole(pointer));
    }

    /** Takes the offset as it is. */
    static @Nullable Address scalarBase(Instr access, Displaced address) {
        Reg source = Values.throughCopies(address.base());
        Instr sum = source.def(G_PTR_ADD);
        if (sum != null && isUniform(sum.reg(1))) {
            Index index = Index.of(access, sum.reg(2), hasSignedIndex(Gpu.of(access)));
            if (index != null) {
                return new Address(
                        "_SADDR",
                        draft -> draft.set("saddr", Values.throughCopies(sum.reg(1)))
                                .set("vaddr", index.reg())
                                .set("offset", address.offset())
                                .set("cpol", index.policy()));
            }
        }
        boolean isFreeInVector = source.def(G_IMPLICIT_DEF) != null || source.def(G_CONSTANT) != null;
        return isFreeInVector || Banks.of(source) != SGPR ? null : constantIndex(source, 0, address.offset());
    }

    private static Address constantIndex(Reg base, long index, long offset) {
        return new Address(
                "_SADDR",
                draft -> draft.set("saddr", base)
                        .set("vaddr", Address.vectorConstant(draft.writer(), index))
                        .set("offset", offset));
    }

    private static boolean hasSignedIndex(Gpu gpu) {
        return gpu.has("gfx1250-insts");
    }

    private static int literals(Gpu gpu, long dword) {
        return InlineConstants.fits(gpu, Bits.of(32, dword)) ? 0 : 1;
    }

    static boolean isUniform(Reg reg) {
        return Banks.of(Values.throughCopies(reg)) == SGPR;
    }
}
