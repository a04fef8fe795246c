package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.C;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.constant;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.not;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.op;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;

/** Extracting and inserting fields of bits, and making their masks. */
final class BitFields implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_UBFX -> extract(rows, gpu, "V_BFE_U32");
            case G_SBFX -> extract(rows, gpu, "V_BFE_I32");
            case G_ADD -> masks(rows, gpu, lowOnes(A), Op.imm(0));
            case G_SHL -> masks(rows, gpu, op(G_SHL, lowOnes(A), B), B);
            case G_AND -> {
                rows.row("extract-low-bits")
                        .result(VGPR, S32)
                        .match(Op.of(gpu, "V_BFE_U32")
                                .from(op(
                                        G_AND,
                                        A,
                                        op(G_ADD, op(G_SHL, constant(1), B).once(), constant(-1))
                                                .once()))
                                .args(A, Op.imm(0), B));
                rows.row("extract-constant-width").result(VGPR, S32).match(root -> constantWidth(root, gpu));
                rows.row("and-not")
                        .result(VGPR, S32)
                        .match(Op.of(gpu, "V_BFI_B32")
                                .from(op(G_AND, not(B).once().throughCopies(), A))
                                .args(B, Op.imm(0), A));
            }
            case G_OR -> {
                insert(
                        rows,
                        "insert-bits",
                        Op.of(gpu, "V_BFI_B32").from(op(G_OR, op(G_AND, B, A), op(G_AND, C, not(A)))));
                rows.row("majority")
                        .result(VGPR, S32)
                        .match(op(G_OR, op(G_AND, A, C), op(G_AND, B, op(G_OR, A, C)))
                                .then((out, regs) -> {
                                    Reg differ = Op.of(gpu, "V_XOR_B32")
                                            .reading(Op.Reading.VECTOR)
                                            .emit(out, S32, regs.get(0), regs.get(1));
                                    Op.of(gpu, "V_BFI_B32")
                                            .reading(Op.Reading.VECTOR)
                                            .emit(out, out.root().reg(0), differ, regs.get(2), regs.get(1));
                                }));
                rows.row("or-not")
                        .result(VGPR, S32)
                        .match(Op.of(gpu, "V_BFI_B32")
                                .from(op(G_OR, not(B).once().throughCopies(), A))
                                .args(B, A, Op.imm(-1)));
            }
            case G_XOR ->
                insert(rows, "insert-bits", Op.of(gpu, "V_BFI_B32").from(op(G_XOR, C, op(G_AND, A, op(G_XOR, B, C)))));
            default -> {}
        }
    }

    private static void insert(PatternRows rows, String name, Op op) {
        rows.row(name).result(VGPR, S32).match(op.reading(Op.Reading.VECTOR));
    }

    private static Shape.Node lowOnes(Shape count) {
        return op(G_ADD, op(G_SHL, constant(1), count), constant(-1));
    }

    private static void masks(PatternRows rows, Gpu gpu, Shape.Node shape, Op.Arg offset) {
        rows.row("scalar-field-mask")
                .result(SGPR, S32)
                .match(Op.of(gpu, "S_BFM_B32").from(shape).args(A, offset));
        rows.row("vector-field-mask")
                .result(VGPR, S32)
                .match(Op.of(gpu, "V_BFM_B32").from(shape).args(A, offset));
    }

    /** The instruction reads five bits of the width, so a field of all 32 would come out empty. */
    private static void extract(PatternRows rows, Gpu gpu, String opcode) {
        rows.row("extract-whole-dword")
                .result(VGPR, S32)
                .when("a width of 32", root -> Constants.is(root.reg(3), 32))
                .onlyWith(Correction.VECTOR_BIT_FIELD)
                .emit((root, out) -> out.copy(out.constrain(root.reg(0)), out.constrain(root.reg(1))));
        rows.row("extract-field").result(VGPR, S32).match(Op.of(gpu, opcode));
    }

    private static Match constantWidth(Instr root, Gpu gpu) {
        Instr shift = root.reg(1).def(G_LSHR);
        Bits mask = Values.directConstant(root.reg(2));
        int width = mask == null ? 0 : mask.countOnes();
        if (shift == null || width % 32 == 0 || !Bits.lowOnes(32, width).equals(mask)) {

            return Match.no("a right shift masked by 1 to 31 low bits");
        }
        return Match.yes(
                out -> Op.of(gpu, "V_BFE_U32").args(A, B, Op.imm(width)).emit(out, root.reg(0), shift.sources()));
    }
}
