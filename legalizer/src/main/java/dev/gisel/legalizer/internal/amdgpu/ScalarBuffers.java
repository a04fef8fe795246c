package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_UBYTE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_LOAD_USHORT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_BUFFER_PREFETCH;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.legalizer.internal.amdgpu.AmdgpuTypes.RESOURCE_PTR;
import static dev.gisel.legalizer.internal.rule.Conditions.narrowerThan;
import static dev.gisel.legalizer.internal.rule.Conditions.not;
import static dev.gisel.legalizer.internal.rule.Conditions.typeIs;
import static dev.gisel.legalizer.internal.rule.TypeMath.ceilPow2;
import static dev.gisel.legalizer.internal.rule.TypeMath.isPow2;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Condition;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;

/** Scalar buffer loads and prefetches, and the making of a buffer resource. */
final class ScalarBuffers {
    private ScalarBuffers() {}

    static void define(RuleTable rules, Gpu gpu) {
        rules.ofIntrinsics(Intrinsics.PREFIX + "s.buffer.load")
                .customIf(
                        "small-load-by-vector-unit",
                        narrowerThan(0, 17).and(Condition.of("the GPU has no scalar byte load", gpu.generation() < 12)),
                        ScalarBuffers::loadByVectorUnit)
                .custom("scalar-buffer-load", (b, call) -> load(b, call, gpu));
        rules.ofIntrinsics(Intrinsics.PREFIX + "s.buffer.prefetch.data").custom("prefetch", ScalarBuffers::prefetch);
        rules.ofIntrinsics(Intrinsics.PREFIX + "make.buffer.rsrc")
                .unsupportedIf("plain-resource-only", not(typeIs(0, RESOURCE_PTR)), "only a p8 can be made")
                .custom(
                        "pack-resource",
                        gpu.has("45-bit-num-records-buffer-resource")
                                ? ScalarBuffers::packWideResource
                                : ScalarBuffers::packResource);
    }

    // The intrinsic counts as free of memory effects, so it comes without a memory operand.
    private static MemOperand accessOf(LLT type) {
        return MemOperand.of(
                MemOperand.LOAD | MemOperand.DEREFERENCEABLE | MemOperand.INVARIANT,
                LLT.scalar(type.bytes() * 8),
                MemOperand.Pointer.unknown(0),
                ceilPow2(type.bytes()));
    }

    private static void loadByVectorUnit(Rewriter b, Instr call) {
        if (!b.corrects(Correction.SMALL_SCALAR_LOAD)) {
            load(b, call, Gpu.of(call));
            return;
        }
        LLT type = call.type(0);
        AccessTypes.makeResultSelectable(b, call, type);
        Reg zero = b.constant(S32, 0);
        BufferAddress address =
                new BufferAddress(call.reg(2), zero, call.reg(3), zero, 0, BufferAddress.UNTYPED, call.imm(4), false);
        AmdgpuOp opcode = BufferLoads.plainOpcode(type, false);
        b.trunc(
                call.reg(0),
                BufferLoads.buildBufferLoad(b, opcode, S32, address.withOffsetSplit(b), List.of(accessOf(type))));
        call.erase();
    }

    private static void load(Rewriter b, Instr call, Gpu gpu) {
        int bits = call.type(0).size();
        Refusal.unless(bits <= 512, "no scalar load has more than 512 bits");
        call.setMemOperand(accessOf(call.type(0)));
        AccessTypes.makeResultSelectable(b, call, call.type(0));
        LLT type = call.type(0);
        boolean extend = bits < 32 && gpu.generation() >= 12;
        if (extend) {
            b.widenResult(call, 0, S32);
        } else if (!isPow2(bits) && !(bits == 96 && gpu.has("scalar-dwordx3-loads"))) {
            if (type.isVector()) {
                b.padResult(call, 0, Kinds.of(call, 0).withCount(ceilPow2(type.count())));
            } else {
                b.widenResult(call, 0, LLT.scalar(ceilPow2(bits)));
            }
        }
        call.removeOperand(1);
        call.setOpcode(
                extend && bits <= 8
                        ? G_AMDGPU_S_BUFFER_LOAD_UBYTE
                        : extend && bits <= 16 ? G_AMDGPU_S_BUFFER_LOAD_USHORT : G_AMDGPU_S_BUFFER_LOAD);
        call.changed();
    }

    private static void prefetch(Rewriter b, Instr call) {
        call.setReg(1, AccessTypes.resourceAsDwords(b, call.reg(1)));
        call.removeOperand(0);
        call.setOpcode(G_AMDGPU_S_BUFFER_PREFETCH);
        call.changed();
    }

    /** Lays out 48 bits of address, 16 of stride, 32 of record count and 32 of flags. */
    private static void packResource(Rewriter b, Instr call) {
        b.after(call);
        Reg stride = b.anyext(S32, call.reg(3));
        Reg records = b.extOrTrunc(G_ZEXT, S32, call.reg(4));
        List<Reg> address = b.unmerge(S32, call.reg(2));
        Reg high = b.and(S32, address.get(1), b.constant(S32, 0xffff));
        Reg second = b.or(S32, high, b.shl(S32, stride, b.constant(S32, 16)));
        b.merge(call.reg(0), address.get(0), second, records, call.reg(5));
        call.erase();
    }

    /** Lays out 57 bits of address, 45 of record count, then the stride at bit 108 and the flags at bit 124. */
    private static void packWideResource(Rewriter b, Instr call) {
        b.after(call);
        Reg stride = b.anyext(S32, call.reg(3));
        Reg records = call.reg(4);
        Reg zero = b.constant(S32, 0);
        Reg address = b.extOrTrunc(G_ANYEXT, S64, b.asScalar(call.reg(2)));
        Reg low = b.or(S64, address, b.shl(S64, records, b.constant(S32, 57)));
        Reg moreRecords = b.lshr(S64, records, b.constant(S32, 7));
        Reg placedStride = b.merge(S64, zero, b.shl(S32, stride, b.constant(S32, 12)));
        Reg placedFlags = b.merge(S64, zero, b.shl(S32, call.reg(5), b.constant(S32, 28)));
        b.merge(call.reg(0), low, b.or(S64, b.or(S64, moreRecords, placedStride), placedFlags));
        call.erase();
    }
}
