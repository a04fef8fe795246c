package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.C;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.op;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.RegClass;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;
import java.util.Locale;

/** An integer addition, shift or logical operation with the operation that feeds it, as one instruction. */
final class FusedIntegers implements Family {
    private static final int LONGEST_FUSED_SHIFT = 4;

    /** An instruction that computes {@code root(inner(a, b), c)}. */
    private record Fusion(String name, Generic inner, String opcode) {}

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_ADD -> additions(rows, gpu);
            case G_PTR_ADD -> {
                rows.row("add3")
                        .size(0, 32)
                        .bank(0, VGPR)
                        .needs("gfx9-insts")
                        .match(threeOperands(
                                gpu,
                                "V_ADD3_U32",
                                op(G_PTR_ADD, op(G_PTR_ADD, A, B).once(), C)));
                shiftAdd64(rows, gpu, op(G_PTR_ADD, C, op(G_SHL, A, B).once()));
            }
            case G_SHL -> fusions(rows, gpu, new Fusion("add-shift", G_ADD, "V_ADD_LSHL_U32"));
            case G_OR ->
                fusions(
                        rows,
                        gpu,
                        new Fusion("or3", G_OR, "V_OR3_B32"),
                        new Fusion("and-or", G_AND, "V_AND_OR_B32"),
                        new Fusion("shift-or", G_SHL, "V_LSHL_OR_B32"));
            case G_XOR -> fusions(rows, gpu, new Fusion("xor3", G_XOR, "V_XOR3_B32"));
            case G_ZEXT -> clearedHighHalves(rows, gpu);
            default -> {}
        }
    }

    private static Op threeOperands(Gpu gpu, String opcode, Shape.Node shape) {
        return Op.of(gpu, opcode).from(shape).withinConstantBus();
    }

    /** Any fusion with the left operand goes before one with the right. */
    private static void fusions(PatternRows rows, Gpu gpu, Fusion... fusions) {
        for (boolean onLeft : rows.opcode() == G_SHL ? List.of(true) : List.of(true, false)) {
            String side = onLeft ? "" : "-commuted";
            if (rows.opcode() == G_ADD) {
                Shape count = op(G_CTPOP, A);
                rows.row("count-ones-add" + side)
                        .result(VGPR, S32)
                        .match(Op.of(gpu, "V_BCNT_U32_B32")
                                .from((onLeft ? op(G_ADD, count, B) : op(G_ADD, B, count)).ordered()));
            }
            for (Fusion fusion : fusions) {
                Shape inner = op(fusion.inner(), A, B).once().ordered();
                Shape.Node shape = onLeft ? op(rows.opcode(), inner, C) : op(rows.opcode(), C, inner);
                rows.row(fusion.name() + side)
                        .result(VGPR, S32)
                        .needs("gfx9-insts")
                        .match(threeOperands(gpu, fusion.opcode(), shape.ordered()));
            }
        }
    }

    private static void additions(PatternRows rows, Gpu gpu) {
        for (int amount = 1; amount <= LONGEST_FUSED_SHIFT; amount++) {
            rows.row("scalar-shift-" + amount + "-add")
                    .result(SGPR, S32)
                    .needs("gfx9-insts")
                    .match(Op.of(gpu, "S_LSHL" + amount + "_ADD_U32")
                            .from(op(G_ADD, op(G_SHL, A, Shape.constant(amount)).once(), B)));
        }
        Shape distance = op(G_SUB, op(G_UMAX, A, B), op(G_UMIN, A, B)).once();
        rows.row("distance-add").result(VGPR, S32).match(Op.of(gpu, "V_SAD_U32").from(op(G_ADD, distance, C)));
        rows.row("multiply-add-u24")
                .result(VGPR, S32)
                .match(Op.of(gpu, "V_MAD_U32_U24").from(op(G_ADD, Shape.intrinsic("mul.u24", A, B), C)));
        rows.row("multiply-add-i24")
                .result(VGPR, S32)
                .match(Op.of(gpu, "V_MAD_I32_I24").from(op(G_ADD, Shape.intrinsic("mul.i24", A, B), C)));
        Shape.Node multiplyAdd = op(G_ADD, op(G_MUL, A, B).once(), C);
        // Of two products, some instructions take the first and some the second.
        Shape.Node addMultiply = op(G_ADD, C, op(G_MUL, A, B).once());
        rows.row("multiply-add")
                .result(VGPR, S32)
                .needs("mad-u32-inst")
                .match(threeOperands(gpu, "V_MAD_U32", multiplyAdd));
        rows.row("low-half-of-multiply-add-64")
                .result(VGPR, S32)
                .needs("gfx9-insts")
                .match(addMultiply.then((out, regs) -> lowHalfOfWide(out, gpu, regs)));
        fusions(
                rows,
                gpu,
                new Fusion("add3", G_ADD, "V_ADD3_U32"),
                new Fusion("shift-add", G_SHL, "V_LSHL_ADD_U32"),
                new Fusion("xor-add", G_XOR, "V_XAD_U32"));
        Shape.Node anyMultiplyAdd = op(G_ADD, op(G_MUL, A, B), C);
        rows.row("multiply-add-16")
                .result(VGPR, S16)
                .match(Op.of(gpu, gpu.generation() < 10 ? "V_MAD_U16_e64" : "V_MAD_U16")
                        .from(anyMultiplyAdd));
        rows.row("multiply-add-packed")
                .result(VGPR, V2S16)
                .match(Op.of(gpu, "V_PK_MAD_U16").from(op(G_ADD, C, op(G_MUL, A, B))));
        shiftAdd64(rows, gpu, op(G_ADD, op(G_SHL, A, B).once(), C));
    }

    private static void lowHalfOfWide(InstrWriter out, Gpu gpu, List<Reg> regs) {
        RegClass pair = Classes.of(gpu, VGPR, 64);
        Reg addend = Dwords.pair(out, pair, regs.get(2), Dwords.undefined(out, Classes.VGPR_32));
        Reg wide = out.derived(Multiplications.wideMultiplyAdd(gpu, "U64_U32"))
                .def(pair)
                .set("src0", regs.get(0))
                .set("src1", regs.get(1))
                .set("src2", addend)
                .result();
        Dwords.part(out, out.root().reg(0), wide, SUB0);
    }

    private static void shiftAdd64(PatternRows rows, Gpu gpu, Shape.Node shape) {
        rows.row("shift-add-64")
                .size(0, 64)
                .bank(0, VGPR)
                .needs("lshl-add-u64-inst")
                .when("a shift by at most 4", root -> {
                    List<Reg> regs = shape.match(root);
                    Bits amount = regs == null ? null : Values.constant(regs.get(1));
                    return amount != null && amount.atMost(LONGEST_FUSED_SHIFT + 1) <= LONGEST_FUSED_SHIFT;
                })
                .match(threeOperands(gpu, "V_LSHL_ADD_U64", shape));
    }

    /** On GFX8 and GFX9 a 16-bit operation clears the high half of its result. */
    private static void clearedHighHalves(PatternRows rows, Gpu gpu) {
        if (gpu.generation() != 8 && gpu.generation() != 9) {
            return;
        }
        rows.row("subtract-inline-clears-high-half")
                .result(VGPR, S32)
                .type(1, S16)
                .match(root -> {
                    Instr add = root.reg(1).def(G_ADD);
                    return add == null
                            ? Match.no("an addition")
                            : Additions.subtractNegation(gpu, "V_SUB_U16").apply(add);
                });
        cleared(rows, G_ADD, Op.of(gpu, "V_ADD_U16"));
        cleared(rows, G_SUB, Op.of(gpu, "V_SUB_U16"));
        cleared(rows, G_MUL, Op.of(gpu, "V_MUL_LO_U16"));
        cleared(rows, G_SMIN, Op.of(gpu, "V_MIN_I16"));
        cleared(rows, G_SMAX, Op.of(gpu, "V_MAX_I16"));
        cleared(rows, G_UMIN, Op.of(gpu, "V_MIN_U16"));
        cleared(rows, G_UMAX, Op.of(gpu, "V_MAX_U16"));
        cleared(rows, G_SHL, Op.of(gpu, "V_LSHLREV_B16").args(B, A));
        cleared(rows, G_LSHR, Op.of(gpu, "V_LSHRREV_B16").args(B, A));
        cleared(rows, G_ASHR, Op.of(gpu, "V_ASHRREV_I16").args(B, A));
    }

    private static void cleared(PatternRows rows, Generic operation, Op op) {
        String name = operation.name().substring(2).toLowerCase(Locale.ROOT) + "-clears-high-half";
        rows.row(name)
                .result(VGPR, S32, S64)
                .type(1, S16)
                .match(op(G_ZEXT, op(operation, A, B)).then((out, regs) -> {
                    Reg result = out.root().reg(0);
                    if (result.type() == S32) {
                        op.emit(out, result, regs);
                    } else {
                        Reg high = Dwords.vector(out, 0);
                        Dwords.pair(out, result, op.emit(out, S32, regs), high);
                    }
                }));
    }
}
