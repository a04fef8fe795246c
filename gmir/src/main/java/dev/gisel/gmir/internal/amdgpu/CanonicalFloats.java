package dev.gisel.gmir.internal.amdgpu;

import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;

import dev.gisel.gmir.internal.build.Folder;
import dev.gisel.gmir.internal.ir.FloatFormat;
import dev.gisel.gmir.internal.ir.FloatValue;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.gmir.internal.module.DenormalMode;
import java.util.Set;

/** Tells whether a float is known to be neither a signaling NaN nor a denormal that the mode would flush. */
public final class CanonicalFloats {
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

    public static boolean holdsOne(Reg reg) {
        return isCanonical(reg, MAX_DEPTH);
    }

    private static boolean isCanonical(Reg reg, int depth) {
        Instr def = reg.def();
        FloatValue constant = Values.floatInEachElement(reg);
        if (def == null) {
            return false;
        }
        if (constant != null) {
            return !constant.isSignalingNaN() && (!constant.isDenormal() || keepsDenormals(def, constant));
        }
        if (depth == 0) {
            return def.is(G_FCANONICALIZE);
        }
        return switch (def.generic()) {
            case G_FCANONICALIZE,
                    G_FADD,
                    G_FSUB,
                    G_FMUL,
                    G_FDIV,
                    G_FREM,
                    G_FPOW,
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
                    G_FLOG,
                    G_FLOG2,
                    G_FLOG10,
                    G_FPEXT,
                    G_FPTRUNC -> true;
            case G_FNEG, G_FABS, G_FCOPYSIGN -> isCanonical(def.reg(1), depth - 1);
            // Before GFX9 these pass a denormal on, whatever the mode.
            case G_FMINNUM,
                    G_FMAXNUM,
                    G_FMINNUM_IEEE,
                    G_FMAXNUM_IEEE,
                    G_FMINIMUM,
                    G_FMAXIMUM,
                    G_FMINIMUMNUM,
                    G_FMAXIMUMNUM ->
                Gpu.of(def).generation() >= 9
                        || !FunctionInfo.of(def.function()).flushesDenormals(reg.type())
                        || readsCanonical(def, depth - 1);
            case G_BUILD_VECTOR -> readsCanonical(def, depth - 1);
            case G_INTRINSIC ->
                CANONICALIZING_INTRINSICS.contains(def.intrinsicName().replace(Intrinsics.PREFIX, ""));
            default ->
                switch (AmdgpuOp.of(def)) {
                    case G_AMDGPU_RCP_IFLAG,
                            G_AMDGPU_CVT_F32_UBYTE0,
                            G_AMDGPU_CVT_F32_UBYTE1,
                            G_AMDGPU_CVT_F32_UBYTE2,
                            G_AMDGPU_CVT_F32_UBYTE3 -> true;
                    default -> false;
                };
        };
    }

    private static boolean readsCanonical(Instr instr, int depth) {
        return instr.sources().stream().allMatch(source -> isCanonical(source, depth));
    }

    private static boolean keepsDenormals(Instr instr, FloatValue constant) {
        MachineFunction function = instr.function();
        DenormalMode declared = constant.format() == FloatFormat.FLOAT
                ? DenormalMode.ofFloats(function.ir())
                : DenormalMode.ofOthers(function.ir());
        // LLVM reads only the attribute, with which the mode of hand-written MIR need not agree.
        return declared.isIeee() && !Folder.takesForZero(function, constant);
    }
}
