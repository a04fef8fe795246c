package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.LLT.V4S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.not;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.op;

import dev.gisel.gmir.LLT;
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
import java.util.Locale;

/** And, or and exclusive or, on values, lane masks and pointers. */
final class Logic implements Family {
    /** The forms with a negation, which go before the fusions of three operands. */
    static final class Negated implements Family {
        @Override
        public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
            switch (opcode) {
                case G_AND -> scalar(rows, gpu, "ANDN2", op(G_AND, not(B), A), S32, S16, V2S16);
                case G_OR -> scalar(rows, gpu, "ORN2", op(G_OR, not(B), A), S32, S16, V2S16);
                case G_XOR -> {
                    scalar(rows, gpu, "XNOR", not(op(G_XOR, A, B).once()), S32);
                    scalar(rows, gpu, "NAND", not(op(G_AND, A, B).once()), S32);
                    scalar(rows, gpu, "NOR", not(op(G_OR, A, B).once()), S32);
                    scalar(rows, gpu, "NOT", not(A), S32);
                    rows.row("lane-mask-nor")
                            .result(VCC, S1)
                            .match(Op.of(gpu, "S_NOR_B" + gpu.waveSize())
                                    .from(not(op(G_OR, A, B).once())));
                    for (Shape.Node xnor :
                            List.of(op(G_XOR, not(A), B), not(op(G_XOR, A, B).once()))) {
                        rows.row("vector-xnor")
                                .result(VGPR, S32)
                                .needs("dl-insts")
                                .match(Op.of(gpu, "V_XNOR_B32").from(xnor));
                    }
                    rows.row("vector-not")
                            .result(VGPR, S32)
                            .match(Op.of(gpu, "V_NOT_B32_e32").from(not(A)));
                }
                default -> {}
            }
        }

        private static void scalar(PatternRows rows, Gpu gpu, String operation, Shape.Node shape, LLT... dwordTypes) {
            String name = "scalar-" + operation.toLowerCase(Locale.ROOT);
            rows.row(name)
                    .result(SGPR, dwordTypes)
                    .match(Op.of(gpu, "S_" + operation + "_B32").from(shape));
            rows.row(name + "-64")
                    .result(SGPR, List.of(dwordTypes).contains(V2S16) ? new LLT[] {S64, V2S32, V4S16} : new LLT[] {S64})
                    .match(Op.of(gpu, "S_" + operation + "_B64").from(shape));
        }
    }

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AND -> plain(rows, gpu, "AND");
            case G_OR -> plain(rows, gpu, "OR");
            case G_XOR -> plain(rows, gpu, "XOR");
            case G_PTRMASK -> pointerMasks(rows, gpu);
            default -> {}
        }
    }

    private static void plain(PatternRows rows, Gpu gpu, String operation) {
        rows.row("lane-mask").bank(0, VCC).match(Op.of(gpu, "S_" + operation + "_B" + gpu.waveSize()));
        rows.row("scalar").bank(0, SGPR).when(Widths.fitsDword(0)).match(Op.of(gpu, "S_" + operation + "_B32"));
        rows.row("scalar-64").bank(0, SGPR).size(0, 64).match(Op.of(gpu, "S_" + operation + "_B64"));
        if (gpu.usesTrue16()) {
            rows.row("vector-16").result(VGPR, S16).match(Op.of(gpu, "V_" + operation + "_B16"));
        }
        rows.row("vector").result(VGPR, S32, S16, V2S16).match(Op.of(gpu, "V_" + operation + "_B32"));
    }

    private static void pointerMasks(PatternRows rows, Gpu gpu) {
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
        rows.row("mask-by-halves").size(0, 64).size(2, 64).emit(Logic::maskByHalves);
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
