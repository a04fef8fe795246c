package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRMASK;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.gmir.internal.ir.Types;

/** Grows the stack by a size that is known only at run time. */
public final class StackAllocation {
    /** The stack pointer is always aligned to this many bytes a lane. */
    private static final int STACK_ALIGNMENT = 16;

    private StackAllocation() {}

    /** The wave has one stack pointer, which counts the bytes of all lanes, so each lane gets the largest size. */
    public static void lower(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        Gpu gpu = Gpu.of(instr);
        boolean since23 = gpu.release().isAtLeast(Release.LLVM_23);
        // Flat scratch instructions take an offset within one lane's stack.
        int lanesShift = since23 && gpu.usesFlatScratch() ? 0 : Integer.numberOfTrailingZeros(gpu.waveSize());
        Reg size = instr.reg(1);
        if (Banks.of(size) != SGPR) {
            size = builder.intrinsic(Intrinsics.amdgcn("wave.reduce.umax"), Types.I32)
                    .addUse(size)
                    .addImm(0)
                    .reg(0);
        }
        Reg waveSize = lanesShift == 0 ? size : builder.shl(S32, size, builder.constant(S32, lanesShift));
        Reg stackPointer = FunctionInfo.of(instr.function()).register("stackPtrOffsetReg", "sp_reg");
        Reg result = instr.reg(0);
        boolean realigns = instr.imm(2) > STACK_ALIGNMENT;
        Reg top = builder.copy(since23 && !realigns ? result : result.type(), stackPointer);
        if (realigns) {
            long waveAlignment = instr.imm(2) << lanesShift;
            Reg past = builder.ptrAdd(result.type(), top, builder.constant(S32, waveAlignment - 1));
            builder.emit(G_PTRMASK, result, past, builder.constant(S32, -waveAlignment));
        } else if (top != result) {
            builder.copy(result, top);
        }
        builder.copy(stackPointer, builder.ptrAdd(result.type(), result, waveSize));
        instr.erase();
    }
}
