package dev.gisel.selector.internal.amdgpu.memory;

import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_WAVE_ADDRESS;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.selector.internal.amdgpu.Classes.SREG_64;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.MemoryOffsets;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.amdgpu.SubRegs;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.amdgpu.Classes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The addressing modes with which buffer instructions reach a plain pointer: global memory, and the stack. */
final class ResourceAddresses {
    private static final int DATA_FORMAT = 0xF000;
    private static final int TRANSLATED_ADDRESSES = 1 << 24;
    private static final int UNCACHED = 2 << 27;
    /** From GFX10 on: 32-bit floats, resource level 1, and bounds checks by the offset alone. */
    private static final int RAW_DWORDS = 22 << 12 | 1 << 24 | 3 << 28;

    private static final long UNLIMITED_RECORDS = 0xFFFFFFFFL;
    private static final long NULL_POINTER = -1;

    private ResourceAddresses() {}

    /** Puts the uniform part of a sum in the resource and the other in the 64-bit address. */
    static @Nullable Address addr64(Instr access, Reg pointer) {
        Displaced address = split(pointer);
        Instr sum = Values.defThroughCopies(address.base(), G_PTR_ADD);
        if (sum == null) {
            return Banks.of(address.base()) == VGPR ? addr64(null, address.base(), address.offset()) : null;
        }
        Reg left = Values.throughCopies(sum.reg(1));
        Reg right = Values.throughCopies(sum.reg(2));
        if (Banks.of(left) != VGPR) {
            return addr64(left, right, address.offset());
        }
        return Banks.of(right) == VGPR
                ? addr64(null, address.base(), address.offset())
                : addr64(right, left, address.offset());
    }

    private static Address addr64(@Nullable Reg uniform, Reg perLane, long offset) {
        return new Address(
                "_ADDR64", draft -> withResource(draft, uniform, 0, offset).set("vaddr", perLane));
    }

    static @Nullable Address uniform(Instr access, Reg pointer) {
        Displaced address = split(pointer);
        if (Banks.of(address.base()) == VGPR || Values.defThroughCopies(address.base(), G_PTR_ADD) != null) {
            return null;
        }
        return new Address(
                "_OFFSET", draft -> withResource(draft, address.base(), UNLIMITED_RECORDS, address.offset()));
    }

    private static Displaced split(Reg pointer) {
        Displaced sum = Displaced.pointer(pointer);
        return MemoryOffsets.isUnsigned(sum.offset(), 32) ? sum : Displaced.whole(pointer);
    }

    private static Draft withResource(Draft draft, @Nullable Reg base, long records, long offset) {
        InstrWriter out = draft.writer();
        Gpu gpu = Gpu.of(out.root());
        int format = gpu.generation() >= 10
                ? RAW_DWORDS
                : DATA_FORMAT
                        | (gpu.isHsa() && gpu.generation() < 9
                                ? TRANSLATED_ADDRESSES | (gpu.generation() == 8 ? UNCACHED : 0)
                                : 0);
        List<Reg> words = List.of(Address.scalarConstant(out, records), Address.scalarConstant(out, format));
        Reg high = out.sequence(SREG_64, words, List.of(SUB0, SUB1));
        Reg low = base == null
                ? out.plain(Opcodes.get("S_MOV_B64")).def(SREG_64).imm(0).result()
                : base;
        List<SubRegIndex> halves = List.of(SubRegs.get("sub0_sub1"), SubRegs.get("sub2_sub3"));
        draft.set("srsrc", out.sequence(Classes.of(gpu, SGPR, 128), List.of(low, high), halves));
        return MemoryOffsets.fitsBuffer(gpu, offset)
                ? draft.set(
                                "soffset",
                                gpu.has("restricted-soffset")
                                        ? Operand.use(Registers.get("sgpr_null"))
                                        : Operand.imm(0))
                        .set("offset", offset)
                : draft.set("soffset", Address.scalarConstant(out, offset));
    }

    static @Nullable Address uniformStack(Instr access, Reg pointer) {
        Gpu gpu = Gpu.of(access);
        Displaced sum = Displaced.pointer(pointer);
        Instr waveAddress = Values.defThroughCopies(sum.base(), G_AMDGPU_WAVE_ADDRESS);
        if (waveAddress != null && MemoryOffsets.fitsBuffer(gpu, sum.offset())) {
            return new Address("_OFFSET", draft -> onStack(draft, sum.offset()).set("soffset", waveAddress.reg(1)));
        }
        Bits constant = Values.directConstant(pointer);
        return constant != null && MemoryOffsets.fitsBuffer(gpu, constant.asSigned())
                ? new Address("_OFFSET", draft -> onStack(draft, constant.asSigned()))
                : null;
    }

    static Address stack(Instr access, Reg pointer) {
        Gpu gpu = Gpu.of(access);
        Bits constant = Values.directConstant(pointer);
        if (constant != null && constant.asSigned() != NULL_POINTER) {
            long low = constant.asSigned() & MemoryOffsets.maxBuffer(gpu);
            return new Address(
                    "_OFFEN",
                    draft -> onStack(draft, low)
                            .set("vaddr", Address.vectorConstant(draft.writer(), constant.asUnsigned() - low)));
        }
        // Before GFX9 the base alone is checked against the stack's bounds.
        Displaced sum = Displaced.pointer(pointer);
        boolean folds = sum.offset() != 0
                && MemoryOffsets.fitsBuffer(gpu, sum.offset())
                && (gpu.generation() >= 9 || KnownBits.isSignBitZero(sum.base()));
        Displaced address = folds ? sum : Displaced.whole(pointer);
        long offset = constant == null || access.function().corrects(Correction.STACK_ADDRESS_MINUS_ONE)
                ? address.offset()
                : NULL_POINTER;
        return new Address(
                "_OFFEN", draft -> onStack(draft, offset).set("vaddr", Address.frameIndexOr(address.base())));
    }

    private static Draft onStack(Draft draft, long offset) {
        Reg resource = FunctionInfo.of(draft.writer().root().function()).register("scratchRSrcReg", "private_rsrc_reg");
        return draft.set("srsrc", resource).set("soffset", 0).set("offset", offset);
    }
}
