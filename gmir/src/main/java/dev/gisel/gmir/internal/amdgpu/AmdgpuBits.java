package dev.gisel.gmir.internal.amdgpu;

import dev.gisel.gmir.internal.analysis.BitQuery;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.analysis.TargetBits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.module.Frame;

/** The known bits of AMDGPU's own opcodes, its intrinsics and its stack addresses. */
public final class AmdgpuBits implements TargetBits {
    public static final AmdgpuBits INSTANCE = new AmdgpuBits();

    private static final int[] LOCAL_MEMORY_SIZES = {327680, 163840, 65536};
    private static final int SMALLEST_LOCAL_MEMORY = 32768;

    private AmdgpuBits() {}

    @Override
    public KnownBits bits(Instr instr, BitQuery operands) {
        int width = instr.type(0).elementSize();
        if (instr.is(Generic.G_FRAME_INDEX)) {
            return stackAddress(instr, width);
        }
        return switch (AmdgpuOp.of(instr)) {
            case G_AMDGPU_COPY_SCC_VCC -> KnownBits.fitting(width, 1);
            case G_AMDGPU_BUFFER_LOAD_UBYTE -> KnownBits.fitting(width, 8);
            case G_AMDGPU_BUFFER_LOAD_USHORT -> KnownBits.fitting(width, 16);
            case G_AMDGPU_SMED3, G_AMDGPU_UMED3 ->
                operands.bits(instr.reg(1)).either(operands.bits(instr.reg(2))).either(operands.bits(instr.reg(3)));
            default -> ofIntrinsic(instr, width, operands);
        };
    }

    private static KnownBits ofIntrinsic(Instr instr, int width, BitQuery operands) {
        MachineFunction function = instr.function();
        Gpu gpu = Gpu.of(function);
        return switch (instr.intrinsicName()) {
            case "llvm.amdgcn.workitem.id.x" -> KnownBits.atMost(width, WorkGroups.maxWorkItemId(function, 0));
            case "llvm.amdgcn.workitem.id.y" -> KnownBits.atMost(width, WorkGroups.maxWorkItemId(function, 1));
            case "llvm.amdgcn.workitem.id.z" -> KnownBits.atMost(width, WorkGroups.maxWorkItemId(function, 2));
            case "llvm.amdgcn.mbcnt.lo" -> laneCount(instr, gpu.waveSize() - 1, operands);
            case "llvm.amdgcn.mbcnt.hi" -> laneCount(instr, 31, operands);
            case "llvm.amdgcn.groupstaticsize" -> KnownBits.atMost(width, localMemorySize(gpu));
            default -> KnownBits.unknown(width);
        };
    }

    private static KnownBits laneCount(Instr instr, int most, BitQuery operands) {
        int width = instr.type(0).elementSize();
        return KnownBits.atMost(width, most).add(operands.bits(instr.reg(3)).anyextOrTrunc(width));
    }

    private static int localMemorySize(Gpu gpu) {
        for (int size : LOCAL_MEMORY_SIZES) {
            if (gpu.has("addressablelocalmemorysize" + size)) {
                return size;
            }
        }
        return SMALLEST_LOCAL_MEMORY;
    }

    // A wave's scratch memory has a limit, and each lane addresses only its share.
    private static KnownBits stackAddress(Instr instr, int width) {
        Gpu gpu = Gpu.of(instr);
        int waveBits = gpu.generation() >= 12 ? 26 : 23;
        int laneBits = waveBits - Integer.numberOfTrailingZeros(gpu.waveSize());
        int alignBits = Long.numberOfTrailingZeros(Math.max(1, alignment(instr)));
        return KnownBits.fitting(width, laneBits).and(KnownBits.unknown(width).shl(alignBits));
    }

    private static long alignment(Instr frameIndex) {
        return Frame.of(frameIndex.function())
                .object(frameIndex.operand(1).symbol())
                .get("alignment")
                .number(1);
    }

    @Override
    public int signBits(Instr instr, BitQuery operands) {
        int width = instr.type(0).elementSize();
        return switch (AmdgpuOp.of(instr)) {
            case G_AMDGPU_BUFFER_LOAD_SBYTE -> width - 7;
            case G_AMDGPU_BUFFER_LOAD_SSHORT -> width - 15;
            case G_AMDGPU_SMED3, G_AMDGPU_UMED3 ->
                Math.min(
                        operands.signBits(instr.reg(1)),
                        Math.min(operands.signBits(instr.reg(2)), operands.signBits(instr.reg(3))));
            default -> 1;
        };
    }
}
