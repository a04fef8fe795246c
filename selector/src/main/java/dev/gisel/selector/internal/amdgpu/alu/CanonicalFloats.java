package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;

import dev.gisel.gmir.internal.amdgpu.FunctionInfo;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Intrinsics;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.selector.internal.amdgpu.ValueKinds;
import java.util.Set;

/** Tells whether a float is known to be neither a signaling NaN nor a denormal that the mode would flush. */
final class CanonicalFloats {
    private static final int MAX_DEPTH = 5;
    private static final Set<String> CANONICALIZING_INTRINSICS = Set.of(
            "fmul.legacy",
            "fmad.ftz",
            "sqrt",
            "fmed3",
            "sin",
            "cos",
            "log",
            "exp2",
            "log.clamp",
            "rcp",
            "rcp.legacy",
            "rsq",
            "rsq.clamp",
            "rsq.legacy",
            "div.scale",
            "div.fmas",
            "div.fixup",
            "fract",
            "cvt.pkrtz",
            "cubeid",
            "cubema",
            "cubesc",
            "cubetc",
            "frexp.mant",
            "fdot2",
            "trig.preop",
            "tanh");

    private CanonicalFloats() {}

    static boolean holdsOne(Reg reg) {
        return !ValueKinds.isBfloat(reg) && isCanonical(reg, MAX_DEPTH);
    }

    private static boolean isCanonical(Reg reg, int depth) {
        Instr def = reg.def();
        FloatValue constant = Values.floatConstant(reg);
        if (def == null) {
            return false;
        }
        if (constant != null) {
            return !constant.isSignalingNaN() && (!isDenormalHalf(constant) || keepsHalfDenormals(def));
        }
        if (depth == 0) {
            return def.is(G_FCANONICALIZE);
        }
        return switch (def.generic()) {
            case G_FCANONICALIZE,
                    G_FADD,
                    G_FSUB,
                    G_FMUL,
                    G_FCEIL,
                    G_FFLOOR,
                    G_FRINT,
                    G_FNEARBYINT,
                    G_INTRINSIC_FPTRUNC_ROUND,
                    G_INTRINSIC_TRUNC,
                    G_INTRINSIC_ROUNDEVEN,
                    G_FMA,
                    G_FMAD,
                    G_FSQRT,
                    G_FLOG2,
                    G_FPEXT,
                    G_FPTRUNC -> true;
            case G_FNEG, G_FABS -> isCanonical(def.reg(1), depth - 1);
            case G_FMINNUM,
                    G_FMAXNUM,
                    G_FMINNUM_IEEE,
                    G_FMAXNUM_IEEE,
                    G_FMINIMUM,
                    G_FMAXIMUM,
                    G_FMINIMUMNUM,
                    G_FMAXIMUMNUM ->
                Gpu.of(def).generation() >= 9
                        || keepsHalfDenormals(def)
                        || (isCanonical(def.reg(1), depth - 1) && isCanonical(def.reg(2), depth - 1));
            case G_INTRINSIC ->
                CANONICALIZING_INTRINSICS.contains(def.intrinsicName().replace(Intrinsics.PREFIX, ""));
            default -> false;
        };
    }

    private static boolean isDenormalHalf(FloatValue value) {
        return value.value() != 0 && Math.abs(value.value()) < 0x1p-14;
    }

    /** Whether the function keeps the denormals of 16-bit and 64-bit floats. */
    static boolean keepsHalfDenormals(Instr instr) {
        return keepsDenormals(instr, "fp64-fp16");
    }

    static boolean keepsFloatDenormals(Instr instr) {
        return keepsDenormals(instr, "fp32");
    }

    private static boolean keepsDenormals(Instr instr, String formats) {
        FunctionInfo info = FunctionInfo.of(instr.function());
        return info.mode(formats + "-input-denormals") || info.mode(formats + "-output-denormals");
    }
}
