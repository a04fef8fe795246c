package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Multiply-adds of 64 bits. */
final class Multiplications implements Family {
    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AMDGPU_MAD_U64_U32 -> wideMultiplyAdd(rows, gpu, "U64_U32");
            case G_AMDGPU_MAD_I64_I32 -> wideMultiplyAdd(rows, gpu, "I64_I32");
            default -> {}
        }
    }

    private static void wideMultiplyAdd(PatternRows rows, Gpu gpu, String types) {
        rows.row("multiply-add-64-without-carry")
                .needs(gpu.has("gfx1250-insts") || gpu.has("mad-nc-64-32-insts"), "a GPU with that form")
                .when("a carry that nothing reads", root -> !root.reg(1).isUsed())
                .emit((root, out) -> multiplyAdd(
                        root, out.derived(Op.code(gpu, "V_MAD_NC_" + types)).def(root.reg(0))));
        rows.row("multiply-add-64").bank(0, VGPR).emit((root, out) -> {
            multiplyAdd(
                    root,
                    out.derived(Op.code(gpu, "V_MAD_" + types)).def(root.reg(0)).def(root.reg(1)));
        });
    }

    private static void multiplyAdd(Instr root, Draft draft) {
        Instr made = draft.use(root.reg(2)).use(root.reg(3)).use(root.reg(4)).emit();
        made.operand(0).set(Operand.EARLY_CLOBBER, true);
    }
}
