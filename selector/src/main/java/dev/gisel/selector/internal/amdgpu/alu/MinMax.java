package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.C;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.op;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Integer minimum, maximum and median. */
final class MinMax implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_SMIN -> extremes(rows, gpu, "MIN", "_I", G_SMAX, G_SADDSAT);
            case G_SMAX -> {
                rows.row("scalar-absolute")
                        .result(SGPR, S32)
                        .match(Op.of(gpu, "S_ABS_I32").from(op(G_SMAX, A, op(G_SUB, Shape.constant(0), A))));
                extremes(rows, gpu, "MAX", "_I", G_SMIN, G_SADDSAT);
            }
            case G_UMIN -> extremes(rows, gpu, "MIN", "_U", G_UMAX, G_UADDSAT);
            case G_UMAX -> extremes(rows, gpu, "MAX", "_U", G_UMIN, G_UADDSAT);
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode == AmdgpuOp.G_AMDGPU_SMED3 || opcode == AmdgpuOp.G_AMDGPU_UMED3) {
            medians(rows, gpu, opcode == AmdgpuOp.G_AMDGPU_SMED3 ? "_I" : "_U", op(opcode, A, B, C));
        }
    }

    private static void medians(PatternRows rows, Gpu gpu, String sign, Shape.Node shape) {
        rows.row("median")
                .result(VGPR, S32)
                .match(Op.of(gpu, "V_MED3" + sign + 32).from(shape));
        rows.row("median-16")
                .result(VGPR, S16)
                .needs(gpu.generation() >= 9, "GFX9 or later")
                .match(Op.of(gpu, "V_MED3" + sign + 16).from(shape));
    }

    private static void extremes(PatternRows rows, Gpu gpu, String which, String sign, Generic opposite, Generic add) {
        Opcode own = rows.opcode();
        medians(rows, gpu, sign, op(own, op(opposite, A, B), op(opposite, op(own, A, B), C)));
        Shape.Node afterAdd = op(own, op(add, A, B).once(), C);
        rows.row("after-add")
                .result(VGPR, S32)
                .match(Op.of(gpu, "V_ADD_" + which + sign + 32).from(afterAdd).withinConstantBus());
        rows.row("min-and-max")
                .result(VGPR, S32)
                .match(Op.of(gpu, (which.equals("MIN") ? "V_MAXMIN" : "V_MINMAX") + sign + 32)
                        .from(op(own, op(opposite, A, B).once(), C)));
        rows.row("packed-after-add")
                .result(VGPR, V2S16)
                .match(Op.of(gpu, "V_PK_ADD_" + which + sign + 16)
                        .from(afterAdd)
                        .withinConstantBus());
        rows.row("packed-of-three")
                .result(VGPR, V2S16)
                .match(Op.of(gpu, "V_PK_" + which + 3 + sign + 16)
                        .from(op(own, op(own, A, B).once(), C))
                        .withinConstantBus());
        rows.row("scalar").result(SGPR, S32).match(Op.of(gpu, "S_" + which + sign + 32));
        rows.row("vector").result(VGPR, S32).match(Op.of(gpu, "V_" + which + sign + 32));
        rows.row("vector-16").result(VGPR, S16).match(Op.of(gpu, "V_" + which + sign + 16));
        rows.row("vector-64").result(VGPR, S64).match(Op.of(gpu, "V_" + which + sign + 64));
        rows.row("packed").result(VGPR, V2S16).match(Op.of(gpu, "V_PK_" + which + sign + 16));
    }
}
