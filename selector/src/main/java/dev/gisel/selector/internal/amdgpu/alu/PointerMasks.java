package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.SubRegIndex;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.Arrays;
import java.util.List;

/** Clearing bits of a pointer. */
final class PointerMasks implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        if (opcode != Generic.G_PTRMASK) {
            return;
        }
        rows.row("scalar-mask").size(0, 32).size(2, 32).bank(0, SGPR).match(Op.of(gpu, "S_AND_B32"));
        rows.row("vector-mask")
                .size(0, 32)
                .size(2, 32)
                .bank(0, VGPR)
                .bank(1, VGPR)
                .match(Op.of(gpu, "V_AND_B32"));
        rows.row("scalar-mask-64")
                .size(0, 64)
                .size(2, 64)
                .bank(0, SGPR)
                .when(
                        "a mask that clears bits of both halves",
                        root -> !keepsHalf(root, SUB0) && !keepsHalf(root, SUB1))
                .match(Op.of(gpu, "S_AND_B64"));
        rows.row("mask-by-halves").size(0, 64).size(2, 64).emit(PointerMasks::maskByHalves);
    }

    private static boolean keepsHalf(Instr pointerMask, SubRegIndex half) {
        return KnownBits.of(pointerMask.reg(2))
                .ones()
                .extract(half.offset(), 32)
                .isAllOnes();
    }

    private static void maskByHalves(Instr root, InstrWriter out) {
        Reg result = out.constrain(root.reg(0));
        Reg pointer = out.constrain(root.reg(1));
        Reg mask = out.constrain(root.reg(2));
        RegClass dword = Dwords.classLike(result);
        Opcode and = Opcodes.get(dword == Classes.VGPR_32 ? "V_AND_B32_e64" : "S_AND_B32");
        List<SubRegIndex> places = List.of(SUB0, SUB1);
        List<Reg> halves = Arrays.asList(out.copy(dword, pointer, SUB0), out.copy(dword, pointer, SUB1));
        for (int index = 0; index < 2; index++) {
            if (!keepsHalf(root, places.get(index))) {
                Reg maskHalf = out.copy(dword, mask, places.get(index));
                halves.set(
                        index,
                        out.plain(and)
                                .def(dword)
                                .use(halves.get(index))
                                .use(maskHalf)
                                .result());
            }
        }
        out.sequence(result, halves, places);
    }
}
