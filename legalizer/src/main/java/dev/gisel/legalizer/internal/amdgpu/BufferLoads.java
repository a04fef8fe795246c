package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V4S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_FORMAT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_FORMAT_D16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_FORMAT_D16_TFE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_FORMAT_TFE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_TFE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_UBYTE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_UBYTE_TFE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_USHORT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_LOAD_USHORT_TFE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_TBUFFER_LOAD_FORMAT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_TBUFFER_LOAD_FORMAT_D16;
import static dev.gisel.gmir.internal.ir.Types.I32;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.asDwords;
import static dev.gisel.legalizer.internal.rule.TypeMath.ceilDiv;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.MemOperand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Buffer loads: plain, with format conversion and typed, each with or without a status (TFE). */
public final class BufferLoads {
    private BufferLoads() {}

    static void define(RuleTable rules, Gpu gpu) {
        rules.ofIntrinsics(Buffers.names("buffer.load", "atomic.buffer.load"))
                .custom("buffer-load", (b, call) -> load(b, call, gpu, false));
        rules.ofIntrinsics(Buffers.names("buffer.load.format", "tbuffer.load"))
                .custom("buffer-load-format", (b, call) -> load(b, call, gpu, true));
    }

    /** Emits a buffer load and returns its result. Every load of the legalizer comes from here. */
    public static Reg buildBufferLoad(
            Builder b, AmdgpuOp opcode, Destination result, BufferAddress address, List<MemOperand> accesses) {
        Reg loaded = b.regFor(result);
        address.complete(b.instr(opcode).addDef(loaded), accesses);
        return loaded;
    }

    private static void load(Rewriter b, Instr call, Gpu gpu, boolean format) {
        boolean withStatus = call.defCount() == 2;
        if (withStatus) {
            requireTfe(call);
            Refusal.unless(call.type(1) == S32, "the status is not an s32");
            Refusal.unless(!call.intrinsicName().contains(".tbuffer."), "a typed load has no form with a status");
        }
        LLT type = call.type(0);
        Buffers.requireNative(b, type, format, "load");
        Refusal.unless(
                !format || type.elementSize() >= 16 || !b.corrects(Correction.BUFFER_WIDTH),
                "no format load has elements of under 16 bits");
        boolean d16 = format && type.elementSize() == 16;
        if (d16 && withStatus) {
            b.require(Correction.D16_LOADS);
        }
        LLT memory = Buffers.memoryOf(call, type);
        AccessTypes.makeResultSelectable(b, call, memory);
        BufferAddress address = BufferAddress.of(b, call, call.defCount() + 1);

        Reg value = call.reg(0);
        boolean unpacked = d16 && gpu.has("unpacked-d16-vmem");
        AmdgpuOp opcode = format
                ? formatOpcode(address.isTyped(), d16, withStatus)
                : plainOpcode(memory.size() >= 8 || b.corrects(Correction.BUFFER_WIDTH) ? memory : S32, withStatus);
        List<MemOperand> accesses = call.memOperands();
        int dwords = unpacked ? type.count() : ceilDiv(value.size(), 32);
        if (withStatus) {
            Reg loaded = buildBufferLoad(b, opcode, LLT.vector(dwords + 1, S32), address, accesses);
            boolean direct = !b.isFloat(Kinds.of(value))
                    && (value.type() == S32 || (value.size() == 32 && !b.corrects(Correction.VALID_CASTS)));
            List<Destination> parts = new ArrayList<>(Collections.nCopies(dwords, direct ? value : S32));
            parts.add(call.reg(1));
            List<Reg> data = b.unmerge(parts, loaded).subList(0, dwords);
            if (!direct) {
                b.fromBits(value, bits -> assemble(b, b.regFor(bits), data, unpacked));
            }
        } else if (value.size() < 32) {
            b.trunc(value, buildBufferLoad(b, opcode, S32, address, accesses));
        } else if (unpacked) {
            Reg loaded = buildBufferLoad(b, opcode, Types.like(value, type.withElement(S32)), address, accesses);
            assemble(b, value, b.unmerge(I32, loaded), true);
        } else if (d16
                && value.size() % 32 != 0
                && value.uses().stream().anyMatch(use -> use.instr().isGeneric())
                && b.corrects(Correction.D16_LOADS)) {
            // No rule takes three halves apart. The memory operand still says that three are loaded.
            b.unpad(value, buildBufferLoad(b, opcode, V4S16, address, accesses));
        } else {
            buildBufferLoad(b, opcode, value, address, accesses);
        }
        call.erase();
    }

    static void requireTfe(Instr call) {
        Gpu gpu = Gpu.of(call);
        if (!gpu.hasTfe() && call.function().corrects(Correction.ABSENT_TFE)) {
            throw new Refusal(
                    gpu.processor() + " has no TFE, so a load cannot return a status",
                    "drop the status result, or choose a GPU with TFE");
        }
    }

    private static AmdgpuOp formatOpcode(boolean typed, boolean d16, boolean withStatus) {
        if (typed) {
            return d16 ? G_AMDGPU_TBUFFER_LOAD_FORMAT_D16 : G_AMDGPU_TBUFFER_LOAD_FORMAT;
        }
        if (withStatus) {
            return d16 ? G_AMDGPU_BUFFER_LOAD_FORMAT_D16_TFE : G_AMDGPU_BUFFER_LOAD_FORMAT_TFE;
        }
        return d16 ? G_AMDGPU_BUFFER_LOAD_FORMAT_D16 : G_AMDGPU_BUFFER_LOAD_FORMAT;
    }

    static AmdgpuOp plainOpcode(LLT memory, boolean withStatus) {
        return switch (memory.bytes()) {
            case 1 -> withStatus ? G_AMDGPU_BUFFER_LOAD_UBYTE_TFE : G_AMDGPU_BUFFER_LOAD_UBYTE;
            case 2 -> withStatus ? G_AMDGPU_BUFFER_LOAD_USHORT_TFE : G_AMDGPU_BUFFER_LOAD_USHORT;
            default -> withStatus ? G_AMDGPU_BUFFER_LOAD_TFE : G_AMDGPU_BUFFER_LOAD;
        };
    }

    /** Defines the value from the dwords that were loaded. Unpacked, each holds one 16-bit element. */
    private static Reg assemble(Rewriter b, Reg value, List<Reg> dwords, boolean unpacked) {
        LLT type = value.type();
        if (type.size() < 32) {
            b.trunc(value, dwords.get(0));
        } else if (unpacked) {
            List<Reg> halves = new ArrayList<>();
            for (Reg dword : dwords) {
                halves.add(b.trunc(S16, dword));
            }
            b.merge(value, halves);
        } else if (dwords.size() == 1) {
            b.cast(value, dwords.get(0));
        } else if (!type.isVector() || type.element() == S32) {
            b.merge(value, dwords);
        } else if (type.size() % 32 == 0) {
            b.bitcast(value, b.merge(asDwords(type), dwords));
        } else {
            b.unpad(value, b.merge(V4S16, b.bitcast(V2S16, dwords.get(0)), b.bitcast(V2S16, dwords.get(1))));
        }
        return value;
    }
}
