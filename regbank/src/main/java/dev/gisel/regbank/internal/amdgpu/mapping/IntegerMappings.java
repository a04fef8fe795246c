package dev.gisel.regbank.internal.amdgpu.mapping;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.LLT.S8;
import static dev.gisel.gmir.LLT.V2S16;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_CVT_PK_I16_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBH_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBL_B32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_I64_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_U64_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_SMAX3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_SMED3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_SMIN3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_MUL_I64_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_MUL_U64_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_UMAX3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_UMED3;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_UMIN3;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_BITREVERSE;
import static dev.gisel.gmir.internal.ir.Generic.G_BSWAP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_FSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_PTRMASK;
import static dev.gisel.gmir.internal.ir.Generic.G_PTR_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT_INREG;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_UBFX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBSAT;
import static dev.gisel.gmir.internal.ir.Generic.G_XOR;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.ALL_SCALAR;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.feature;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.on;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.size;
import static dev.gisel.regbank.internal.amdgpu.mapping.BankCondition.type;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.regbank.internal.amdgpu.lower.BankBuilder;
import dev.gisel.regbank.internal.amdgpu.lower.BitFields;
import dev.gisel.regbank.internal.amdgpu.lower.Booleans;
import dev.gisel.regbank.internal.amdgpu.lower.Halves;
import dev.gisel.regbank.internal.amdgpu.lower.Multiplies;
import dev.gisel.regbank.internal.amdgpu.lower.ScalarWidening;
import java.util.function.Consumer;

/** Mappings of integer arithmetic. Most of it stays on the scalar unit while all its sources are scalar. */
final class IntegerMappings {
    private static final BankCondition NOT_ALL_SCALAR = ALL_SCALAR.not();

    private IntegerMappings() {}

    static void addTo(MappingTable table) {
        arithmetic(table);
        logic(table);
        multiplies(table);
        bits(table);
        extensions(table);
        compares(table);
    }

    private static BankRows scalarIfPossible(BankRows rows) {
        return rows.when("scalar-16-bit", ALL_SCALAR.and(type(0, S16)), "s*", ScalarWidening::widen)
                .when("scalar-packed", ALL_SCALAR.and(type(0, V2S16)), "s*", ScalarWidening::unpack)
                .when("scalar", ALL_SCALAR, "s*");
    }

    private static void arithmetic(MappingTable table) {
        scalarIfPossible(table.of("arithmetic", G_ADD, G_SUB, G_SHL, G_LSHR, G_ASHR))
                .otherwise("vector", "x*");
        scalarIfPossible(table.of("min-max", G_SMIN, G_SMAX, G_UMIN, G_UMAX)
                        .when("vector-64-bit", size(0, 64).and(feature("gfx1250-insts")), "v*"))
                .otherwise("vector", "x*");
        scalarIfPossible(table.of("absolute", G_ABS)).otherwise("vector", "v*", IntegerMappings::maximumWithNegation);
        table.of("carry", G_UADDO, G_USUBO, G_UADDE, G_USUBE, G_SADDE, G_SSUBE)
                .when("scalar", ALL_SCALAR, "s*", Booleans::widenScalarConditions)
                .otherwise("vector", "x*");
        table.of("pointer-arithmetic", G_PTR_ADD, G_PTRMASK)
                .when("scalar", ALL_SCALAR, "s*")
                .otherwise("vector", "v*");
        table.of(
                        "vector-only-integer",
                        G_SADDSAT,
                        G_SSUBSAT,
                        G_UADDSAT,
                        G_USUBSAT,
                        G_FSHR,
                        G_BSWAP,
                        G_AMDGPU_SMED3,
                        G_AMDGPU_UMED3,
                        G_AMDGPU_SMIN3,
                        G_AMDGPU_SMAX3,
                        G_AMDGPU_UMIN3,
                        G_AMDGPU_UMAX3,
                        G_AMDGPU_CVT_PK_I16_I32)
                .always("x*");
    }

    private static void maximumWithNegation(Instr abs) {
        BankBuilder builder = BankBuilder.before(abs, VGPR);
        LLT type = Kinds.of(abs.reg(0));
        Reg zero = type.isVector()
                ? builder.splat(type, builder.constant(Types.integer(type.element()), 0))
                : builder.constant(type, 0);
        builder.emit(G_SMAX, abs.reg(0), abs.reg(1), builder.sub(type, zero, abs.reg(1)));
        abs.erase();
    }

    private static void logic(MappingTable table) {
        BankCondition laneMasks = BankCondition.of(
                IntegerMappings::combinesLaneMasks,
                instr -> BankCondition.whereIs(instr.reg(1)) + ", " + BankCondition.whereIs(instr.reg(2)));
        table.of("logic", G_AND, G_OR, G_XOR)
                .when("scalar-narrow", ALL_SCALAR.and(type(0, S1, S16)), "s*", ScalarWidening::widen)
                .when("scalar", ALL_SCALAR, "s*")
                .when("lane-masks", type(0, S1).and(laneMasks), "c*")
                .when("low-bits", NOT_ALL_SCALAR.and(type(0, S1)), "v==", ScalarWidening::widen)
                .when("halves", NOT_ALL_SCALAR.and(size(0, 64)), "v==", Halves::logic)
                .when("vector", NOT_ALL_SCALAR, "v*");
    }

