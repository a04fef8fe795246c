package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.LLT.V2S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.A;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.B;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.C;
import static dev.gisel.selector.internal.amdgpu.alu.Shape.op;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.AmdgpuOp;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.selector.internal.InstrWriter;
import dev.gisel.selector.internal.PatternRow;
import dev.gisel.selector.internal.PatternRows;
import dev.gisel.selector.internal.Requirement;
import dev.gisel.selector.internal.amdgpu.Family;
import java.util.List;
import java.util.function.BiConsumer;

/** Float minimum, maximum and median, and what is done with a maximum: clamping and canonicalizing. */
final class FloatMinMax implements Family {
    private static final List<Generic> MIN = List.of(G_FMINNUM, G_FMINNUM_IEEE);
    private static final List<Generic> MAX = List.of(G_FMAXNUM, G_FMAXNUM_IEEE);
    private static final List<LLT> SINGLE_AND_HALF = List.of(S32, S16);

    @Override
    public void generic(Generic opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_FMINNUM, G_FMINNUM_IEEE -> numbers(rows, gpu, "MIN", "MAX", MIN, MAX);
            case G_FMAXNUM, G_FMAXNUM_IEEE -> numbers(rows, gpu, "MAX", "MIN", MAX, MIN);
            case G_FMINIMUM -> propagatingNan(rows, gpu, "MINIMUM", "MAXIMUM", G_FMAXIMUM);
            case G_FMAXIMUM -> propagatingNan(rows, gpu, "MAXIMUM", "MINIMUM", G_FMINIMUM);
            case G_FCANONICALIZE -> canonicalize(rows, gpu);
            default -> {}
        }
    }

    @Override
    public void amdgpu(AmdgpuOp opcode, PatternRows rows, Gpu gpu) {
        switch (opcode) {
            case G_AMDGPU_FMED3 -> {
                for (LLT type : SINGLE_AND_HALF) {
                    median(rows, gpu, type).match(Op.ofFloat(gpu, "V_MED3_F" + type.size()));
                }
            }
            case G_AMDGPU_FMIN_LEGACY ->
                rows.row("vector").result(VGPR, S32).match(Op.ofFloat(gpu, "V_MIN_LEGACY_F32"));
            case G_AMDGPU_FMAX_LEGACY ->
                rows.row("vector").result(VGPR, S32).match(Op.ofFloat(gpu, "V_MAX_LEGACY_F32"));
            case G_AMDGPU_CLAMP -> maxWithItself(rows, gpu, true);
            default -> {}
        }
    }

    private static PatternRow median(PatternRows rows, Gpu gpu, LLT type) {
        return rows.row("median-" + type.size())
                .result(VGPR, type)
                .needs(type == S32 || gpu.generation() >= 9, "GFX9 or later");
    }

    private static void numbers(
            PatternRows rows, Gpu gpu, String which, String other, List<Generic> own, List<Generic> opposite) {
        Shape.Node middle = op(
                own,
                op(opposite, A, B).once(),
                op(opposite, op(own, A, B).once(), C).once());
        Shape inner = op(opposite, A, B).once();
        for (LLT type : SINGLE_AND_HALF) {
            median(rows, gpu, type)
                    .when("a result that is never NaN", root -> KnownBits.isNeverNaN(root.reg(0)))
                    .match(Op.ofFloat(gpu, "V_MED3_F" + type.size()).from(middle));
            String both = "V_" + other + which + "_F" + type.size();
            rows.row("min-and-max-canonicalized-" + type.size())
                    .result(VGPR, type)
                    .match(Op.ofFloat(gpu, both)
                            .from(op(own, C, op(G_FCANONICALIZE, inner).once())));
            rows.row("min-and-max-" + type.size())
                    .result(VGPR, type)
                    .match(Op.ofFloat(gpu, both).from(op(own, C, inner)));
        }
        FloatArithmetic.everyForm(rows, gpu, which);
    }

    private static void propagatingNan(PatternRows rows, Gpu gpu, String which, String other, Generic opposite) {
        for (LLT type : SINGLE_AND_HALF) {
            rows.row("min-and-max-" + type.size())
                    .result(VGPR, type)
                    .match(Op.ofFloat(gpu, "V_" + other + which + "_F" + type.size())
                            .from(op(rows.opcode(), C, op(opposite, A, B).once())));
        }
        rows.row("packed-of-three")
                .result(VGPR, V2S16)
                .needs("minimum3-maximum3-pkf16")
                .match(Op.ofFloat(gpu, "V_PK_" + which + "3_F16").args(A, B, B));
        FloatArithmetic.everyForm(rows, gpu, which);
        rows.row("of-three")
                .result(VGPR, S32)
                .needs("minimum3-maximum3-f32")
                .match(Op.ofFloat(gpu, "V_" + which + "3_F32").args(A, B, B));
    }

    private static void maxWithItself(PatternRows rows, Gpu gpu, boolean clamps) {
        for (LLT type : List.of(S32, S16, S64, V2S16)) {
            String name = type == S64
                    ? FloatArithmetic.doubleName(gpu, "MAX")
                    : type == V2S16 ? "V_PK_MAX_F16" : "V_MAX_F" + type.size();
            Op max = (type == V2S16 ? Op.exactly(gpu, name).reading(Op.Reading.PACKED) : Op.ofFloat(gpu, name))
                    .args(A, A);
            rows.row("max-with-itself-" + (type.isVector() ? "packed" : type.size()))
                    .result(VGPR, type)
                    .needsToEncode(type != V2S16 || gpu.has("vop3p"), "packed arithmetic")
                    .match(clamps ? max.clamped() : max);
        }
    }

    /** Before GFX9 a maximum does not flush denormals, so a multiplication by one does the work. */
    private static void canonicalize(PatternRows rows, Gpu gpu) {
        if (gpu.generation() < 9) {
            rows.row("times-one-32").result(VGPR, S32).emit(timesOne(gpu, Float.floatToRawIntBits(1)));
            Requirement flushes =
                    Requirement.of("flushed denormals", root -> !CanonicalFloats.keepsHalfDenormals(root));
            rows.row("times-one-16")
                    .result(VGPR, S16)
                    .needs("16-bit-insts")
                    .when(flushes)
                    .emit(timesOne(gpu, 0x3C00));
            rows.row("times-one-64").result(VGPR, S64).when(flushes).emit(timesOne(gpu, Double.doubleToRawLongBits(1)));
        }
        rows.row("times-one-packed-32")
                .result(VGPR, V2S32)
                .needs("packed-fp32-ops")
                .match(Op.ofFloat(gpu, "V_PK_MUL_F32").args(Op.imm(Float.floatToRawIntBits(1)), A));
        maxWithItself(rows, gpu, false);
    }

    private static BiConsumer<Instr, InstrWriter> timesOne(Gpu gpu, long one) {
        return (root, out) -> {
            int size = root.type(0).size();
            Instr negation = size == 64 ? null : root.reg(1).def(G_FNEG);
            Op.ofFloat(gpu, "V_MUL_F" + size)
                    .args(Op.imm(negation == null ? one : one | 1L << (size - 1)), A)
                    .emit(out, root.reg(0), negation == null ? root.reg(1) : negation.reg(1));
        };
    }
}
