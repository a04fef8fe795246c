package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_BUFFER_STORE;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_COPY_SCC_VCC;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_COPY_VCC_SCC;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_READANYLANE;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ALIGN;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASSERT_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_BITCAST;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_BRCOND;
import static dev.gisel.gmir.internal.ir.Generic.G_BUILD_VECTOR;
import static dev.gisel.gmir.internal.ir.Generic.G_CONCAT_VECTORS;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_FABS;
import static dev.gisel.gmir.internal.ir.Generic.G_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_FCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_FMA;
import static dev.gisel.gmir.internal.ir.Generic.G_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_FNEG;
import static dev.gisel.gmir.internal.ir.Generic.G_FREEZE;
import static dev.gisel.gmir.internal.ir.Generic.G_INTTOPTR;
import static dev.gisel.gmir.internal.ir.Generic.G_LOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PHI;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRTOINT;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_SBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXTLOAD;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_STORE;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FADD;
import static dev.gisel.gmir.internal.ir.Generic.G_STRICT_FMUL;
import static dev.gisel.gmir.internal.ir.Generic.G_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UNMERGE_VALUES;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXTLOAD;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.feature;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.size;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.type;

import dev.gisel.gmir.internal.amdgpu.AddressSpace;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.regbank.internal.RegBankSelect;
import dev.gisel.regbank.internal.amdgpu.lower.BitFields;
import dev.gisel.regbank.internal.amdgpu.lower.Halves;
import dev.gisel.regbank.internal.amdgpu.lower.Loads;
import dev.gisel.regbank.internal.amdgpu.lower.ScalarWidening;
import dev.gisel.regbank.internal.amdgpu.lower.UniformBooleans;
import dev.gisel.regbank.internal.amdgpu.lower.UniformPieces;

/**
 * The table of {@code amdgpu-regbanklegalize}. A result's bank is its uniformity, so the rows ask for that. Where none
 * applies, the operation is mapped as by {@code regbankselect}: there a uniform instruction is one that is all scalar.
 */
final class UniformityMappings {
    static final BankCondition UNIFORM = BankCondition.of(
            instr -> Banks.of(instr.reg(0)) == SGPR,
            instr -> instr.reg(0) + (Banks.of(instr.reg(0)) == SGPR ? " is uniform" : " is divergent"));
    static final BankCondition DIVERGENT = UNIFORM.not();
    static final BankCondition SCALAR_FLOATS =
            UNIFORM.and(feature("salu-float")).and(FloatMappings.NO_BFLOAT);

    private UniformityMappings() {}

    static void addTo(MappingTable table) {
        values(table);
        booleans(table);
        integers(table);
        floats(table);
        memory(table);
    }

    private static void values(MappingTable table) {
        table.of("constant", G_CONSTANT)
                .when("uniform-boolean", UNIFORM.and(type(0, S1)), "s", UniformBooleans::widenConstant)
                .otherwise("as-given", "=");
        table.of(
                        "same-bits",
                        G_BUILD_VECTOR,
                        G_MERGE_VALUES,
                        G_UNMERGE_VALUES,
                        G_CONCAT_VECTORS,
                        G_BITCAST,
                        G_INTTOPTR,
                        G_PTRTOINT,
                        G_ASSERT_ZEXT,
                        G_ASSERT_SEXT,
                        G_ASSERT_ALIGN)
                .when("uniform", UNIFORM, "s*")
                .otherwise("divergent", "v*");
        table.of("freeze", G_FREEZE)
                .when("uniform-boolean", UNIFORM.and(type(0, S1)), "ss", ScalarWidening::widen)
                .when("uniform", UNIFORM, "ss")
                .otherwise("divergent", "xx");
        table.of("phi", G_PHI)
                .when("uniform-boolean", UNIFORM.and(type(0, S1)), "s*", UniformBooleans::widenPhi)
                .when("uniform", UNIFORM, "s*")
                .when("divergent-boolean", type(0, S1), "-*", UniformityMappings::refuseBooleanPhi)
                .otherwise("divergent", "v-*");
        table.of("lane-read", G_AMDGPU_READANYLANE).always("sv");
        table.of("lane-mask-of-scalar", G_AMDGPU_COPY_VCC_SCC).always("cs");
        table.of("scalar-of-lane-mask", G_AMDGPU_COPY_SCC_VCC).always("sc");
    }

    private static void refuseBooleanPhi(Instr phi) {
        throw RegBankSelect.cannotMap(
                phi,
                "a divergent boolean phi must first become a lane mask",
                "run amdgpu-global-isel-divergence-lowering before this pass");
    }

