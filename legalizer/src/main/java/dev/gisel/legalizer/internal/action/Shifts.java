package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.ULT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.legalizer.internal.rule.Action;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.Collections;
import java.util.List;

/** Narrowing of shifts: a value goes into two halves, which are split again if they are still too wide. */
final class Shifts {
    private final Rewriter b;
    private final Generic opcode;
    private final LLT half;
    private final LLT amountType;

    private Shifts(Rewriter b, Instr instr) {
        this.b = b;
        opcode = instr.generic();
        half = Types.like(instr.reg(0), LLT.scalar(instr.type(0).size() / 2));
        amountType = Kinds.of(instr, 2);
    }

    static void define(ActionTable actions) {
        actions.narrow(Shifts::narrow, G_SHL, G_LSHR, G_ASHR);
    }

    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 1) {
            b.narrowSource(instr, 2, type);
            instr.changed();
            return;
        }
        int size = instr.type(0).size();
        Refusal.unless(instr.type(0).isScalar() && size % 2 == 0, "only a scalar of even size has halves");
        if (!holds(instr.type(2), size)) {
            b.retype(Action.WIDEN, instr, 1, S32);
            return;
        }
        if (LongShifts.suit(instr.type(0), type)) {
            LongShifts.narrow(b, instr, type);
            return;
        }
        Shifts shifts = new Shifts(b, instr);
        Bits amount = Values.constant(instr.reg(2));
        b.merge(
                instr.reg(0),
                amount == null
                        ? shifts.byVariable(instr.reg(1), instr.reg(2))
                        : shifts.byConstant(instr.reg(1), amount.atMost(size + 1)));
        instr.erase();
    }

    /** Whether an amount of this type can count so many bits. */
    static boolean holds(LLT amountType, int bits) {
        return amountType.elementSize() > TypeMath.log2(bits);
    }

    private List<Reg> byConstant(Reg value, int amount) {
        List<Reg> halves = Parts.splitEvenly(b, value, half);
        Reg low = halves.get(0);
        Reg high = halves.get(1);
        int size = half.size();
        if (amount == 0) {
            return halves;
        }
        if (amount > 2 * size) {
            return Collections.nCopies(2, filler(high));
        }
        if (amount >= size && opcode == G_SHL) {
            return List.of(filler(high), amount == size ? low : shift(G_SHL, low, amount - size));
        }
        if (amount >= size) {
            return List.of(amount == size ? high : shift(opcode, high, amount - size), filler(high));
        }
        if (opcode == G_SHL) {
            return List.of(
                    shift(G_SHL, low, amount),
                    b.or(half, shift(G_SHL, high, amount), shift(G_LSHR, low, size - amount)));
        }
        return List.of(
                b.or(half, shift(G_LSHR, low, amount), shift(G_SHL, high, size - amount)), shift(opcode, high, amount));
    }

    private List<Reg> byVariable(Reg value, Reg amount) {
        Reg size = b.constant(amountType, half.size());
        List<Reg> halves = Parts.splitEvenly(b, value, half);
        Reg low = halves.get(0);
        Reg high = halves.get(1);
        Reg excess = b.sub(amountType, amount, size);
        Reg shortfall = b.sub(amountType, size, amount);
        Reg zero = b.constant(amountType, 0);
        Reg withinHalf = b.compare(ULT, S1, amount, size);
        // For an amount of zero the bits that cross over would be shifted by a whole half, which has no value.
        Reg stays = b.compare(EQ, S1, amount, zero);

        boolean left = opcode == G_SHL;
        Reg giver = left ? low : high;
        Reg giverNear = b.emit(opcode, half, giver, amount);
        Reg takerNear =
                b.or(half, b.lshr(half, low, left ? shortfall : amount), b.shl(half, high, left ? amount : shortfall));
        Reg giverFar = filler(high);
        Reg takerFar = b.emit(opcode, half, giver, excess);
        if (left) {
            return List.of(
                    b.select(half, withinHalf, giverNear, giverFar),
                    b.select(half, stays, high, b.select(half, withinHalf, takerNear, takerFar)));
        }
        return List.of(
                b.select(half, stays, low, b.select(half, withinHalf, takerNear, takerFar)),
                b.select(half, withinHalf, giverNear, giverFar));
    }

    /** Returns a half of the bits that are shifted in. */
    private Reg filler(Reg high) {
        return opcode == G_ASHR ? shift(G_ASHR, high, half.size() - 1) : b.constant(half, 0);
    }

    private Reg shift(Generic direction, Reg value, int amount) {
        return b.emit(direction, half, value, b.constant(amountType, amount));
    }
}
