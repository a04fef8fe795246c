package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Counts of ones, and of leading and trailing zeros. */
final class BitCounts implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_CTPOP ->
                counts(rows, gpu, "S_BCNT1_I32", Op.of(gpu, "V_BCNT_U32_B32").args(A, Op.imm(0)));
            case G_CTLZ_ZERO_UNDEF -> leadingZeros(rows, gpu);
            case G_CTTZ_ZERO_UNDEF -> trailingZeros(rows, gpu);
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AMDGPU_FFBH_U32 -> leadingZeros(rows, gpu);
            case G_AMDGPU_FFBL_B32 -> trailingZeros(rows, gpu);
            default -> {}
        }
    }

    private static void leadingZeros(PatternRows rows, Gpu gpu) {
        counts(rows, gpu, "S_FLBIT_I32", Op.of(gpu, "V_FFBH_U32"));
    }

    private static void trailingZeros(PatternRows rows, Gpu gpu) {
        counts(rows, gpu, "S_FF1_I32", Op.of(gpu, "V_FFBL_B32"));
    }

    private static void counts(PatternRows rows, Gpu gpu, String scalar, Op vector) {
        rows.row("scalar").result(SGPR, S32).type(1, S32).match(Op.of(gpu, scalar + "_B32"));
        rows.row("scalar-64").result(SGPR, S32).type(1, S64).match(Op.of(gpu, scalar + "_B64"));
        rows.row("vector").result(VGPR, S32).type(1, S32).match(vector);
    }
}
