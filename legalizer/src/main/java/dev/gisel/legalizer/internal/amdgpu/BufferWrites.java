package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_ATOMIC_CMPSWAP;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_STORE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_STORE_BYTE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_STORE_FORMAT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_STORE_FORMAT_D16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_STORE_SHORT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_TBUFFER_STORE_FORMAT;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_TBUFFER_STORE_FORMAT_D16;
import static dev.gisel.legalizer.internal.amdgpu.RegisterShapes.asDwords;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.RuleTable;
import java.util.Locale;

/** Buffer stores and buffer atomics. */
final class BufferWrites {
    private static final String ATOMIC = "G_AMDGPU_BUFFER_ATOMIC_";

    private BufferWrites() {}

    static void define(RuleTable rules) {
        rules.ofIntrinsics(Buffers.names("buffer.store")).custom("buffer-store", (b, call) -> store(b, call, false));
        rules.ofIntrinsics(Buffers.names("buffer.store.format", "tbuffer.store"))
                .custom("buffer-store-format", (b, call) -> store(b, call, true));

        // Each opcode is named as its intrinsic is.
        for (AmdgpuOp opcode : AmdgpuOp.values()) {
            if (opcode.name().startsWith(ATOMIC)) {
                String operation = opcode.name().substring(ATOMIC.length()).toLowerCase(Locale.ROOT);
                rules.ofIntrinsics(Buffers.names("buffer.atomic." + operation.replace('_', '.')))
                        .custom("buffer-atomic", (b, call) -> atomic(b, call, opcode));
            }
        }
    }

    private static void store(Rewriter b, Instr call, boolean format) {
        LLT type = call.type(1);
        Buffers.requireNative(b, type, format, "store");
        LLT memory = Buffers.memoryOf(call, type);
        boolean d16 = format && type.elementSize() == 16;
        Reg value = AccessTypes.resourceAsDwords(b, call.reg(1));
        if (AccessTypes.movesAsDwords(Gpu.of(call), value.type(), memory)) {
            value = b.bitcast(Types.any(asDwords(type)), value);
        }
        if (value.size() < 32) {
            if (value.size() == 8 || value.size() == 16 || b.corrects(Correction.BUFFER_WIDTH)) {
                value = value.type() == S1 ? b.zext(S32, value) : b.anyext(S32, value);
            }
        } else if (d16) {
            value = AccessTypes.halvesToStore(b, value);
        }
        BufferAddress address = BufferAddress.of(b, call, 2);
        AmdgpuOp opcode = format ? formatOpcode(address.isTyped(), d16) : plainOpcode(memory);
        address.complete(b.instr(opcode).addUse(value), call.memOperands());
        call.erase();
    }

    private static AmdgpuOp formatOpcode(boolean typed, boolean d16) {
        if (typed) {
            return d16 ? G_AMDGPU_TBUFFER_STORE_FORMAT_D16 : G_AMDGPU_TBUFFER_STORE_FORMAT;
        }
        return d16 ? G_AMDGPU_BUFFER_STORE_FORMAT_D16 : G_AMDGPU_BUFFER_STORE_FORMAT;
    }

    private static AmdgpuOp plainOpcode(LLT memory) {
        return switch (memory.bytes()) {
            case 1 -> G_AMDGPU_BUFFER_STORE_BYTE;
            case 2 -> G_AMDGPU_BUFFER_STORE_SHORT;
            default -> G_AMDGPU_BUFFER_STORE;
        };
    }

    private static void atomic(Rewriter b, Instr call, AmdgpuOp opcode) {
        int resourceIndex = opcode == G_AMDGPU_BUFFER_ATOMIC_CMPSWAP ? 4 : 3;
        BufferAddress address = BufferAddress.of(b, call, resourceIndex);
        Instr atomic = b.instr(opcode).addDef(call.reg(0));
        for (Reg value : call.regs(2, resourceIndex)) {
            atomic.addUse(value);
        }
        address.complete(atomic, call.memOperands());
        call.erase();
    }
}
