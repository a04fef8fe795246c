package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V4S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_LOAD;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_LOAD_D16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_LOAD_NORET;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_STORE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_INTRIN_IMAGE_STORE_D16;
import static dev.gisel.gmir.internal.ir.Types.I32;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.asDwords;
import static dev.gisel.legalizer.internal.rule.TypeMath.ceilDiv;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.ImageSignature;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Image loads, samples, stores and atomics. Each keeps its intrinsic, and gets operands as the hardware has them. */
final class Images {
    private Images() {}

    static void define(RuleTable rules) {
        rules.ofIntrinsicsStartingWith(ImageSignature.PREFIX).custom("image-operands", Images::legalize);
    }

    private static void legalize(Rewriter b, Instr call) {
        ImageSignature signature = ImageSignature.of(Objects.requireNonNull(call.intrinsic()));
        boolean withStatus = call.defCount() == 2;
        if (withStatus) {
            BufferLoads.requireTfe(call);
            Refusal.unless(call.type(1) == S32, "the status is not an s32");
        }
        boolean hasResult = call.defCount() > 0;
        LLT type = hasResult ? call.type(0) : signature.isStore() ? call.type(1) : LLT.NONE;
        boolean d16 = type.element() == S16 && !signature.isAtomic();
        int channels = 0;
        if (signature.isAtomic()) {
            joinAtomicData(b, call, signature);
        } else if (hasResult) {
            Operand mask = call.operand(call.defCount() + 1 + signature.channelMask());
            if (withStatus && mask.imm() == 0) {
                // The status follows the data, of which the hardware always writes some.
                mask.setImm(1);
            }
            channels = signature.gathersFour() ? 4 : Long.bitCount(mask.imm());
            if (channels == 0) {
                b.undef(call.reg(0));
                call.erase();
                return;
            }
            Refusal.unless(channels <= type.count(), "its mask names more channels than the result has");
        }
        Refusal.unless(type.count() <= 4, "an image has at most four channels");
        Refusal.unless(
                type == LLT.NONE || d16 || signature.isAtomic() || type.elementSize() == 32,
                "an image's channels have 16 or 32 bits");

        call.addImm(ImageAddresses.pack(b, call, signature));
        if (signature.isStore()) {
            call.setOpcode(d16 ? G_AMDGPU_INTRIN_IMAGE_STORE_D16 : G_AMDGPU_INTRIN_IMAGE_STORE);
            if (d16 && type.isVector()) {
                call.setReg(1, halvesToStore(b, call.reg(1)));
            }
        } else if (hasResult) {
            call.setOpcode(d16 ? G_AMDGPU_INTRIN_IMAGE_LOAD_D16 : G_AMDGPU_INTRIN_IMAGE_LOAD);
            if (channels > 0) {
                reshapeResult(b, call, channels, d16);
            }
        } else {
            call.setOpcode(G_AMDGPU_INTRIN_IMAGE_LOAD_NORET);
        }
        call.changed();
    }

    private static void joinAtomicData(Rewriter b, Instr call, ImageSignature signature) {
        LLT type = call.type(2);
        Refusal.unless(
                !type.isVector() || signature.operation().startsWith("atomic.pk."), "this atomic takes no vector");
        if (signature.dataCount() == 2) {
            call.setReg(2, b.merge(type.withCount(2), call.reg(2), call.reg(3)));
            call.setReg(3, Reg.NONE);
        }
    }

    // Some GPUs pack the halves, yet count registers as if they did not.
    private static Reg halvesToStore(Rewriter b, Reg vector) {
        Gpu gpu = Gpu.of(b.function());
        if (gpu.has("unpacked-d16-vmem") || !gpu.has("image-store-d16-bug")) {
            return AccessTypes.halvesToStore(b, vector);
        }
        LLT dwords = vector.type().withElement(S32);
        return dwords.count() == 3
                ? b.bitcast(dwords, b.pad(LLT.vector(6, S16), vector))
                : b.pad(dwords, b.bitcast(asDwords(vector.type()), b.asBits(vector)));
    }

    /** Lets the instruction define just the registers that it writes, and makes the old results from them. */
    private static void reshapeResult(Rewriter b, Instr call, int channels, boolean d16) {
        Reg value = call.reg(0);
        LLT type = value.type();
        boolean withStatus = call.defCount() == 2;
        boolean unpacked = d16 && Gpu.of(call).has("unpacked-d16-vmem");
        boolean packed = d16 && !unpacked;
        int dwords = packed ? ceilDiv(channels, 2) : channels;
        LLT register = packed && !withStatus ? V2S16 : I32;
        LLT written = register.withCount(register.count() * dwords + (withStatus ? 1 : 0));
        written = withStatus || unpacked ? written : Types.like(value, written);
        if (!withStatus && (written.plain() == type || !type.isVector())) {
            return;
        }
        Reg status = call.reg(call.defCount() - 1);
        Reg loaded = b.function().newReg(written);
        call.setReg(0, loaded);
        b.after(call);
        List<Reg> parts = new ArrayList<>();
        boolean direct = type == S32 && !b.isFloat(Kinds.of(value));
        for (int index = 0; index < dwords; index++) {
            parts.add(
                    direct
                            ? value
                            : written.plain() == register.plain()
                                    ? loaded
                                    : b.function().newReg(register));
        }
        if (withStatus) {
            parts.add(type == S32 && !direct ? b.regFor(S32) : status);
            call.removeOperand(1);
        }
        if (parts.size() > 1) {
            b.unmerge(parts, loaded);
        }
        if (type == S32 && !direct) {
            b.bitcast(value, parts.get(0));
            b.copy(status, parts.get(1));
        } else if (type == S16) {
            b.trunc(value, parts.get(0));
        } else if (packed && type == V2S16) {
            b.bitcast(value, parts.get(0));
        } else if (type != S32) {
            LLT piece = packed ? V2S16 : type.element();
            List<Reg> pieces = new ArrayList<>();
            for (Reg part : parts.subList(0, dwords)) {
                pieces.add(unpacked ? b.trunc(S16, part) : part.type() == piece ? part : b.cast(piece, part));
            }
            assemble(b, value, pieces, withStatus ? null : loaded);
        }
    }

    /** Joins elements or pairs of halves. The channels that were not loaded are undefined. */
    private static void assemble(Rewriter b, Reg value, List<Reg> pieces, @Nullable Reg joined) {
        LLT piece = Kinds.of(pieces.get(0));
        int count = value.type().count();
        if (count % piece.count() != 0) {
            Reg whole = joined != null ? joined : Parts.mergeOrOnly(b, V4S16, pieces);
            if (pieces.size() == 1) {
                b.pad(value, whole);
            } else {
                b.unpad(value, whole);
            }
            return;
        }
        int missing = count / piece.count() - pieces.size();
        if (missing > 0) {
            pieces.addAll(Collections.nCopies(missing, b.undef(piece)));
        }
        Parts.join(b, value, pieces);
    }
}
