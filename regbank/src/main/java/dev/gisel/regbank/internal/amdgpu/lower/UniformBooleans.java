package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import java.util.List;
import java.util.Objects;

/**
 * Booleans where banks go by uniformity. A uniform one is the low bit of a scalar dword, whose other bits are cleared
 * only where an instruction tests all of it. Any other is a lane mask.
 */
public final class UniformBooleans {
    private UniformBooleans() {}

    /** Makes a dword of every boolean that a scalar carry, select or branch reads or writes. */
    public static void widenConditions(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        for (int index = 0; index < instr.explicitCount(); index++) {
            Operand operand = instr.operand(index);
            if (operand.isReg() && operand.reg().type() == S1 && (index == 1 || !instr.is(G_SELECT))) {
                if (operand.isDef()) {
                    ScalarWidening.widenResult(instr, index);
                } else {
                    operand.setReg(zeroOrOne(builder, operand.reg()));
                }
            }
        }
    }

    private static Reg zeroOrOne(BankBuilder builder, Reg condition) {
        return builder.zextInReg(S32, builder.anyext(S32, condition), 1);
    }

    public static void widenConstant(Instr constant) {
        ScalarWidening.widenResult(constant, 0);
        BankBuilder.before(constant, SGPR)
                .constant(constant.reg(0), constant.operand(1).intConstant().asUnsigned());
        constant.erase();
    }

    public static void widenPhi(Instr phi) {
        ScalarWidening.widenResult(phi, 0);
        BankBuilder builder = BankBuilder.before(phi, SGPR);
        for (int index = 1; index < phi.operandCount(); index += 2) {
            Instr def = Objects.requireNonNull(phi.reg(index).def());
            builder.moveTo(def.block(), def.isPhi() ? def.block().firstNonPhi() : def.next());
            phi.setReg(index, builder.anyext(S32, phi.reg(index)));
        }
    }

    /** Extends a boolean of either kind by choosing between two constants. */
    public static void extend(Instr instr) {
        boolean scalar = Banks.of(instr.reg(1)) == SGPR;
        BankBuilder builder = BankBuilder.before(instr, scalar ? SGPR : VGPR);
        Reg result = instr.reg(0);
        LLT chosen = result.type() == (scalar ? S64 : S16) ? result.type() : S32;
        Reg condition = scalar ? zeroOrOne(builder, instr.reg(1)) : instr.reg(1);
        LLT kinded = chosen == result.type() ? Kinds.of(result) : chosen;
        Reg ifTrue = builder.constant(kinded, instr.is(G_SEXT) ? -1 : 1);
        Reg ifFalse = builder.constant(kinded, 0);
        Reg value = builder.select(chosen == result.type() ? result : chosen, condition, ifTrue, ifFalse);
        if (result.size() < chosen.size()) {
            builder.trunc(result, value);
        } else if (result.size() > chosen.size()) {
            builder.merge(result, value, instr.is(G_SEXT) ? value : Halves.above(builder, instr, value));
        }
        instr.erase();
    }

    /** Makes a lane mask of a VGPR's low bit. */
    public static void truncateToLaneMask(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        Reg source = instr.reg(1);
        Reg lowBit;
        if (source.type() == S64) {
            List<Reg> halves = builder.halves(VGPR, source);
            Reg low = builder.zextInReg(S32, halves.get(0), 1);
            lowBit = builder.merge(S64, low, builder.zextInReg(S32, halves.get(1), 0));
        } else {
            boolean computable = source.type() == S32
                    || (source.type() == S16 && Gpu.of(instr).has("16-bit-insts"));
            Reg value = computable ? source : builder.extOrTrunc(G_ANYEXT, S32, source);
            lowBit = builder.zextInReg(Kinds.of(value), value, 1);
        }
        builder.compare(Comparison.NE, instr.reg(0), lowBit, builder.constant(Kinds.of(lowBit), 0));
        instr.erase();
    }
}
