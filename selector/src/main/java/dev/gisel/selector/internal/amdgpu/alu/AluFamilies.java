package dev.gisel.selector.internal.amdgpu.alu;

import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CLAMP;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE0;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE1;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE2;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_F32_UBYTE3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_PK_I16_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBH_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBL_B32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMAX3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMAXIMUM3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMAX_LEGACY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMED3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMIN3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMINIMUM3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FMIN_LEGACY;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_RCP_IFLAG;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_SMAX3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_SMED3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_SMIN3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_UMAX3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_UMED3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_UMIN3;
import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCANONICALIZE;
import static dev.gisel.gmir.internal.ir.Generic.G_FCEIL;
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
import static dev.gisel.gmir.internal.ir.Generic.G_FRINT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_FSQRT;
import static dev.gisel.gmir.internal.ir.Generic.G_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_FPTRUNC_ROUND;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_ROUNDEVEN;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FLDEXP;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FSUB;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.selector.internal.amdgpu.Family;
import dev.gisel.selector.internal.amdgpu.RuleResource;
import java.util.List;

/** The rule files and Java families of copies, arithmetic and control flow, in the order in which they are tried. */
public final class AluFamilies {
    private static final List<Family> ALL = List.of(
            // Those that fold several instructions go first.
            new TruthTables(),
            rules("bit-fields.rules", G_UBFX, G_SBFX, G_ADD, G_SHL, G_AND, G_OR, G_XOR),
            rules("negated-logic.rules", G_AND, G_AND, G_OR, G_OR, G_XOR),
            rules("fused-logic.rules", G_SHL, G_XOR, G_OR, G_OR, G_OR),
            rules("fused-additions.rules", G_ADD),
            rules("pointers.rules", G_PTR_ADD),
            rules("cleared-halves.rules", G_ZEXT),
            new MixedPrecision(),
            new Copies(),
            new WaveModes(),
            new Constants(),
            new Expansions(),
            new SubRegisters(),
            new HalfPacking.OfConstants(),
            rules("packing.rules", G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC),
            new HalfPacking(),
            rules("extensions.rules", G_ANYEXT, G_ZEXT, G_SEXT),
            new Extensions(),
            new Additions(),
            rules("additions.rules", G_ADD, G_SUB, G_UADDSAT, G_USUBSAT, G_SADDSAT, G_SSUBSAT, G_ABS),
            new Carries(),
            rules("multiplications.rules", G_MUL, G_UMULH, G_SMULH),
            new Multiplications(),
            rules("logic.rules", G_AND, G_OR, G_XOR),
            new PointerMasks(),
            rules("shifts.rules", G_SHL, G_LSHR, G_ASHR, G_SHL, G_LSHR, G_ASHR, G_FSHR),
            rules(
                    "bit-counts.rules",
                    G_CTPOP,
                    G_CTLZ_ZERO_UNDEF,
                    G_AMDGPU_FFBH_U32,
                    G_CTTZ_ZERO_UNDEF,
                    G_AMDGPU_FFBL_B32,
                    G_BITREVERSE,
                    G_BSWAP),
            rules(
                    "min-max.rules",
                    G_SMAX,
                    G_SMIN,
                    G_UMIN,
                    G_UMAX,
                    G_AMDGPU_SMED3,
                    G_AMDGPU_SMIN3,
                    G_AMDGPU_SMAX3,
                    G_AMDGPU_UMED3,
                    G_AMDGPU_UMIN3,
                    G_AMDGPU_UMAX3),
            new Compares(),
            rules("selects.rules", G_SELECT),
            new Selects(),
            new Branches(),
            new DynamicIndexing(),
            new FloatSpecials(),
            rules(
                    "float-arithmetic.rules",
                    G_FADD,
                    G_STRICT_FADD,
                    G_FSUB,
                    G_STRICT_FSUB,
                    G_FMUL,
                    G_STRICT_FMUL,
                    G_FMA,
                    G_STRICT_FMA,
                    G_FMAD,
                    G_FMAD),
            rules(
                    "float-functions.rules",
                    G_FFLOOR,
                    G_FFLOOR,
                    G_FCEIL,
                    G_FCEIL,
                    G_INTRINSIC_TRUNC,
                    G_INTRINSIC_TRUNC,
                    G_INTRINSIC_ROUNDEVEN,
                    G_INTRINSIC_ROUNDEVEN,
                    G_FRINT,
                    G_FRINT,
                    G_FLDEXP,
                    G_STRICT_FLDEXP,
                    G_FSQRT,
                    G_FSQRT,
                    G_FEXP2,
                    G_FLOG2,
                    G_FSQRT,
                    G_FSQRT,
                    G_FEXP2,
                    G_FEXP2,
                    G_FLOG2,
                    G_FLOG2,
                    G_AMDGPU_RCP_IFLAG),
            rules(
                    "float-min-max.rules",
                    G_FMINIMUMNUM,
                    G_FMAXIMUMNUM,
                    G_FMINNUM,
                    G_FMAXNUM,
                    G_FMINNUM_IEEE,
                    G_FMAXNUM_IEEE,
                    G_FMINIMUM,
                    G_FMINIMUM,
                    G_FMAXIMUM,
                    G_FMAXIMUM,
                    G_AMDGPU_FMIN_LEGACY,
                    G_AMDGPU_FMAX_LEGACY,
                    G_AMDGPU_FMED3,
                    G_AMDGPU_FMIN3,
                    G_AMDGPU_FMAX3,
                    G_AMDGPU_FMINIMUM3,
                    G_AMDGPU_FMAXIMUM3,
                    G_AMDGPU_FMINIMUM3,
                    G_AMDGPU_FMAXIMUM3,
                    G_AMDGPU_FMINIMUM3,
                    G_AMDGPU_FMAXIMUM3),
            rules("canonicalize.rules", G_FCANONICALIZE, G_AMDGPU_CLAMP),
            rules("float-signs.rules", G_FNEG, G_FABS, G_FABS, G_FABS),
            new Conversions.BeforeRules(),
            rules("float-formats.rules", G_FPEXT, G_FPTRUNC, G_INTRINSIC_FPTRUNC_ROUND),
            new Conversions(),
            rules(
                    "float-integers.rules",
                    G_FPTOSI,
                    G_FPTOSI_SAT,
                    G_FPTOUI,
                    G_FPTOUI_SAT,
                    G_SITOFP,
                    G_UITOFP,
                    G_AMDGPU_CVT_F32_UBYTE0,
                    G_AMDGPU_CVT_F32_UBYTE1,
                    G_AMDGPU_CVT_F32_UBYTE2,
                    G_AMDGPU_CVT_F32_UBYTE3,
                    G_AMDGPU_CVT_PK_I16_I32));

    private AluFamilies() {}

    public static List<Family> all() {
        return ALL;
    }

    private static Family rules(String file, Opcode... opcodes) {
        return new RuleResource(AluFamilies.class, file, opcodes);
    }
}
