package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.BUFFER_STRIDED_POINTER;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.CONSTANT;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.CONSTANT_32BIT;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.FLAT;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.GLOBAL;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.LOCAL;
import static dev.gisel.gmir.internal.amdgpu.AddressSpace.PRIVATE;
import static dev.gisel.gmir.internal.ir.Generic.G_ADDRSPACE_CAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BLOCK_ADDR;
import static dev.gisel.gmir.internal.ir.Generic.G_FRAME_INDEX;
import static dev.gisel.gmir.internal.ir.Generic.G_GLOBAL_VALUE;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Types.ANY1;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.CONSTANT_PTR;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.FLAT_PTR;
import static dev.gisel.legalizer.internal.rule.Conditions.isVector;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.Registers;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.action.Addresses;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;

/** Casts between address spaces, and tests of where a flat pointer points. */
final class AddressSpaceCasts {
    private static final int SEGMENT_NULL = -1;

    private AddressSpaceCasts() {}

    static void defineOpcodes(RuleTable rules) {
        rules.of(G_ADDRSPACE_CAST)
                .scalarize("one-element-at-a-time", 0)
                .custom("convert-address", (b, instr) -> cast(b, instr, instr.reg(1), neverNull(instr.reg(1))));
    }

    static void defineIntrinsics(RuleTable rules) {
        rules.ofIntrinsics(Intrinsics.PREFIX + "addrspacecast.nonnull")
                .unsupportedIf("single-pointers-only", isVector(0), "it takes no vector")
                .custom("convert-address", (b, call) -> cast(b, call, call.reg(2), true));
        rules.ofIntrinsics(Intrinsics.PREFIX + "is.shared").custom("in-aperture", (b, call) -> test(b, call, LOCAL));
        rules.ofIntrinsics(Intrinsics.PREFIX + "is.private").custom("in-aperture", (b, call) -> test(b, call, PRIVATE));
    }

    private static boolean isSegment(int space) {
        return space == LOCAL || space == PRIVATE;
    }

    private static boolean sharesFlatAddresses(int space) {
        return space == FLAT || space == GLOBAL || space == CONSTANT || space > BUFFER_STRIDED_POINTER;
    }

    private static boolean neverNull(Reg pointer) {
        Bits constant = Values.directConstant(pointer);
        if (constant != null) {
            return constant.asSigned() != (isSegment(pointer.type().addressSpace()) ? SEGMENT_NULL : 0);
        }
        return pointer.def(G_FRAME_INDEX) != null
                || pointer.def(G_GLOBAL_VALUE) != null
                || pointer.def(G_BLOCK_ADDR) != null;
    }

    private static void cast(Rewriter b, Instr instr, Reg source, boolean nonNull) {
        Reg result = instr.reg(0);
        int from = source.type().addressSpace();
        int to = result.type().addressSpace();
        if (sharesFlatAddresses(from) && sharesFlatAddresses(to)) {
            b.cast(result, source);
        } else if (from == FLAT && isSegment(to)) {
            if (nonNull) {
                toSegment(b, result, source);
            } else {
                Reg segmentNull = b.constant(result.type(), SEGMENT_NULL);
                Reg flatNull = b.constant(source.type(), 0);
                Reg offset = toSegment(b, result.type(), source);
                b.select(result, b.compare(Comparison.NE, ANY1, source, flatNull), offset, segmentNull);
            }
        } else if (isSegment(from) && to == FLAT) {
            Reg flat = toFlat(b, nonNull ? result : result.type(), source);
            if (!nonNull) {
                Reg segmentNull = b.constant(source.type(), SEGMENT_NULL);
                Reg flatNull = b.constant(result.type(), 0);
                b.select(result, b.compare(Comparison.NE, ANY1, source, segmentNull), flat, flatNull);
            }
        } else if (to == CONSTANT_32BIT && source.size() == 64) {
            b.extract(result, source, 0);
        } else if (from == CONSTANT_32BIT && result.size() == 64) {
            addHighBits(b, result, b.cast(S32, source));
        } else {
            // The spaces have no address in common, which makes the result poison.
            b.undef(result);
        }
        instr.erase();
    }

