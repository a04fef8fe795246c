package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CLAMP;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE0;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE1;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE2;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMAX3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMAXIMUM3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMAX_LEGACY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMED3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMIN3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMINIMUM3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMIN_LEGACY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_RCP_IFLAG;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;
import static dev.gisel.gmir.internal.ir.Generic.G_FCEIL;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FEXP2;
import static dev.gisel.gmir.internal.ir.Generic.G_FFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_FLOG2;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAXNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINIMUMNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM;
import static dev.gisel.gmir.internal.ir.Generic.G_FMINNUM_IEEE;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOSI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI_SAT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_GET_ROUNDING;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_FPTRUNC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_IS_FPCLASS;
import static dev.gisel.gmir.internal.ir.Generic.G_SET_ROUNDING;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.ALL_SCALAR;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.feature;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.type;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.regbank.internal.amdgpu.lower.Booleans;
import dev.gisel.regbank.internal.amdgpu.lower.RoundingModes;

/** Mappings of floating-point arithmetic, which only the newer GPUs have on the scalar unit. */
final class FloatMappings {
    static final BankCondition NO_BFLOAT =
            BankCondition.of(instr -> !readsOrMakesBfloat(instr), "no value is bf16", "the scalar unit has no bf16");
    static final BankCondition SCALAR_FLOATS =
            feature("salu-float").and(ALL_SCALAR).and(NO_BFLOAT);

    private FloatMappings() {}

    static void addTo(MappingTable table) {
        table.of(
                        "float-arithmetic",
                        G_FADD,
                        G_FSUB,
                        G_FMUL,
                        G_FMA,
                        G_STRICT_FADD,
                        G_STRICT_FSUB,
                        G_STRICT_FMUL,
                        G_STRICT_FMA,
                        G_FMINNUM,
                        G_FMAXNUM,
                        G_FMINIMUM,
                        G_FMAXIMUM,
                        G_FMINIMUMNUM,
                        G_FMAXIMUMNUM,
                        G_FCEIL,
                        G_FFLOOR,
                        G_INTRINSIC_TRUNC,
                        G_INTRINSIC_ROUNDEVEN)
                .when("scalar", SCALAR_FLOATS.and(type(0, S16, S32)), "s*")
                .otherwise("vector", "v*");
        table.of("float-integer-conversion", G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT, G_SITOFP, G_UITOFP)
                .when("scalar", SCALAR_FLOATS.and(type(0, S32)).and(type(1, S32)), "s*")
                .otherwise("vector", "x*");
        table.of("float-conversion", G_FPEXT, G_FPTRUNC)
                .when("scalar", SCALAR_FLOATS.and(type(0, S16, S32)).and(type(1, S16, S32)), "s*")
                .otherwise("vector", "v*");
        transcendental(table.of("transcendental", G_FSQRT, G_FEXP2, G_FLOG2));
        table.of("sign-bit", G_FABS, G_FNEG).always("oo");
        table.of("float-compare", G_FCMP)
                .when("scalar", SCALAR_FLOATS.and(type(2, S16, S32)), "s*", Booleans::widenScalarConditions)
                .otherwise("vector", "cvv");
        table.of("read-rounding-mode", G_GET_ROUNDING).when("dword", type(0, S32), "s", RoundingModes::read);
        table.of("set-rounding-mode", G_SET_ROUNDING).when("dword", type(0, S32), "f", RoundingModes::set);
        table.of(
                        "vector-only-float",
                        G_FMAD,
                        G_FLDEXP,
                        G_STRICT_FLDEXP,
                        G_FMINNUM_IEEE,
                        G_FMAXNUM_IEEE,
                        G_FCANONICALIZE,
                        G_IS_FPCLASS,
                        G_INTRINSIC_FPTRUNC_ROUND,
                        G_AMDGPU_FMIN_LEGACY,
                        G_AMDGPU_FMAX_LEGACY,
                        G_AMDGPU_FMED3,
                        G_AMDGPU_FMIN3,
                        G_AMDGPU_FMAX3,
                        G_AMDGPU_FMINIMUM3,
                        G_AMDGPU_FMAXIMUM3,
                        G_AMDGPU_CLAMP,
                        G_AMDGPU_RCP_IFLAG,
                        G_AMDGPU_CVT_F32_UBYTE0,
                        G_AMDGPU_CVT_F32_UBYTE1,
                        G_AMDGPU_CVT_F32_UBYTE2,
                        G_AMDGPU_CVT_F32_UBYTE3)
                .always("x*");
    }

    static void transcendental(BankRows rows) {
        rows.when(
                        "scalar",
                        feature("pseudo-scalar-trans")
                                .and(ALL_SCALAR)
                                .and(type(0, S16, S32))
                                .and(NO_BFLOAT),
                        "s*")
                .otherwise("vector", "v*");
    }

    // By the operands' kinds, because an intrinsic does not say which of its types are floats.
    private static boolean readsOrMakesBfloat(Instr instr) {
        for (int index = 0; instr.function().release().hasKinds() && index < instr.explicitCount(); index++) {
            if (instr.operand(index).isVirtualReg()
                    && Kinds.of(instr.reg(index)).kind() == LLT.Kind.BFLOAT) {
                return true;
            }
        }
        return false;
    }
}
