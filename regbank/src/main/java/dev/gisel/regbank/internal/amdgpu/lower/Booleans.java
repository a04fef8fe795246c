package dev.gisel.regbank.internal.amdgpu.lower;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.Banks.SGPR;
import static dev.gisel.gmir.internal.amdgpu.Banks.VCC;
import static dev.gisel.gmir.internal.amdgpu.Banks.VGPR;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_CONSTANT;
import static dev.gisel.gmir.internal.ir.Generic.G_SELECT;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;

import dev.gisel.gmir.internal.amdgpu.Banks;
import dev.gisel.gmir.internal.ir.Block;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.MachineFunction;
import dev.gisel.gmir.internal.ir.Operand;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.pass.NamedRule;
import dev.gisel.gmir.internal.pass.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A scalar boolean is a dword that holds 0 or 1; a boolean for each lane is a lane mask, or the low bit of a VGPR. */
public final class Booleans {
    /** Extensions of values that come round a loop of one block, made before those had a bank. */
    private static final class EarlyExtensions {
        final List<Instr> instrs = new ArrayList<>();
    }

    private Booleans() {}

    /** Makes a dword of every boolean that a scalar compare, carry, select or branch reads or writes. */
    public static void widenScalarConditions(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, SGPR);
        int end = instr.is(G_SELECT) ? 2 : instr.explicitCount();
        for (int index = instr.is(G_SELECT) ? 1 : 0; index < end; index++) {
            Operand operand = instr.operand(index);
            if (operand.isReg() && operand.reg().type() == S1) {
                if (operand.isDef()) {
                    ScalarWidening.widenResult(instr, index);
                } else {
                    operand.setReg(builder.zext(S32, operand.reg()));
                }
            }
        }
    }

    /** Widens {@code G_CONSTANT} or {@code G_IMPLICIT_DEF}, if it is a boolean. */
    public static void widenConstant(Instr instr) {
        if (instr.type(0) != S1) {
            return;
        }
        ScalarWidening.widenResult(instr, 0);
        if (instr.is(G_CONSTANT)) {
            instr.setOperand(1, Operand.of(instr.operand(1).intConstant().zextOrTrunc(32)));
        }
    }

    /** Lowers an extension of a lane mask. */
    public static void extendLaneMask(Instr instr) {
        BankBuilder builder = BankBuilder.before(instr, VGPR);
        Reg result = instr.reg(0);
        Reg dword = builder.extend(instr.opcode(), result.size() == 32 ? result : S32, instr.reg(1));
        if (result.size() < 32) {
            builder.trunc(result, dword);
        } else if (result.size() > 32) {
            builder.merge(
                    result, dword, instr.is(G_SEXT) ? builder.copy(S32, dword) : Halves.above(builder, instr, dword));
        }
        instr.erase();
    }

    /** Brings the incoming values of a boolean phi into the form of its result: lane masks, or dwords. */
    public static void lowerPhi(Instr phi) {
        Banks bank = BankBuilder.bankOf(phi.reg(0));
        BankBuilder builder = BankBuilder.before(phi, bank);
        for (int index = 1; index < phi.operandCount(); index += 2) {
            Reg incoming = phi.reg(index);
            Block from = phi.operand(index + 1).block();
            builder.moveTo(from, from.firstTerminator());
            if (bank != VCC) {
                phi.setReg(index, builder.extend(G_ANYEXT, S32, incoming));
                if (Banks.of(incoming) == null && from == phi.block()) {
                    earlyExtensions(phi.function())
                            .add(Objects.requireNonNull(phi.reg(index).def()));
                }
            } else if (Banks.of(incoming) != VCC) {
                phi.setReg(index, builder.copy(S1, incoming));
            }
        }
        if (bank != VCC) {
            ScalarWidening.widenResult(phi, 0);
        }
    }

    /** Completes {@link #lowerPhi} once every register has its bank. */
    public static void finishPhis(MachineFunction function, Trace trace) {
        for (Instr extension : earlyExtensions(function)) {
            if (Banks.of(extension.reg(1)) == VCC) {
                trace.step(NamedRule.of("phi/extend-lane-mask"), extension);
                if (function.corrects(Correction.LANE_MASK_IN_VGPR)) {
                    extendLaneMask(extension);
                }
            }
        }
        earlyExtensions(function).clear();
    }

    private static List<Instr> earlyExtensions(MachineFunction function) {
        return function.attachment(EarlyExtensions.class, unused -> new EarlyExtensions()).instrs;
    }
}
