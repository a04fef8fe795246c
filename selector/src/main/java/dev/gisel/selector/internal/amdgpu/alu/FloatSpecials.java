package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.gmir.internal.ir.Operand.imm;
import static dev.gisel.gmir.internal.ir.Operand.use;

import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Reading;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.List;

/** The float patterns that set modifiers by hand, or that are there only to do as LLVM does. */
final class FloatSpecials implements Family {
    private static final int NAN_CLASSES = 3;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_FMUL -> {
                rows.row("scale-by-power-of-two")
                        .result(VGPR, S64)
                        .match(root -> scale(root, root.reg(1), root.reg(2), gpu));
                rows.row("scale-by-power-of-two-commuted")
                        .result(VGPR, S64)
                        .match(root -> scale(root, root.reg(2), root.reg(1), gpu));
            }
            case G_FFLOOR ->
                rows.row("subtract-fraction")
                        .result(VGPR, S64)
                        .needs(gpu.generation() == 6, "GFX6")
                        .emit((root, out) -> floorByFraction(root, out, gpu));
            case G_FNEG ->
                rows.row("subtract-pair-from-zero")
                        .result(VGPR, V2S32)
                        .needs("packed-fp32-ops")
                        .before(Release.LLVM_23)
                        .onlyWithout(Correction.PACKED_NEGATION)
                        .emit((root, out) -> subtractFromZero(root, out, gpu));
            case G_FCANONICALIZE -> absentPackedMax(rows, gpu, 0);
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode == AmdgpuOp.G_AMDGPU_CLAMP) {
            absentPackedMax(rows, gpu, 1);
        }
    }

    private static void absentPackedMax(PatternRows rows, Gpu gpu, int clamp) {
        rows.row("packed-max-without-encoding")
                .result(VGPR, V2S16)
                .needs(!gpu.has("vop3p"), "a GPU without packed arithmetic")
                .onlyWithout(Correction.ENCODABLE_ONLY)
                .emit((root, out) -> {
                    Operand source = use(root.reg(1));
                    Draft max = out.derived(Opcodes.get("V_PK_MAX_F16")).def(root.reg(0));
                    Reading.MODIFIERS
                            .fill(max, List.of(source, source))
                            .set("clamp", clamp)
                            .emit();
                });
    }

    private static void subtractFromZero(Instr root, InstrWriter out, Gpu gpu) {
        int negated = Source.NEG | Source.NEG_HIGH | Source.HIGH_FROM_HIGH;
        Source.plain(root.reg(1))
                .with(negated)
                .into(out.derived(Op.code(gpu, "V_PK_ADD_F32")).def(root.reg(0)), 0)
                .set("src1", imm(0))
                .set("src1_modifiers", negated)
                .emit();
    }

    /** A 64-bit literal is dear; its exponent is not. From 0.5 to 4 the factor is an inline constant anyway. */
    private static Match scale(Instr root, Reg value, Reg multiplier, Gpu gpu) {
        Instr constant = multiplier.def(G_FCONSTANT);
        double factor =
                constant == null ? 0 : constant.operand(1).floatConstant().value();
        int exponent = Math.getExponent(factor);
        if (!Double.isFinite(factor)
                || Math.abs(factor) != Math.scalb(1.0, exponent)
                || (exponent >= -1 && exponent <= 2)) {
            return Match.no("a power of two that is no inline constant");
        }
        Instr abs = value.def(G_FABS);
        Source negated = abs == null ? Source.plain(value) : new Source(value, abs.reg(1), Source.ABS);
        Source source = factor > 0 ? Source.ofFloat(value) : negated.with(Source.NEG);
        return Match.yes(out -> Source.all(
                        out.derived(Op.code(gpu, "V_LDEXP_F64")).def(root.reg(0)),
                        source,
                        Source.plain(Dwords.scalar(out, exponent)))
                .emit());
    }

    /** GFX6 has no 64-bit floor, and its fraction can reach 1. */
    private static void floorByFraction(Instr root, InstrWriter out, Gpu gpu) {
        Reg value = root.reg(1);
        Reg isNan = Op.of(gpu, "V_CMP_CLASS_F64").emit(out, S1, use(value), imm(NAN_CLASSES));
        long justBelowOne = Double.doubleToRawLongBits(Math.nextDown(1.0));
        Reg limit = out.derived(Opcodes.get("V_MOV_B64_PSEUDO"))
                .def()
                .imm(justBelowOne)
                .result();
        Reg fraction = Op.of(gpu, "V_FRACT_F64").reading(Reading.MODIFIERS).emit(out, S64, value);
        Reg limited = Op.of(gpu, "V_MIN_F64").emit(out, S64, fraction, limit);
        Reg chosen = Op.of(gpu, "V_CNDMASK_B64_PSEUDO").emit(out, S64, limited, value, isNan);
        Draft subtract = out.derived(Op.code(gpu, "V_ADD_F64")).def(root.reg(0));
        Source.all(subtract, Source.ofFloat(value), Source.plain(chosen).with(Source.NEG))
                .emit();
    }
}
