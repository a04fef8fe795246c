package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_FRAME_INDEX;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_32;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import org.jspecify.annotations.Nullable;

/**
 * The addressing modes of scratch instructions. Before GFX12 the hardware reads each register as unsigned, so a sum is
 * only taken apart when no part can be negative.
 */
final class ScratchAddresses {
    /** No lane's stack is this large, so a valid address minus less than this has no negative base. */
    private static final long STACK_LIMIT = 1 << 30;

    private ScratchAddresses() {}

    static Address vector(Instr access, Reg pointer) {
        return FlatAddresses.vector(split(Gpu.of(access), pointer));
    }

    static @Nullable Address scalar(Instr access, Reg pointer) {
        Displaced address = split(Gpu.of(access), pointer);
        Reg base = Values.throughCopies(address.base());
        Instr sum = base.def(G_PTR_ADD);
        Instr object = sum == null ? null : Values.defThroughCopies(sum.reg(1), G_FRAME_INDEX);
        if (sum != null && object != null && FlatAddresses.isUniform(sum.reg(2))) {
            return new Address(
                    "_SADDR",
                    draft -> draft.set("saddr", add(draft.writer(), object, sum.reg(2)))
                            .set("offset", address.offset()));
        }
        if (base.def(G_FRAME_INDEX) == null && Banks.of(base) != SGPR) {
            return null;
        }
        return new Address(
                "_SADDR",
                draft -> draft.set("saddr", Address.frameIndexOr(base)).set("offset", address.offset()));
    }

    private static Reg add(InstrWriter out, Instr object, Reg offset) {
        return out.plain(Opcodes.get("S_ADD_I32"))
                .def(SREG_32)
                .add(object.operand(1).copy())
                .use(Values.throughCopies(offset))
                .deadImplicitDefs()
                .result();
    }

    static @Nullable Address sum(Instr access, Reg pointer) {
        Gpu gpu = Gpu.of(access);
        Displaced outer = Displaced.pointer(pointer);
        Displaced address = fits(gpu, outer) ? outer : Displaced.whole(pointer);
        Instr sum = Values.defThroughCopies(address.base(), G_PTR_ADD);
        if (sum == null || Banks.of(sum.reg(2)) != VGPR) {
            return null;
        }
        boolean cannotWrap = sum.hasFlag(Flags.NUW) && (address.offset() == 0 || staysAboveZero(address));
        if (gpu.generation() < 12
                && !cannotWrap
                && !(KnownBits.isSignBitZero(sum.reg(1)) && KnownBits.isSignBitZero(sum.reg(2)))) {
            return null;
        }
        if (gpu.generation() == 11 && mayCarryOutOfDword(sum.reg(1), sum.reg(2), address.offset())) {
            return null;
        }
        Reg source = Values.throughCopies(sum.reg(1));
        boolean isObject = source.def(G_FRAME_INDEX) != null;
        Reg base = !isObject && Banks.of(sum.reg(1)) == SGPR ? sum.reg(1) : source;
        Index index = Index.of(access, sum.reg(2), true);
        if (index == null || (!isObject && Banks.of(base) != SGPR)) {
            return null;
        }
        return new Address(
                "_SVS",
                draft -> draft.set("vaddr", index.reg())
                        .set("saddr", Address.frameIndexOr(base))
                        .set("offset", address.offset())
                        .set("cpol", index.policy()));
    }

    // GFX11 swizzles wrongly when the two low bits of the parts carry.
    private static boolean mayCarryOutOfDword(Reg scalar, Reg vector, long offset) {
        KnownBits uniform = KnownBits.of(scalar).add(KnownBits.constant(Bits.of(32, offset)));
        return (uniform.maxUnsigned().asUnsigned() & 3)
                        + (KnownBits.of(vector).maxUnsigned().asUnsigned() & 3)
                > 3;
    }

    private static Displaced split(Gpu gpu, Reg pointer) {
        Displaced sum = Displaced.pointer(pointer);
        boolean folds = fits(gpu, sum)
                && (gpu.generation() >= 12 || staysAboveZero(sum) || KnownBits.isSignBitZero(sum.base()));
        return folds ? sum : Displaced.whole(pointer);
    }

    private static boolean fits(Gpu gpu, Displaced sum) {
        return sum.offset() != 0 && MemoryOffsets.fitsFlat(gpu, MemoryOffsets.Segment.SCRATCH, sum.offset());
    }

    private static boolean staysAboveZero(Displaced sum) {
        return sum.has(Flags.NUW) || (sum.offset() < 0 && sum.offset() > -STACK_LIMIT);
    }
}
