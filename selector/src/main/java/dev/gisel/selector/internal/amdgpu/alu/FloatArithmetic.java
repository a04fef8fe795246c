package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCONSTANT;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.C;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.selector.internal.Draft;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.Match;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.Source;
import java.util.List;

/** Float arithmetic and rounding. */
final class FloatArithmetic implements Family {
    private static final int NAN_CLASSES = 3;

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_FADD -> {
                rows.row("legacy-multiply-add")
                        .result(VGPR, S32)
                        .needs("mad-mac-f32-insts")
                        .when("flushed denormals", root -> !CanonicalFloats.keepsFloatDenormals(root))
                        .match(Op.ofFloat(gpu, "V_MAD_LEGACY_F32")
                                .from(Shape.op(G_FADD, Shape.intrinsic("fmul.legacy", A, B), C)));
                everyForm(rows, gpu, "ADD");
            }
            case G_STRICT_FADD -> everyForm(rows, gpu, "ADD");
            case G_FSUB, G_STRICT_FSUB -> everyForm(rows, gpu, "SUB");
            case G_FMUL -> {
                rows.row("scale-by-power-of-two")
                        .result(VGPR, S64)
                        .match(root -> scale(root, root.reg(1), root.reg(2), gpu));
                rows.row("scale-by-power-of-two-commuted")
                        .result(VGPR, S64)
                        .match(root -> scale(root, root.reg(2), root.reg(1), gpu));
                everyForm(rows, gpu, "MUL");
            }
            case G_STRICT_FMUL -> everyForm(rows, gpu, "MUL");
            case G_FMA -> {
                scalar(rows, gpu, "FMAC");
                accumulating(rows, gpu, "V_FMAC_F32", S32, gpu.has("dl-insts"));
                accumulating(rows, gpu, "V_FMAC_F16", S16, gpu.generation() >= 10);
                accumulating(rows, gpu, "V_FMAC_F64", S64, gpu.has("fmacf64-inst"));
                everyVector(rows, gpu, "FMA");
            }
            case G_STRICT_FMA -> {
                scalar(rows, gpu, "FMAC");
                everyVector(rows, gpu, "FMA");
            }
            case G_FMAD -> {
                accumulating(rows, gpu, "V_MAC_F32", S32, gpu.has("mad-mac-f32-insts"));
                accumulating(rows, gpu, "V_MAC_F16", S16, true);
                rows.row("vector").result(VGPR, S32).needs("mad-mac-f32-insts").match(Op.ofFloat(gpu, "V_MAD_F32"));
                rows.row("vector-16").result(VGPR, S16).match(Op.ofFloat(gpu, "V_MAD_F16_e64"));
            }
            case G_FFLOOR -> {
                everyForm(rows, gpu, "FLOOR");
                rows.row("subtract-fraction").result(VGPR, S64).emit((root, out) -> floorByFraction(root, out, gpu));
            }
            case G_FCEIL -> everyForm(rows, gpu, "CEIL");
            case G_INTRINSIC_TRUNC -> everyForm(rows, gpu, "TRUNC");
            case G_INTRINSIC_ROUNDEVEN, G_FRINT -> everyForm(rows, gpu, "RNDNE");
            case G_FSQRT -> {
                rows.row("scalar")
                        .result(SGPR, S32)
                        .needs("pseudo-scalar-trans")
                        .match(Op.ofFloat(gpu, "V_S_SQRT_F32"));
                halfTranscendental(rows, gpu, "SQRT");
            }
            case G_FEXP2 -> halfTranscendental(rows, gpu, "EXP");
            case G_FLOG2 -> halfTranscendental(rows, gpu, "LOG");
            case G_FLDEXP, G_STRICT_FLDEXP -> {
                for (LLT type : List.of(S16, S32, S64)) {
                    rows.row("scale-" + type.size())
                            .result(VGPR, type)
                            .type(2, type == S16 ? S16 : S32)
                            .match(Op.ofFloat(gpu, "V_LDEXP_F" + type.size()).reading(Op.Reading.FLOAT_FIRST));
                }
            }
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        if (opcode == AmdgpuOp.G_AMDGPU_RCP_IFLAG) {
            rows.row("vector").result(VGPR, S32).match(Op.ofFloat(gpu, "V_RCP_IFLAG_F32"));
        }
    }

    static void everyForm(PatternRows rows, Gpu gpu, String operation) {
        scalar(rows, gpu, operation);
        everyVector(rows, gpu, operation);
    }

    private static void scalar(PatternRows rows, Gpu gpu, String operation) {
        rows.row("scalar").result(SGPR, S32).needs("salu-float").match(Op.of(gpu, "S_" + operation + "_F32"));
        rows.row("scalar-16").result(SGPR, S16).needs("salu-float").match(Op.of(gpu, "S_" + operation + "_F16"));
    }

    private static void everyVector(PatternRows rows, Gpu gpu, String operation) {
        rows.row("vector").result(VGPR, S32).match(Op.ofFloat(gpu, "V_" + operation + "_F32"));
        rows.row("vector-16").result(VGPR, S16).match(Op.ofFloat(gpu, "V_" + operation + "_F16"));
        rows.row("vector-64")
                .result(VGPR, S64)
                .needs(!operation.equals("FLOOR") || gpu.generation() > 6, "GFX7 or later")
                .match(Op.ofFloat(gpu, doubleName(gpu, operation)));
        rows.row("packed").result(VGPR, V2S16).match(Op.ofFloat(gpu, "V_PK_" + operation + "_F16"));
        rows.row("packed-32")
                .result(VGPR, V2S32)
                .needs("packed-fp32-ops")
                .match(Op.ofFloat(gpu, "V_PK_" + operation + "_F32"));
    }

    /** GFX12 renames the 64-bit minimum and maximum. */
    static String doubleName(Gpu gpu, String operation) {
        boolean renamed = gpu.generation() >= 12 && (operation.equals("MIN") || operation.equals("MAX"));
        return "V_" + operation + (renamed ? "_NUM_F64" : "_F64");
    }

    /** These add into their result and can later shrink to a short encoding, which has no modifiers. */
    private static void accumulating(PatternRows rows, Gpu gpu, String opcode, LLT type, boolean available) {
        rows.row("accumulate-" + type.size())
                .result(VGPR, type)
                .needs(available, "a GPU that has " + opcode)
                .when("sources without modifiers", FloatArithmetic::hasPlainSources)
                .match(Op.of(gpu, opcode));
    }

    private static boolean hasPlainSources(Instr root) {
        for (Reg source : root.sources()) {
            if (Source.ofFloatBits(source).modifiers() != 0) {
                return false;
            }
        }
        return true;
    }

    private static void halfTranscendental(PatternRows rows, Gpu gpu, String operation) {
        rows.row("scalar-16")
                .result(SGPR, S16)
                .needs("pseudo-scalar-trans")
                .match(Op.ofFloat(gpu, "V_S_" + operation + "_F16"));
        rows.row("vector-16").result(VGPR, S16).match(Op.ofFloat(gpu, "V_" + operation + "_F16"));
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
        Reg isNan = Op.of(gpu, "V_CMP_CLASS_F64").args(A, Op.imm(NAN_CLASSES)).emit(out, S1, value);
        long justBelowOne = Double.doubleToRawLongBits(Math.nextDown(1.0));
        Reg limit = out.derived(Opcodes.get("V_MOV_B64_PSEUDO"))
                .def()
                .imm(justBelowOne)
                .result();
        Reg fraction = Op.ofFloat(gpu, "V_FRACT_F64").emit(out, S64, value);
        Reg limited = Op.of(gpu, "V_MIN_F64").emit(out, S64, fraction, limit);
        Reg chosen = Op.of(gpu, "V_CNDMASK_B64_PSEUDO").emit(out, S64, limited, value, isNan);
        Draft subtract = out.derived(Op.code(gpu, "V_ADD_F64")).def(root.reg(0));
        Source.all(subtract, Source.ofFloat(value), Source.plain(chosen).with(Source.NEG))
                .emit();
    }
}
