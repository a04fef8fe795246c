package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.SGT;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Comparison.UGT;
import static dev.gisel.gmir.internal.ir.Comparison.ULT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ABDS;
import static dev.gisel.gmir.internal.ir.Generic.G_ABDU;
import static dev.gisel.gmir.internal.ir.Generic.G_ABS;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_SCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_UCMP;
import static dev.gisel.gmir.internal.ir.Generic.G_UMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Integer compares, and what is made of them: minimum, maximum, absolute value and three-way compares. */
final class Compares {
    private Compares() {}

    static void define(ActionTable actions) {
        actions.narrow(Compares::narrow, G_ICMP)
                .lower(Compares::lowerMinMax, G_SMIN, G_SMAX, G_UMIN, G_UMAX)
                .lower(Compares::lowerAbs, G_ABS)
                .lower(Compares::lowerDistance, G_ABDS, G_ABDU)
                .lower(Compares::lowerThreeWay, G_SCMP, G_UCMP);
    }

    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == 1, "a compare's result cannot be split");
        Comparison comparison = instr.operand(1).comparison();
        List<Reg> lefts = Parts.split(b, instr.reg(2), type).all();
        List<Reg> rights = Parts.split(b, instr.reg(3), type).all();
        if (comparison.isEquality()) {
            Reg zero = b.constant(type, 0);
            b.compare(comparison, instr.reg(0), differences(b, lefts, rights), zero);
        } else {
            compareInOrder(b, comparison, instr.reg(0), lefts, rights);
        }
        instr.erase();
    }

    /** Returns a part that is zero only if all parts are equal. */
    private static Reg differences(Rewriter b, List<Reg> lefts, List<Reg> rights) {
        LLT type = Kinds.of(lefts.get(0));
        List<Reg> differences = new ArrayList<>();
        for (int index = 0; index < lefts.size(); index++) {
            Reg difference = b.xor(lefts.get(index).type(), lefts.get(index), rights.get(index));
            differences.add(difference.type() == type.plain() ? difference : b.zext(type, difference));
        }
        Reg all = differences.get(0);
        for (Reg difference : differences.subList(1, differences.size())) {
            all = b.or(type, all, difference);
        }
        return all;
    }

    /** The highest parts that differ decide. Only the top one has a sign. */
    private static void compareInOrder(
            Rewriter b, Comparison comparison, Reg result, List<Reg> lefts, List<Reg> rights) {
        LLT flag = result.type();
        Reg below = b.compare(comparison.unsigned(), flag, lefts.get(0), rights.get(0));
        for (int index = 1; index < lefts.size(); index++) {
            boolean isTop = index == lefts.size() - 1;
            Reg here = b.compare(isTop ? comparison : comparison.unsigned(), flag, lefts.get(index), rights.get(index));
            Reg equal = b.compare(EQ, flag, lefts.get(index), rights.get(index));
            below = b.select(isTop ? result : flag, equal, below, here);
        }
    }

    private static void lowerMinMax(Rewriter b, Instr instr) {
        Comparison leftWins =
                switch (instr.generic()) {
                    case G_SMIN -> SLT;
                    case G_SMAX -> SGT;
                    case G_UMIN -> ULT;
                    default -> UGT;
                };
        Reg condition = b.compare(leftWins, instr.type(0).withElement(S1), instr.reg(1), instr.reg(2));
        b.select(instr.reg(0), condition, instr.reg(1), instr.reg(2));
        instr.erase();
    }

    private static void lowerAbs(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Reg sign = b.ashr(type, instr.reg(1), b.constant(type, type.elementSize() - 1));
        b.xor(instr.reg(0), b.add(type, instr.reg(1), sign), sign);
        instr.erase();
    }

    private static void lowerDistance(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        boolean signed = instr.is(G_ABDS);
        Reg larger = b.emit(signed ? G_SMAX : G_UMAX, type, instr.reg(1), instr.reg(2));
        b.sub(instr.reg(0), larger, b.emit(signed ? G_SMIN : G_UMIN, type, instr.reg(1), instr.reg(2)));
        instr.erase();
    }

    private static void lowerThreeWay(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        LLT flag = type.withElement(S1);
        Comparison greater = instr.is(G_SCMP) ? SGT : UGT;
        Reg above = b.compare(greater, flag, instr.reg(1), instr.reg(2));
        Reg below = b.compare(greater.swapped(), flag, instr.reg(1), instr.reg(2));
        b.sub(instr.reg(0), b.extOrTrunc(G_ZEXT, type, above), b.extOrTrunc(G_ZEXT, type, below));
        instr.erase();
    }
}
