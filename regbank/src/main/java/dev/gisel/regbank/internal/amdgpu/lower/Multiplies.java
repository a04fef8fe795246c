package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_I64_I32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_U64_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_S_MUL_I64_I32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.amdgpu.Opcodes;
import dev.gisel.gmir.internal.amdgpu.RegClasses;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Opcode;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import java.util.List;
import java.util.function.BiFunction;

/** Multiplies of two dwords that give 64 bits. */
public final class Multiplies {
    private final Instr instr;
    private final boolean signed;
    private final BankBuilder scalar;
    private final BankBuilder vector;
    private final boolean sumsOnVectorUnit;

    private Multiplies(Instr instr) {
        this.instr = instr;
        signed = instr.is(G_AMDGPU_MAD_I64_I32);
        scalar = BankBuilder.before(instr, SGPR);
        vector = BankBuilder.before(instr, VGPR);
        sumsOnVectorUnit = Banks.of(instr.reg(0)) != SGPR;
    }

    public static boolean hasScalarHighHalf(Gpu gpu) {
        return gpu.generation() >= 9;
    }

    /** Selects a scalar multiply of 64-bit values that are known to be extended dwords. */
    public static void extendedOnScalarUnit(Instr instr) {
        instr.setOpcode(Opcodes.get("S_MUL_U64"));
        for (int index = 0; index < 3; index++) {
            instr.reg(index).setRegClass(RegClasses.get("sgpr_64"));
        }
    }

    public static void extendedOnVectorUnit(Instr instr) {
        Builder builder = Builder.at(instr);
        Reg left = builder.trunc(typed(builder, "vgpr_32", S32), instr.reg(1));
        Reg right = builder.trunc(typed(builder, "vgpr_32", S32), instr.reg(2));
        Reg zero = builder.constant(typed(builder, "vreg_64", S64), 0);
        Opcode mad = instr.is(G_AMDGPU_S_MUL_I64_I32) ? G_AMDGPU_MAD_I64_I32 : G_AMDGPU_MAD_U64_U32;
        builder.emitPair(mad, instr.reg(0), RegClasses.get("vreg_64"), left, right, zero);
        instr.erase();
    }

    /** The same, with banks in the place of classes. */
    public static void extendedByBanks(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        Reg left = builder.trunc(S32, instr.reg(1));
        Reg right = builder.trunc(S32, instr.reg(2));
        Opcode mad = instr.is(G_AMDGPU_S_MUL_I64_I32) ? G_AMDGPU_MAD_I64_I32 : G_AMDGPU_MAD_U64_U32;
        builder.emitPair(mad, instr.reg(0), SGPR.of(S32), left, right, builder.constant(S64, 0));
        instr.erase();
    }

    /** Splits an unsigned multiply-add whose operands are all uniform. */
    public static void uniformMultiplyAdd(Instr instr) {
        UniformBooleans.widenConditions(instr);
        new Multiplies(instr).splitUniform();
    }

    private void splitUniform() {
        Reg low = scalar.mul(S32, instr.reg(2), instr.reg(3));
        Reg high = highHalf((builder, value) -> AnyLane.read(builder, S32, value));
        Bits constant = Values.directConstant(instr.reg(4));
        if (constant != null && constant.isZero()) {
            scalar.merge(instr.reg(0), low, high);
            scalar.constant(instr.reg(1), 0);
        } else {
            List<Reg> addend = scalar.unmerge(S32, instr.reg(4));
            Instr lowSum = scalar.emitPair(G_UADDO, S32, S32, low, addend.get(0));
            Instr highSum = scalar.emitPair(G_UADDE, S32, S32, high, addend.get(1), lowSum.reg(1));
            scalar.merge(instr.reg(0), lowSum.reg(0), highSum.reg(0));
            scalar.copy(instr.reg(1), highSum.reg(1));
        }
        instr.erase();
    }

    private static Reg typed(Builder builder, String className, LLT type) {
        Reg reg = builder.regFor(RegClasses.get(className));
        reg.setType(type);
        return reg;
    }

    /** Splits a multiply-add of scalar factors: the product on the scalar unit, the sum where the result is. */
    public static void splitMultiplyAdd(Instr instr) {
        new Multiplies(instr).split();
    }

    private void split() {
        Reg low = scalar.mul(S32, instr.reg(2), instr.reg(3));
        Reg high = highHalf(FirstLane::read);
        // The second result is bit 64 of the sum: for signed values, the xor of both signs and the carry.
        Reg zero = null;
        Reg top = null;
        if (signed) {
            BankBuilder unit = Banks.of(high) == SGPR ? scalar : vector;
            zero = unit.constant(S32, 0);
            top = unit.compare(Comparison.SLT, unit == scalar ? S32 : S1, high, zero);
            top = sumsOnVectorUnit && unit == scalar ? vector.trunc(S1, top) : top;
        }
        BankBuilder unit = sumsOnVectorUnit ? vector : scalar;
        LLT flag = sumsOnVectorUnit ? S1 : S32;
        Bits constant = Values.directConstant(Values.throughCopies(instr.reg(4)));
        if (sumsOnVectorUnit || constant == null || !constant.isZero()) {
            low = sumsOnVectorUnit ? vector.copy(S32, low) : low;
            high = sumsOnVectorUnit ? vector.copy(S32, high) : high;
            List<Reg> addend = unit.unmerge(S32, instr.reg(4));
            if (top != null && zero != null) {
                top = unit.xor(flag, top, unit.compare(Comparison.SLT, flag, addend.get(1), zero));
            }
            Instr lowSum = unit.emitPair(G_UADDO, S32, flag, low, addend.get(0));
            Instr highSum = unit.emitPair(G_UADDE, S32, flag, high, addend.get(1), lowSum.reg(1));
            low = lowSum.reg(0);
            high = highSum.reg(0);
            top = top == null ? highSum.reg(1) : unit.xor(flag, top, highSum.reg(1));
        }
        top = top == null ? scalar.constant(S32, 0) : top;
        unit.merge(instr.reg(0), low, high);
        unit.extOrTrunc(G_ZEXT, instr.reg(1), top);
        instr.erase();
    }

    private Reg highHalf(BiFunction<Builder, Reg, Reg> toScalar) {
        Opcode opcode = signed ? G_SMULH : G_UMULH;
        if (hasScalarHighHalf(Gpu.of(instr))) {
            return scalar.emit(opcode, S32, instr.reg(2), instr.reg(3));
        }
        Reg high = vector.emit(opcode, S32, vector.copy(S32, instr.reg(2)), vector.copy(S32, instr.reg(3)));
        return sumsOnVectorUnit ? high : toScalar.apply(scalar, high);
    }
}
