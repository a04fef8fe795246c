package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Comparison.NE;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;

/** Sums, differences and left shifts that stop at the ends of their type's range. */
final class Saturation {
    private Saturation() {}

    static void define(ActionTable actions) {
        actions.widen(Saturation::widen, G_UADDSAT, G_USUBSAT, G_SADDSAT, G_SSUBSAT, G_USHLSAT, G_SSHLSAT)
                .lower(Saturation::lowerSum, G_UADDSAT, G_USUBSAT, G_SADDSAT, G_SSUBSAT)
                .lower(Saturation::lowerShift, G_USHLSAT, G_SSHLSAT);
    }

    private static boolean isSigned(Instr instr) {
        return instr.is(G_SADDSAT) || instr.is(G_SSUBSAT) || instr.is(G_SSHLSAT);
    }

    private static boolean adds(Instr instr) {
        return instr.is(G_UADDSAT) || instr.is(G_SADDSAT);
    }

    /** At the top of the wide type, the operands saturate where they did before. */
    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 1) {
            b.widenSource(instr, 2, type, G_ZEXT);
            instr.changed();
            return;
        }
        boolean shifts = instr.is(G_USHLSAT) || instr.is(G_SSHLSAT);
        Reg left = b.anyext(type, instr.reg(1));
        Reg right = shifts ? b.extOrTrunc(G_ZEXT, type, instr.reg(2)) : b.anyext(type, instr.reg(2));
        Reg spare = b.constant(type, type.elementSize() - instr.type(0).elementSize());
        Reg raised = b.shl(type, left, spare);
        Reg wide = b.emit(instr.opcode(), instr.flags(), type, raised, shifts ? right : b.shl(type, right, spare));
        b.trunc(instr.reg(0), b.emit(isSigned(instr) ? G_ASHR : G_LSHR, type, wide, spare));
        instr.erase();
    }

    private static void lowerSum(Rewriter b, Instr instr) {
        if (b.isLegalOrCustom(G_UMIN, instr.type(0))) {
            Reg step = isSigned(instr) ? signedStep(b, instr) : unsignedStep(b, instr);
            b.emit(adds(instr) ? G_ADD : G_SUB, instr.reg(0), instr.reg(1), step);
        } else {
            replaceOverflow(b, instr);
        }
        instr.erase();
    }

    /** Returns the right operand, cut down to the room that the left one leaves. */
    private static Reg unsignedStep(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        return b.emit(G_UMIN, type, adds(instr) ? b.not(type, instr.reg(1)) : instr.reg(1), instr.reg(2));
    }

    private static Reg signedStep(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Reg left = instr.reg(1);
        Reg max = b.constant(type, Bits.signedMax(type.elementSize()));
        Reg min = b.constant(type, Bits.signedMin(type.elementSize()));
        Reg pivot = b.constant(type, adds(instr) ? 0 : -1);
        Reg least;
        Reg most;
        if (adds(instr)) {
            most = b.sub(type, max, b.emit(G_SMAX, type, left, pivot));
            least = b.sub(type, min, b.emit(G_SMIN, type, left, pivot));
        } else {
            least = b.sub(type, b.emit(G_SMAX, type, left, pivot), max);
            most = b.sub(type, b.emit(G_SMIN, type, left, pivot), min);
        }
        return b.emit(G_SMIN, type, b.emit(G_SMAX, type, least, instr.reg(2)), most);
    }

    private static void replaceOverflow(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Generic checked = isSigned(instr) ? (adds(instr) ? G_SADDO : G_SSUBO) : (adds(instr) ? G_UADDO : G_USUBO);
        Instr wrapped = b.emitPair(checked, type, type.withElement(S1), instr.reg(1), instr.reg(2));
        Reg limit;
        if (isSigned(instr)) {
            Reg wrongSign = b.ashr(type, wrapped.reg(0), b.constant(type, type.elementSize() - 1));
            limit = b.add(type, wrongSign, b.constant(type, Bits.signedMin(type.elementSize())));
        } else {
            limit = b.constant(type, adds(instr) ? -1 : 0);
        }
        b.select(instr.reg(0), wrapped.reg(1), limit, wrapped.reg(0));
    }

    private static void lowerShift(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        LLT flag = type.withElement(S1);
        Reg value = instr.reg(1);
        Reg shifted = b.shl(type, value, instr.reg(2));
        Reg restored = b.emit(isSigned(instr) ? G_ASHR : G_LSHR, type, shifted, instr.reg(2));
        Reg limit;
        if (isSigned(instr)) {
            Reg min = b.constant(type, Bits.signedMin(type.elementSize()));
            Reg max = b.constant(type, Bits.signedMax(type.elementSize()));
            limit = b.select(type, b.compare(SLT, flag, value, b.constant(type, 0)), min, max);
        } else {
            limit = b.constant(type, -1);
        }
        b.select(instr.reg(0), b.compare(NE, flag, value, restored), limit, shifted);
        instr.erase();
    }
}
