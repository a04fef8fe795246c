package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.IMPLICIT_DEF;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.ConstantBus;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.function.BiConsumer;

/** Constants and undefined values. */
final class Constants implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_CONSTANT, G_FCONSTANT -> moves(rows, gpu);
            case G_IMPLICIT_DEF ->
                rows.row("undefined-value").emit((root, out) -> {
                    out.constrain(root.reg(0));
                    out.keepRoot().setOpcode(IMPLICIT_DEF);
                });
            default -> {}
        }
    }

    private static void moves(PatternRows rows, Gpu gpu) {
        constant(rows, "lane-mask-constant")
                .type(0, S1)
                .when("a scalar register", root -> Banks.of(root.reg(0)) != VGPR)
                .emit(move(gpu.laneMaskOpcode("S_MOV")));
        constant(rows, "scalar-inline-constant-64")
                .size(0, 64)
                .bank(0, SGPR)
                .when(
                        "an inline constant",
                        root -> !root.type(0).isPointer() && ConstantBus.isInline(value(root), 64, gpu))
                .emit(move(Opcodes.get("S_MOV_B64")));
        constant(rows, "scalar-constant-64").size(0, 64).bank(0, SGPR).emit(move(Opcodes.get("S_MOV_B64_IMM_PSEUDO")));
        constant(rows, "vector-literal-64")
                .result(VGPR, LLT.S64)
                .needs("v-mov-b64-inst")
                .when(
                        "a value that one instruction holds",
                        root -> gpu.has("64-bit-literals")
                                || value(root) >>> 32 == 0
                                || ConstantBus.isInline(value(root), 64, gpu))
                .emit(move(Opcodes.get("V_MOV_B64_e32")));
        constant(rows, "vector-constant-64").size(0, 64).bank(0, VGPR).emit(move(Opcodes.get("V_MOV_B64_PSEUDO")));
        constant(rows, "scalar-constant")
                .bank(0, SGPR)
                .when(Widths.fitsDword(0))
                .emit(move(Dwords.S_MOV_B32));
        if (gpu.usesTrue16()) {
            constant(rows, "vector-constant-16")
                    .bank(0, VGPR)
                    .when("a 16-bit register", root -> Classes.usual(gpu, root.reg(0)) == Classes.VGPR_16)
                    .emit((root, out) -> half(out, root.reg(0), value(root)));
        }
        constant(rows, "vector-constant")
                .bank(0, VGPR)
                .when(Widths.fitsDword(0))
                .emit(move(Dwords.V_MOV_B32));
    }

    private static PatternRow constant(PatternRows rows, String name) {
        return rows.row(name).takesBfloat();
    }

    private static BiConsumer<Instr, InstrWriter> move(Opcode move) {
        return (root, out) ->
                out.derived(move).def(root.reg(0)).imm(value(root)).emit();
    }

    /** Moves an immediate into a true 16-bit register. */
    static Reg half(InstrWriter out, Destination result, long value) {
        return out.derived(Opcodes.get("V_MOV_B16_t16_e64"))
                .def(result)
                .set("src0", Operand.imm(value))
                .result();
    }

    private static long value(Instr constant) {
        Operand operand = constant.operand(1);
        return constant.is(G_CONSTANT)
                ? operand.intConstant().asSigned()
                : operand.floatConstant().bits().asUnsigned();
    }

    /** Whether the register holds this value, through copies and extensions. */
    static boolean is(Reg reg, long value) {
        Bits bits = Values.constant(reg);
        return bits != null && bits.width() <= Long.SIZE && bits.asSigned() == value;
    }
}
