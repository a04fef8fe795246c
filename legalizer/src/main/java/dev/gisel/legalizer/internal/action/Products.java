package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Comparison.NE;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_MUL;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIVREM;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_SREM;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIVREM;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULO;
import static dev.gisel.gmir.internal.ir.Generic.G_UREM;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Products: the low half, the high half and the overflow bit. Also remainders, which are what a product leaves. */
final class Products {
    private Products() {}

    static void define(ActionTable actions) {
        actions.narrow(Products::narrow, G_MUL, G_UMULH)
                .widen(Products::widenHigh, G_UMULH, G_SMULH)
                .lower(Products::lowerHigh, G_UMULH, G_SMULH)
                .widen(Products::widenChecked, G_UMULO, G_SMULO)
                .lower(Products::lowerChecked, G_UMULO, G_SMULO)
                .lower(Products::lowerRemainder, G_UREM, G_SREM)
                .lower(Products::separateRemainder, G_UDIVREM, G_SDIVREM);
    }

    private static Generic extensionFor(Instr instr) {
        return instr.is(G_SMULH) || instr.is(G_SMULO) ? G_SEXT : G_ZEXT;
    }

    /** Long multiplication, with the parts as digits. */
    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(
                instr.type(0).isScalar() && instr.type(0).size() % type.size() == 0,
                "the value is no whole number of such parts");
        List<Reg> lefts = Parts.splitEvenly(b, instr.reg(1), type);
        List<Reg> rights = Parts.splitEvenly(b, instr.reg(2), type);
        int columns = lefts.size() * (instr.is(G_UMULH) ? 2 : 1);
        List<Reg> digits = new ArrayList<>(columns);
        Reg carries = null;
        for (int column = 0; column < columns; column++) {
            List<Reg> terms = new ArrayList<>();
            if (b.follows(Revision.HIGH_PRODUCTS_FIRST)) {
                addProducts(b, G_UMULH, lefts, rights, column - 1, false, terms);
                addProducts(b, G_MUL, lefts, rights, column, true, terms);
            } else {
                addProducts(b, G_MUL, lefts, rights, column, false, terms);
                addProducts(b, G_UMULH, lefts, rights, column - 1, false, terms);
            }
            if (carries != null) {
                terms.add(carries);
            }
            carries = null;
            Reg sum = terms.get(0);
            for (Reg term : terms.subList(1, terms.size())) {
                if (column == columns - 1) {
                    sum = b.add(type, sum, term);
                } else {
                    Instr step = b.emitPair(G_UADDO, type, S1, sum, term);
                    sum = step.reg(0);
                    Reg carry = b.zext(type, step.reg(1));
                    carries = carries == null ? carry : b.add(type, carries, carry);
                }
            }
            digits.add(sum);
        }
        b.merge(instr.reg(0), digits.subList(columns - lefts.size(), columns));
        instr.erase();
    }

    private static void addProducts(
            Rewriter b,
            Generic half,
            List<Reg> lefts,
            List<Reg> rights,
            int column,
            boolean downward,
            List<Reg> terms) {
        for (int step = Math.max(0, column - lefts.size() + 1); step <= column && step < rights.size(); step++) {
            int right = downward ? column - step : step;
            terms.add(b.emit(half, rights.get(right).type(), lefts.get(column - right), rights.get(right)));
        }
    }

    private static void widenHigh(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Reg left = b.emit(extensionFor(instr), type, instr.reg(1));
        Reg right = b.emit(extensionFor(instr), type, instr.reg(2));
        Reg raised = b.shl(
                type, left, b.constant(type, type.elementSize() - instr.type(0).elementSize()));
        b.trunc(instr.reg(0), b.emit(instr.opcode(), type, raised, right));
        instr.erase();
    }

    private static void lowerHigh(Rewriter b, Instr instr) {
        Refusal.unless(instr.type(0).element().isScalar(), "pointers cannot be multiplied");
        int width = instr.type(0).elementSize();
        LLT wide = instr.type(0).withElementSize(2 * width);
        Generic extension = extensionFor(instr);
        Reg product = b.mul(wide, b.emit(extension, wide, instr.reg(1)), b.emit(extension, wide, instr.reg(2)));
        b.trunc(instr.reg(0), b.emit(extension == G_SEXT ? G_ASHR : G_LSHR, wide, product, b.constant(wide, width)));
        instr.erase();
    }

    private static void widenChecked(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 1) {
            b.widenResult(instr, 1, type);
            instr.changed();
            return;
        }
        int width = instr.type(0).elementSize();
        LLT flag = instr.type(1);
        Reg left = b.emit(extensionFor(instr), type, instr.reg(2));
        Reg right = b.emit(extensionFor(instr), type, instr.reg(3));
        Instr checked = type.elementSize() < 2 * width ? b.emitPair(instr.opcode(), type, flag, left, right) : null;
        Reg product = checked == null ? b.mul(type, left, right) : checked.reg(0);
        b.trunc(instr.reg(0), product);
        Reg kept = instr.is(G_SMULO) ? b.sextInReg(type, product, width) : b.zextInReg(type, product, width);
        if (checked == null) {
            b.compare(NE, instr.reg(1), product, kept);
        } else {
            b.or(instr.reg(1), checked.reg(1), b.compare(NE, flag, product, kept));
        }
        instr.erase();
    }

    /** The product fits if its high half only extends the low one. */
    private static void lowerChecked(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        boolean signed = instr.is(G_SMULO);
        Reg overflow = instr.reg(1);
        instr.setOpcode(G_MUL);
        instr.removeOperand(1);
        instr.changed();
        Reg high = b.emit(signed ? G_SMULH : G_UMULH, type, instr.reg(1), instr.reg(2));
        Reg zero = b.constant(type, 0);
        b.after(instr);
        b.compare(
                NE,
                overflow,
                high,
                signed ? b.ashr(type, instr.reg(0), b.constant(type, type.elementSize() - 1)) : zero);
    }

    private static void lowerRemainder(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Reg quotient = b.emit(instr.is(G_SREM) ? G_SDIV : G_UDIV, type, instr.reg(1), instr.reg(2));
        b.sub(instr.reg(0), instr.reg(1), b.mul(type, quotient, instr.reg(2)));
        instr.erase();
    }

    private static void separateRemainder(Rewriter b, Instr instr) {
        boolean signed = instr.is(G_SDIVREM);
        b.emit(signed ? G_SDIV : G_UDIV, instr.reg(0), instr.reg(2), instr.reg(3));
        b.emit(signed ? G_SREM : G_UREM, instr.reg(1), instr.reg(2), instr.reg(3));
        instr.erase();
    }
}
