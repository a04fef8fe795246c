package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Integer multiplication. */
final class Multiplications implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_MUL -> {
                rows.row("scalar").result(SGPR, S32, S16).match(Op.of(gpu, "S_MUL_I32"));
                rows.row("vector").result(VGPR, S32).match(Op.of(gpu, "V_MUL_LO_U32"));
                rows.row("vector-16").result(VGPR, S16).match(Op.of(gpu, "V_MUL_LO_U16"));
                rows.row("packed").result(VGPR, V2S16).match(Op.of(gpu, "V_PK_MUL_LO_U16"));
                rows.row("scalar-64").result(SGPR, S64).match(Op.of(gpu, "S_MUL_U64"));
                rows.row("vector-64").result(VGPR, S64).match(Op.of(gpu, "V_MUL_U64"));
            }
            case G_UMULH -> highHalf(rows, gpu, "U32");
            case G_SMULH -> highHalf(rows, gpu, "I32");
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AMDGPU_MAD_U64_U32 -> wideMultiplyAdd(rows, gpu, "U64_U32");
            case G_AMDGPU_MAD_I64_I32 -> wideMultiplyAdd(rows, gpu, "I64_I32");
            default -> {}
        }
    }

    private static void highHalf(PatternRows rows, Gpu gpu, String type) {
        rows.row("scalar").result(SGPR, S32).needs("gfx9-insts").match(Op.of(gpu, "S_MUL_HI_" + type));
        rows.row("vector").result(VGPR, S32).match(Op.of(gpu, "V_MUL_HI_" + type));
    }

    static Opcode wideMultiplyAdd(Gpu gpu, String types) {
        return Opcodes.get("V_MAD_" + types + (gpu.has("mad-intra-fwd-bug") ? "_gfx11_e64" : "_e64"));
    }

    private static void wideMultiplyAdd(PatternRows rows, Gpu gpu, String types) {
        rows.row("multiply-add-64-without-carry")
                .needs("gfx1250-insts")
                .when("a carry that nothing reads", root -> !root.reg(1).isUsed())
                .emit((root, out) -> multiplyAdd(
                        root, out.derived(Op.code(gpu, "V_MAD_NC_" + types)).def(root.reg(0))));
        rows.row("multiply-add-64").bank(0, VGPR).emit((root, out) -> {
            multiplyAdd(
                    root,
                    out.derived(wideMultiplyAdd(gpu, types)).def(root.reg(0)).def(root.reg(1)));
        });
    }

    private static void multiplyAdd(Instr root, Draft draft) {
        Instr made = draft.use(root.reg(2)).use(root.reg(3)).use(root.reg(4)).emit();
        made.operand(0).set(Operand.EARLY_CLOBBER, true);
    }
}