    private static void booleans(MappingTable table) {
        table.of("select", G_SELECT)
                .when("uniform", UNIFORM, "s*", UniformBooleans::widenConditions)
                .when("divergent-64-bit", DIVERGENT.and(size(0, 64)), "vcvv", Halves::select)
                .when("divergent", DIVERGENT, "vcvv");
        table.of("branch", G_BRCOND)
                .when("uniform", UNIFORM, "s", UniformBooleans::widenConditions)
                .otherwise("divergent", "c");
        table.of("carry", G_UADDO, G_USUBO, G_UADDE, G_USUBE, G_SADDE, G_SSUBE)
                .when("uniform", UNIFORM, "s*", UniformBooleans::widenConditions)
                .otherwise("divergent", "x*");
        table.of("truncate", G_TRUNC)
                .when("uniform", UNIFORM, "ss")
                .when("divergent-boolean", DIVERGENT.and(type(0, S1)), "cv", UniformBooleans::truncateToLaneMask)
                .when("divergent", DIVERGENT, "vv");
        extensions(table.of("any-extend", G_ANYEXT).when("uniform-boolean", UNIFORM.and(type(1, S1)), "ss"));
        extensions(table.of("extend", G_SEXT, G_ZEXT)
                .when("uniform-boolean", UNIFORM.and(type(1, S1)), "ss", UniformBooleans::extend));
    }

    private static void extensions(BankRows rows) {
        BankCondition toPair = type(0, S64).and(type(1, S16, S32));
        rows.when("divergent-boolean", DIVERGENT.and(type(1, S1)), "vc", UniformBooleans::extend)
                .when("uniform-64-bit", UNIFORM.and(toPair), "ss", UniformPieces::extend)
                .when("divergent-64-bit", DIVERGENT.and(toPair), "vv", UniformPieces::extend);
    }

    private static void integers(MappingTable table) {
        table.of("logic", G_AND, G_OR, G_XOR)
                .when("uniform-boolean", UNIFORM.and(type(0, S1)), "s*", ScalarWidening::widen)
                .when("uniform", UNIFORM, "s*")
                .when("divergent-64-bit", DIVERGENT.and(size(0, 64)), "v*", Halves::logic)
                .when("divergent", DIVERGENT, "x*");
        table.of("unsigned", G_LSHR, G_UMIN, G_UMAX)
                .when("uniform-packed", UNIFORM.and(type(0, V2S16)), "s*", UniformPieces::unpackUnsigned);
        table.of("extend-in-register", G_SEXT_INREG)
                .when("divergent-64-bit", DIVERGENT.and(size(0, 64)), "vv", UniformPieces::signExtendInRegister)
                .when("divergent", DIVERGENT, "vv");
        table.of("bit-reverse", G_BITREVERSE).when("divergent", DIVERGENT, "vv");
        table.of("bit-field", G_SBFX, G_UBFX)
                .when("uniform", UNIFORM, "s*", BitFields::onScalarUnitByCopies)
                .when(
                        "divergent-64-bit",
                        DIVERGENT.and(type(0, S64)).and(type(2, S32)).and(type(3, S32)),
                        "v*",
                        BitFields::onVectorUnitByUniformity);
    }

    private static void floats(MappingTable table) {
        table.of("float-arithmetic", G_FADD, G_FMUL, G_FMA, G_STRICT_FADD, G_STRICT_FMUL)
                .when("uniform", SCALAR_FLOATS.and(type(0, S16, S32)), "s*")
                .when("uniform-packed", SCALAR_FLOATS.and(type(0, V2S16)), "s*", UniformPieces::unpackHalfFloats)
                .otherwise("vector-unit", "v*");
        BankCondition scalarSigns = UNIFORM.and(feature("salu-float"));
        table.of("sign-bit", G_FNEG, G_FABS)
                .when("uniform", scalarSigns.and(type(0, S16, S32)), "s*")
                .when("uniform-packed", scalarSigns.and(type(0, V2S16)), "s*", UniformPieces::unpackHalfFloats)
                .otherwise("vector-unit", "v*");
        table.of("float-compare", G_FCMP).always("cvv");
    }

    private static void memory(MappingTable table) {
        BankCondition global = BankCondition.of(
                instr -> instr.type(1).addressSpace() == AddressSpace.GLOBAL
                        || instr.type(1).addressSpace() == AddressSpace.CONSTANT,
                "a global access can take a scalar address",
                "the address space needs an address for each lane");
        BankCondition scalar = UNIFORM.and(MemoryMappings.SCALAR_LOAD);
        BankCondition vector = scalar.not();
        table.of("load", G_LOAD, G_ZEXTLOAD, G_SEXTLOAD)
                .when("uniform-short", type(0, S16).and(scalar), "ss", UniformPieces::loadShort)
                .when("vector-split", MemoryMappings.TOO_WIDE.and(vector), "v=", Loads::splitBesideAddress)
                .when("vector-global", vector.and(global), "v=")
                .when("vector", vector, "vv");
        BankCondition needsLoop =
                BankCondition.on(1, SGPR).and(BankCondition.on(4, SGPR)).not();
        table.of("buffer-store", G_AMDGPU_BUFFER_STORE)
                .when(
                        "without-loop",
                        needsLoop.and(BankCondition.corrected(Correction.BUFFER_STORE_WATERFALL)
                                .not()),
                        "v=vv=");
        table.of("store", G_STORE).when("global", global, "v=").otherwise("other", "vv");
    }
}
