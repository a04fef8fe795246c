package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.OpcodeInfo;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;
import java.util.List;

/** Widening of the integer operations that need no more than extended operands and a truncated result. */
final class Widening {
    private Widening() {}

    static void define(ActionTable actions) {
        actions.widen(
                Widening::widen,
                G_ADD,
                G_SUB,
                G_MUL,
                G_AND,
                G_OR,
                G_XOR,
                G_SEXT_INREG,
                G_SHL,
                G_LSHR,
                G_ASHR,
                G_UBFX,
                G_SBFX,
                G_SDIV,
                G_SREM,
                G_SDIVREM,
                G_SMIN,
                G_SMAX,
                G_ABS,
                G_ABDS,
                G_SAVGFLOOR,
                G_SAVGCEIL,
                G_UDIV,
                G_UREM,
                G_UDIVREM,
                G_UMIN,
                G_UMAX,
                G_ABDU,
                G_UAVGFLOOR,
                G_UAVGCEIL,
                G_ICMP,
                G_SCMP,
                G_UCMP);
    }

    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Generic extension = extensionFor(instr, typeIndex);
        if (extension == G_ANYEXT) {
            b.withheldFlags().withhold(instr);
        }
        List<OpcodeInfo.OperandInfo> declared = instr.info().operands();
        int results = instr.defCount();
        for (int index = results; index < declared.size(); index++) {
            if (declared.get(index).typeIndex() == typeIndex) {
                b.widenSource(instr, index, type, extension);
            }
        }
        for (int index = 0; index < results && typeIndex == 0; index++) {
            b.widenResult(instr, index, type);
        }
        instr.changed();
    }

    private static Generic extensionFor(Instr instr, int typeIndex) {
        return switch (instr.generic()) {
            case G_ADD, G_SUB, G_MUL, G_AND, G_OR, G_XOR, G_SEXT_INREG -> G_ANYEXT;
            case G_SHL, G_UBFX, G_SBFX -> typeIndex == 0 ? G_ANYEXT : G_ZEXT;
            case G_ASHR -> typeIndex == 0 ? G_SEXT : G_ZEXT;
            case G_SDIV, G_SREM, G_SDIVREM, G_SMIN, G_SMAX, G_ABS, G_ABDS, G_SAVGFLOOR, G_SAVGCEIL, G_SCMP -> G_SEXT;
            case G_ICMP -> instr.operand(1).comparison().isSigned() ? G_SEXT : G_ZEXT;
            default -> G_ZEXT;
        };
    }
}
