package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Generic.*;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reversal of bytes and of bits, and bit fields. */
final class BitOrder {
    private BitOrder() {}

    static void define(ActionTable actions) {
        actions.widen(BitOrder::widen, G_BSWAP, G_BITREVERSE)
                .narrow(BitOrder::narrow, G_BSWAP, G_BITREVERSE)
                .lower(BitOrder::lower, G_BSWAP, G_BITREVERSE)
                .narrow(BitOrder::narrowFieldPosition, G_UBFX, G_SBFX)
                .lower(BitOrder::fieldByShifts, G_UBFX, G_SBFX);
    }

    /** Returns the mask of every other field of a size, from the lowest on. */
    static Bits evenFields(int width, int field) {
        BigInteger mask = BigInteger.ZERO;
        for (int bit = 0; bit < width; bit++) {
            mask = bit / field % 2 == 0 ? mask.setBit(bit) : mask;
        }
        return Bits.of(width, mask);
    }

    private static void requireWholeBytes(Instr instr) {
        Refusal.unless(!instr.is(G_BSWAP) || instr.type(0).elementSize() % 8 == 0, "the value is not whole bytes");
    }

    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        requireWholeBytes(instr);
        Reg result = instr.reg(0);
        Reg reversed = b.function().newReg(type);
        b.widenSource(instr, 1, type, G_ANYEXT);
        instr.setReg(0, reversed);
        b.after(instr);
        Destination amount = instr.is(G_BSWAP) ? b.regFor(type) : type;
        b.trunc(
                result,
                b.lshr(
                        type,
                        reversed,
                        b.constant(amount, type.elementSize() - result.type().elementSize())));
        instr.changed();
    }

    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        int width = instr.type(0).size();
        if (width % type.size() != 0) {
            widen(b, instr, 0, LLT.scalar(TypeMath.roundUp(width, type.size())));
            return;
        }
        List<Reg> parts = Parts.splitEvenly(b, instr.reg(1), type);
        List<Reg> reversed = new ArrayList<>();
        for (int index = parts.size() - 1; index >= 0; index--) {
            reversed.add(b.emit(instr.opcode(), type, parts.get(index)));
        }
        b.merge(instr.reg(0), reversed);
        instr.erase();
    }

    private static void lower(Rewriter b, Instr instr) {
        requireWholeBytes(instr);
        LLT type = instr.type(0);
        if (instr.is(G_BSWAP) || type.elementSize() % 8 != 0) {
            mirror(b, instr.reg(0), instr.reg(1), instr.is(G_BSWAP) ? 8 : 1);
        } else {
            Reg value = type.elementSize() == 8 ? instr.reg(1) : b.emit(G_BSWAP, type, instr.reg(1));
            for (int field = 4; field > 0; field /= 2) {
                Reg size = b.constant(type, field);
                Reg mask =
                        b.constant(type, evenFields(type.elementSize(), field).not());
                Reg down = b.lshr(type, b.and(type, value, mask), size);
                value = b.or(field == 1 ? instr.reg(0) : type, down, b.and(type, b.shl(type, value, size), mask));
            }
        }
        instr.erase();
    }

    /** Swaps the outermost units, then the next ones inward. */
    private static void mirror(Rewriter b, Reg result, Reg value, int unit) {
        LLT type = value.type();
        int width = type.elementSize();
        if (width == unit) {
            b.copy(result, value);
            return;
        }
        Reg across = b.constant(type, width - unit);
        Reg up = b.shl(type, value, across);
        Reg swapped = b.or(width == 2 * unit ? result : type, b.lshr(type, value, across), up);
        for (int offset = unit; 2 * offset < width; offset += unit) {
            int distance = width - unit - 2 * offset;
            Reg mask = b.constant(type, Bits.lowOnes(width, unit).shl(offset));
            Reg by = b.constant(type, distance);
            swapped = b.or(type, swapped, b.shl(type, b.and(type, value, mask), by));
            swapped = b.or(distance <= unit ? result : type, swapped, b.and(type, b.lshr(type, value, by), mask));
        }
    }

    private static void narrowFieldPosition(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            fieldByShifts(b, instr);
            return;
        }
        b.narrowSource(instr, 2, type);
        b.narrowSource(instr, 3, type);
        instr.changed();
    }

    /** Shifts the field to the top and back down. An empty field would need a shift by the whole width. */
    private static void fieldByShifts(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        LLT position = type.withElement(S32);
        Reg offset = b.extOrTrunc(G_ZEXT, position, instr.reg(2));
        Reg length = b.extOrTrunc(G_ZEXT, position, instr.reg(3));
        Reg spare = b.sub(position, b.constant(position, type.elementSize()), length);
        Reg atTop = b.shl(type, instr.reg(1), b.sub(position, spare, offset));
        Reg field = b.emit(instr.is(G_SBFX) ? G_ASHR : G_LSHR, type, atTop, spare);
        Reg isEmpty = b.compare(EQ, type.withElement(S1), length, b.constant(position, 0));
        b.select(instr.reg(0), isEmpty, b.constant(type, 0), field);
        instr.erase();
    }
}
