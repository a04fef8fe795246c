package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLS;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Types.ANY1;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;

/** {@code G_CTLS}: how many bits below the sign are equal to it. Type 0 is the count's, and type 1 the value's. */
final class SignCounts {
    private SignCounts() {}

    static void define(ActionTable actions) {
        actions.widen(SignCounts::widen, G_CTLS).narrow(SignCounts::narrow, G_CTLS);
    }

    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            b.widenResult(instr, 0, type);
            instr.changed();
            return;
        }
        Reg count = b.emit(G_CTLS, type, b.sext(type, instr.reg(1)));
        Reg spare = b.constant(type, type.elementSize() - instr.type(1).elementSize());
        b.extOrTrunc(G_ZEXT, instr.reg(0), b.sub(type, count, spare));
        instr.erase();
    }

    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            b.convertResult(instr, 0, type, G_ZEXT);
            instr.changed();
            return;
        }
        Refusal.unless(
                instr.type(1).isScalar() && instr.type(1).size() % 2 == 0, "only a scalar of even size has halves");
        LLT half = type.withElementSize(instr.type(1).size() / 2);
        LLT count = instr.type(0);
        List<Reg> halves = b.unmerge(half, instr.reg(1));
        Reg sign = b.ashr(half, halves.get(1), b.constant(half, half.size() - 1));
        Reg goesOn = b.compare(EQ, ANY1, halves.get(1), sign);
        Reg inLow = b.emit(G_CTLZ, count, b.xor(half, halves.get(0), sign));
        Reg intoLow = b.add(count, inLow, b.constant(count, half.size() - 1));
        b.select(instr.reg(0), goesOn, intoLow, b.emit(G_CTLS, count, halves.get(1)));
        instr.erase();
    }
}
