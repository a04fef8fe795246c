package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Correction;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Query;
import java.math.BigInteger;

/** Funnel shifts and rotates, whose amounts count modulo the width. */
final class FunnelShifts {
    private FunnelShifts() {}

    static void define(ActionTable actions) {
        actions.widen(FunnelShifts::widen, G_FSHL, G_FSHR, G_ROTL, G_ROTR)
                .lower(FunnelShifts::lowerFunnel, G_FSHL, G_FSHR)
                .lower(FunnelShifts::lowerRotate, G_ROTL, G_ROTR);
    }

    /** A wider value would wrap at another bit, so it is taken apart into shifts, which can be widened. */
    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            b.lower(instr);
            return;
        }
        b.widenSource(instr, instr.explicitCount() - 1, type, G_ZEXT);
        instr.changed();
    }

    /** Returns the amount in a type that can hold the width. */
    private static Reg amountOf(Rewriter b, Instr instr) {
        Reg amount = instr.reg(instr.explicitCount() - 1);
        int width = instr.type(0).elementSize();
        if (amount.type().elementSize() > Long.SIZE
                && !TypeMath.isPow2(width)
                && Values.directConstant(amount) == null
                && b.corrects(Correction.MORE_ARITHMETIC)) {
            return congruent(b, amount, width);
        }
        return Shifts.holds(amount.type(), width)
                ? amount
                : b.zext(amount.type().withElement(S32), amount);
    }

    /** Returns 64 bits with the same remainder, since nothing longer can be divided: each dword times the remainder of its weight. */
    private static Reg congruent(Rewriter b, Reg amount, int width) {
        LLT dword = amount.type().withElement(S32);
        LLT pair = amount.type().withElement(LLT.S64);
        Reg sum = b.zext(pair, b.trunc(dword, amount));
        for (int offset = 32; offset < amount.type().elementSize(); offset += 32) {
            Reg part = b.zext(pair, b.trunc(dword, b.lshr(amount.type(), amount, b.constant(dword, offset))));
            long weight = BigInteger.ONE
                    .shiftLeft(offset)
                    .mod(BigInteger.valueOf(width))
                    .longValue();
            sum = b.add(pair, sum, b.mul(pair, part, b.constant(pair, weight)));
        }
        return sum;
    }

    private static void lowerFunnel(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        if (type.elementSize() == 1 && b.corrects(Correction.WHOLE_TURN)) {
            b.copy(instr.reg(0), instr.reg(instr.is(G_FSHL) ? 1 : 2));
        } else {
            Reg amount = amountOf(b, instr);
            Generic opposite = instr.is(G_FSHL) ? G_FSHR : G_FSHL;
            if (TypeMath.isPow2(type.elementSize())
                    && b.actionFor(Query.of(opposite, type, amount.type())) != Action.LOWER) {
                byOpposite(b, instr, opposite, amount);
            } else {
                byShifts(b, instr, amount);
            }
        }
        instr.erase();
    }

    private static void byOpposite(Rewriter b, Instr instr, Generic opposite, Reg amount) {
        LLT type = instr.type(0);
        LLT amountType = amount.type();
        Reg high = instr.reg(1);
        Reg low = instr.reg(2);
        if (alwaysMoves(b, amount, type.elementSize())) {
            b.emit(opposite, instr.reg(0), high, low, b.sub(amountType, b.constant(amountType, 0), amount));
            return;
        }
        // The opposite amount runs from 1 to the width: one bit first, and then the amount's complement.
        Reg one = b.constant(amountType, 1);
        Reg inner = b.emit(opposite, type, high, low, one);
        boolean left = instr.is(G_FSHL);
        Reg outer = left ? b.lshr(type, high, one) : b.shl(type, low, one);
        b.emit(opposite, instr.reg(0), left ? outer : inner, left ? inner : outer, b.not(amountType, amount));
    }

    private static void byShifts(Rewriter b, Instr instr, Reg amount) {
        LLT type = instr.type(0);
        LLT amountType = amount.type();
        int width = type.elementSize();
        boolean left = instr.is(G_FSHL);
        Reg high = instr.reg(1);
        Reg low = instr.reg(2);
        Reg forward;
        Reg backward;
        if (alwaysMoves(b, amount, width)) {
            Reg whole = b.constant(amountType, width);
            forward = b.emit(G_UREM, amountType, amount, whole);
            backward = b.sub(amountType, whole, forward);
            high = b.shl(type, high, left ? forward : backward);
            low = b.lshr(type, low, left ? backward : forward);
        } else {
            Reg last = b.constant(amountType, width - 1);
            if (TypeMath.isPow2(width)) {
                forward = b.and(amountType, amount, last);
                backward = b.and(amountType, b.not(amountType, amount), last);
            } else {
                forward = b.emit(G_UREM, amountType, amount, b.constant(amountType, width));
                backward = b.sub(amountType, last, forward);
            }
            // The way back may be the whole width, which takes two shifts.
            Reg one = b.constant(amountType, 1);
            high = left ? b.shl(type, high, forward) : b.shl(type, b.shl(type, high, one), backward);
            low = left ? b.lshr(type, b.lshr(type, low, one), backward) : b.lshr(type, low, forward);
        }
        b.emit(G_OR, Flags.DISJOINT, instr.reg(0), high, low);
    }

    /** Whether each element of the amount is a constant that is no multiple of the width. LLVM takes an undefined one for such. */
    private static boolean alwaysMoves(Rewriter b, Reg amount, int width) {
        Instr def = Values.defThroughCopies(amount);
        if (def != null && def.is(G_BUILD_VECTOR)) {
            for (Reg element : def.sources()) {
                if (!alwaysMoves(b, element, width)) {
                    return false;
                }
            }
            return true;
        }
        if (def != null && def.is(G_CONSTANT)) {
            return def.operand(1)
                            .intConstant()
                            .unsigned()
                            .mod(BigInteger.valueOf(width))
                            .signum()
                    != 0;
        }
        return def != null && def.is(G_IMPLICIT_DEF) && !b.corrects(Correction.WHOLE_TURN);
    }

    private static void lowerRotate(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Reg result = instr.reg(0);
        Reg value = instr.reg(1);
        Reg amount = amountOf(b, instr);
        LLT amountType = amount.type();
        boolean left = instr.is(G_ROTL);
        boolean negatable = TypeMath.isPow2(type.elementSize());
        if (negatable && b.isLegalOrCustom(left ? G_ROTR : G_ROTL, type, amountType)) {
            b.emit(left ? G_ROTR : G_ROTL, result, value, negate(b, amount));
        } else if (b.isLegalOrCustom(left ? G_FSHL : G_FSHR, type, amountType)) {
            b.emit(left ? G_FSHL : G_FSHR, result, value, value, amount);
        } else if (negatable && b.isLegalOrCustom(left ? G_FSHR : G_FSHL, type, amountType)) {
            b.emit(left ? G_FSHR : G_FSHL, result, value, value, negate(b, amount));
        } else {
            rotateByShifts(b, instr, amount);
        }
        instr.erase();
    }

    private static Reg negate(Rewriter b, Reg amount) {
        return b.sub(amount.type(), b.constant(amount.type(), 0), amount);
    }

    private static void rotateByShifts(Rewriter b, Instr instr, Reg amount) {
        LLT type = instr.type(0);
        LLT amountType = amount.type();
        int width = type.elementSize();
        Reg value = instr.reg(1);
        Generic forward = instr.is(G_ROTL) ? G_SHL : G_LSHR;
        Generic backward = instr.is(G_ROTL) ? G_LSHR : G_SHL;
        Reg zero = b.constant(amountType, 0);
        Reg last = b.constant(amountType, width - 1);
        if (TypeMath.isPow2(width)) {
            Reg negated = b.sub(amountType, zero, amount);
            Reg kept = b.emit(forward, type, value, b.and(amountType, amount, last));
            Reg wrapped = b.emit(backward, type, value, b.and(amountType, negated, last));
            // After a whole turn both parts are the value itself.
            boolean overlaps = !alwaysMoves(b, amount, width) && b.corrects(Correction.WHOLE_TURN);
            b.emit(G_OR, overlaps ? Flags.NONE : Flags.DISJOINT, instr.reg(0), kept, wrapped);
            return;
        }
        Reg reduced = b.emit(G_UREM, amountType, amount, b.constant(amountType, width));
        Reg kept = b.emit(forward, type, value, reduced);
        Reg rest = b.sub(amountType, last, reduced);
        Reg wrapped = b.emit(backward, type, b.emit(backward, type, value, b.constant(amountType, 1)), rest);
        b.emit(G_OR, Flags.DISJOINT, instr.reg(0), kept, wrapped);
    }
}
