package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB0;
import static dev.gisel.gmir.internal.amdgpu.SubRegs.SUB1;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.Requirement;
import dev.gisel.selector.internal.amdgpu.Classes;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.List;

/** Negations and absolute values that no instruction took as modifiers: logic on the sign bit. */
final class FloatSigns implements Family {
    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_FNEG -> {
                rows.row("subtract-pair-from-zero")
                        .result(VGPR, V2S32)
                        .needs("packed-fp32-ops")
                        .onlyWithout(Correction.PACKED_NEGATION)
                        .emit((root, out) -> subtractFromZero(root, out, gpu));
                signs(rows, gpu, "set-sign", "OR", Shape.op(G_FNEG, Shape.op(G_FABS, A)));
                signs(rows, gpu, "flip-sign", "XOR", Shape.op(G_FNEG, A));
            }
            case G_FABS -> signs(rows, gpu, "clear-sign", "AND", Shape.op(G_FABS, A));
            default -> {}
        }
    }

    private static void subtractFromZero(Instr root, InstrWriter out, Gpu gpu) {
        int negated = Source.NEG | Source.NEG_HIGH | Source.HIGH_FROM_HIGH;
        Source.plain(root.reg(1))
                .with(negated)
                .into(out.derived(Op.code(gpu, "V_PK_ADD_F32")).def(root.reg(0)), 0)
                .set("src1", Operand.imm(0))
                .set("src1_modifiers", negated)
                .emit();
    }

    private static void signs(PatternRows rows, Gpu gpu, String name, String logic, Shape.Node shape) {
        // The mask takes the constant bus.
        Requirement readsVector = Requirement.of("a source on the vgpr bank", root -> {
            List<Reg> source = shape.match(root);
            return source == null || Banks.of(source.get(0)) == VGPR;
        });
        Op scalar = Op.of(gpu, "S_" + logic + "_B32");
        Op vector = Op.of(gpu, "V_" + logic + "_B32");
        rows.row("scalar-" + name).result(SGPR, S32, S16, V2S16).match(shape.then((out, regs) -> {
            scalar.emit(out, out.root().reg(0), regs.get(0), moveMask(out));
        }));
        if (gpu.usesTrue16()) {
            Op half = Op.of(gpu, "V_" + logic + "_B16")
                    .from(shape)
                    .args(Op.imm(logic.equals("AND") ? 0x7FFF : 0x8000), A);
            rows.row("vector-16-" + name).result(VGPR, S16).when(readsVector).match(half);
        }
        rows.row("vector-" + name)
                .result(VGPR, S32, S16, V2S16)
                .when(readsVector)
                .match(shape.then((out, regs) -> {
                    vector.emit(out, out.root().reg(0), moveMask(out), regs.get(0));
                }));
        rows.row("scalar-64-" + name).result(SGPR, S64).match(shape.then((out, regs) -> {
            Reg mask = moveMask(out);
            Reg changed = scalar.emit(out, S32, Dwords.part(out, Dwords.SREG_32_XM0, regs.get(0), SUB1), mask);
            Reg high = Dwords.part(out, Dwords.SREG_32_XM0, changed, null);
            Dwords.pair(out, out.root().reg(0), Dwords.part(out, Dwords.SCALAR_LOW_HALF, regs.get(0), SUB0), high);
        }));
        rows.row("vector-64-" + name)
                .result(VGPR, S64, V2S32)
                .when(readsVector)
                .beyondLlvm(root -> root.type(0) == V2S32 && !(root.is(G_FNEG) && gpu.has("packed-fp32-ops")))
                .match(shape.then((out, regs) -> {
                    Reg source = Dwords.part(out, Classes.VGPR_32, regs.get(0), SUB1);
                    Reg mask = moveMask(out);
                    Reg high = vector.emit(out, S32, mask, source);
                    Reg low = Dwords.part(out, Classes.VGPR_32, regs.get(0), SUB0);
                    Dwords.pair(
                            out,
                            out.root().reg(0),
                            out.root().type(0) == S64 ? low : vector.emit(out, S32, mask, low),
                            high);
                }));
    }

    /** The register's type shows only in a function that fails later; LLVM gives every such mask 16 bits. */
    private static Reg moveMask(InstrWriter out) {
        return out.derived(Dwords.S_MOV_B32).def(S16).imm(mask(out.root())).result();
    }

    /** Returns the sign bits of a dword of the root's type; for an absolute value, all other bits. */
    private static long mask(Instr root) {
        LLT type = root.type(0);
        long signs = type == S16 ? 0x8000L : type == V2S16 ? 0x80008000L : 0x80000000L;
        return root.is(G_FABS) ? signs ^ (type == S16 ? 0xFFFFL : 0xFFFFFFFFL) : signs;
    }
}