    private static boolean combinesLaneMasks(Instr instr) {
        Banks given = Banks.of(instr.reg(0));
        return given != null ? given == VCC : Banks.of(instr.reg(1)) != VGPR && Banks.of(instr.reg(2)) != VGPR;
    }

    private static void multiplies(MappingTable table) {
        scalarIfPossible(table.of("multiply", G_MUL))
                .when(
                        "halves",
                        NOT_ALL_SCALAR
                                .and(type(0, S64))
                                .and(feature("gfx1250-insts").not()),
                        "v==",
                        Halves::multiply)
                .when("vector-64-bit", NOT_ALL_SCALAR.and(size(0, 64)), "v==")
                .when("vector", NOT_ALL_SCALAR, "x*");
        BankCondition scalarHighHalf = BankCondition.of(
                instr -> Multiplies.hasScalarHighHalf(Gpu.of(instr)),
                "the scalar unit has this multiply",
                "this GPU's scalar unit lacks this multiply");
        table.of("multiply-high", G_UMULH, G_SMULH)
                .when("scalar", ALL_SCALAR.and(scalarHighHalf), "s*")
                .otherwise("vector", "v*");
        table.of("multiply-extended", G_AMDGPU_S_MUL_U64_U32, G_AMDGPU_S_MUL_I64_I32)
                .when("scalar", ALL_SCALAR.and(type(0, S64)), "s*", Multiplies::extendedOnScalarUnit)
                .when("vector", NOT_ALL_SCALAR.and(type(0, S64)), "v*", Multiplies::extendedOnVectorUnit);
        BankCondition dwordFactors = type(0, S64).and(type(2, S32));
        table.of("multiply-add", G_AMDGPU_MAD_U64_U32, G_AMDGPU_MAD_I64_I32)
                .when("scalar", ALL_SCALAR.and(dwordFactors), "s*", Multiplies::splitMultiplyAdd)
                .when(
                        "scalar-product",
                        on(2, SGPR)
                                .and(on(3, SGPR))
                                .and(dwordFactors)
                                .and(feature("full-rate-64-ops").not()),
                        "vcssv",
                        Multiplies::splitMultiplyAdd)
                .otherwise("vector", "x*");
    }

    private static void bits(MappingTable table) {
        bitFields(table.of("bit-field", G_SBFX, G_UBFX));
        byHalves(
                table.of("zero-count", G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF, G_AMDGPU_FFBH_U32, G_AMDGPU_FFBL_B32),
                S32,
                Halves::countZeros);
        byHalves(table.of("one-count", G_CTPOP), S32, Halves::countOnes);
        byHalves(table.of("bit-reverse", G_BITREVERSE), S64, Halves::reverseBits);
        byHalves(table.of("extend-in-register", G_SEXT_INREG), S64, Halves::signExtendInRegister);
    }

    static void bitFields(BankRows rows) {
        BankCondition dwordBounds = BankCondition.of(
                instr -> instr.type(instr.explicitCount() - 2) == S32 && instr.type(instr.explicitCount() - 1) == S32,
                "offset and width are dwords",
                "offset or width is no dword");
        BankCondition ofDwords = type(0, S32, S64).and(dwordBounds);
        rows.when("scalar", ALL_SCALAR.and(ofDwords), "ssss", BitFields::onScalarUnit)
                .when("vector", NOT_ALL_SCALAR.and(ofDwords), "vvvv", BitFields::onVectorUnit);
    }

    private static void byHalves(BankRows rows, LLT result, Consumer<Instr> split) {
        BankCondition scalar = on(1, SGPR);
        rows.when("scalar", scalar, "ss")
                .when("halves", scalar.not().and(type(1, S64)).and(type(0, result)), "v=", split)
                .when("vector", scalar.not(), "v=");
    }

    private static void extensions(MappingTable table) {
        BankCondition scalar = on(1, SGPR);
        table.of("extend", G_SEXT, G_ZEXT, G_ANYEXT)
                .when("scalar", scalar, "ss")
                .when("lane-mask", on(1, VCC).and(type(0, S16, S32, S64)), "vc", Booleans::extendLaneMask)
                .when("halves", scalar.not().and(type(0, S64)).and(type(1, S1, S8, S16, S32)), "v=", Halves::extend)
                .when("vector", on(1, VCC).not().and(scalar.not()), "v=");
    }

    private static void compares(MappingTable table) {
        BankCondition scalarCompare = BankCondition.of(
                instr -> instr.reg(2).size() == 32
                        || (instr.reg(2).size() == 64
                                && instr.operand(1).comparison().isEquality()
                                && Gpu.of(instr).generation() >= 8),
                "the scalar unit has this compare",
                "the scalar unit lacks this compare");
        table.of("integer-compare", G_ICMP)
                .when("scalar", ALL_SCALAR.and(scalarCompare), "s*", Booleans::widenScalarConditions)
                .otherwise("vector", "cvv");
    }
}