    private static void addHighBits(Rewriter b, Reg result, Reg low) {
        long high = FunctionInfo.of(b.function()).get("highBitsOf32BitAddress").number(0);
        if (high == 0) {
            b.cast(result, b.zext(S64, low));
        } else {
            b.merge(result, low, b.constant(S32, high));
        }
    }

    /** Whether private memory lies among the global addresses, and not behind an aperture. */
    private static boolean isGlobalScratch(Rewriter b, int space) {
        return space == PRIVATE && Gpu.of(b.function()).has("globally-addressable-scratch");
    }

    private static Reg toSegment(Rewriter b, Destination result, Reg flat) {
        if (!isGlobalScratch(b, Builder.typeOf(result).addressSpace())) {
            return b.extract(result, flat, 0);
        }
        return b.cast(result, b.sub(S32, b.extract(S32, flat, 0), scratchBase(b, S32, "_lo")));
    }

    private static Reg toFlat(Rewriter b, Destination result, Reg pointer) {
        int space = pointer.type().addressSpace();
        Reg offset = b.cast(S32, pointer);
        if (!isGlobalScratch(b, space)) {
            return b.merge(result, offset, aperture(b, space));
        }
        boolean wave32 = Gpu.of(b.function()).isWave32();
        Reg allLanes = b.constant(S32, -1);
        Reg lane = countLanesBelow(b, "mbcnt.lo", allLanes, b.constant(S32, 0));
        lane = wave32 ? lane : countLanesBelow(b, "mbcnt.hi", allLanes, lane);
        // The lane's number ends at bit 56 of the address.
        Reg high = b.shl(S32, lane, b.constant(S32, wave32 ? 20 : 19));
        return b.ptrAdd(result, b.merge(FLAT_PTR, offset, high), scratchBase(b, S64, ""));
    }

    private static Reg countLanesBelow(Rewriter b, String intrinsic, Reg mask, Reg start) {
        return b.intrinsic(Intrinsics.amdgcn(intrinsic), S32)
                .addUse(mask)
                .addUse(start)
                .reg(0);
    }

    private static Reg scratchBase(Rewriter b, LLT type, String half) {
        Reg base = Registers.get("src_flat_scratch_base" + half);
        return b.emit(Opcodes.get("S_MOV_B" + type.size()), Globals.scalarReg(b, type), base);
    }

    /** Returns the high half of the flat addresses of local or private memory. */
    private static Reg aperture(Rewriter b, int space) {
        boolean local = space == LOCAL;
        if (Gpu.of(b.function()).has("aperture-regs")) {
            Reg base = Registers.get(local ? "src_shared_base" : "src_private_base");
            return b.unmerge(S32, b.copy(Globals.scalarReg(b, S64), base)).get(1);
        }
        if (Preloaded.hasFullImplicitArguments(b)) {
            return Preloaded.loadImplicit(b, S32, local ? 196 : 192);
        }
        int offset = local ? 64 : 68;
        Reg address = Addresses.offsetInto(
                b, b.regFor(CONSTANT_PTR), Preloaded.read(b, CONSTANT_PTR, Preloaded.QUEUE), offset);
        MemOperand.Pointer place = MemOperand.Pointer.unknown(CONSTANT);
        return b.load(
                G_LOAD,
                S32,
                address,
                MemOperand.of(Preloaded.CONSTANT_LOAD, S32, place, MemOperand.alignAt(64, offset)));
    }

    private static void test(Rewriter b, Instr call, int space) {
        Reg high = b.unmerge(S32, call.reg(2)).get(1);
        if (isGlobalScratch(b, space)) {
            // The top six bits tell.
            Reg difference = b.xor(S32, high, scratchBase(b, S32, "_hi"));
            b.compare(Comparison.ULT, call.reg(0), difference, b.constant(S32, 1 << 26));
        } else {
            b.compare(Comparison.EQ, call.reg(0), high, aperture(b, space));
        }
        call.erase();
    }
}
