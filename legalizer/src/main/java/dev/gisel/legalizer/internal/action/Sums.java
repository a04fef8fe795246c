package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.NE;
import static dev.gisel.gmir.internal.ir.Comparison.SGT;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Comparison.ULT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_SADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_SAVGCEIL;
import static dev.gisel.gmir.internal.ir.Generic.G_SAVGFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_SSUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UAVGCEIL;
import static dev.gisel.gmir.internal.ir.Generic.G_UAVGFLOOR;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBO;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;

import dev.gisel.gmir.Destination;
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
import org.jspecify.annotations.Nullable;

/** Sums and differences: plain, with an overflow bit, and with a carry in. */
final class Sums {
    private static final Generic[] WITH_OVERFLOW = {
        G_UADDO, G_USUBO, G_SADDO, G_SSUBO, G_UADDE, G_USUBE, G_SADDE, G_SSUBE
    };

    private Sums() {}

    static void define(ActionTable actions) {
        actions.narrow(Sums::narrow, G_ADD, G_SUB)
                .narrow(Sums::narrow, WITH_OVERFLOW)
                .widen(Sums::widen, WITH_OVERFLOW)
                .lower(Sums::lowerUnsigned, G_UADDO, G_USUBO, G_UADDE, G_USUBE)
                .lower(Sums::lowerSigned, G_SADDO, G_SSUBO)
                .lower(Sums::lowerSignedWithCarry, G_SADDE, G_SSUBE)
                .lower(Sums::lowerAverage, G_UAVGFLOOR, G_UAVGCEIL, G_SAVGFLOOR, G_SAVGCEIL);
    }

    private static boolean adds(Instr instr) {
        return switch (instr.generic()) {
            case G_ADD, G_UADDO, G_SADDO, G_UADDE, G_SADDE -> true;
            default -> false;
        };
    }

    private static boolean isSigned(Instr instr) {
        return instr.is(G_SADDO) || instr.is(G_SSUBO) || instr.is(G_SADDE) || instr.is(G_SSUBE);
    }

    private static @Nullable Reg carryIn(Instr instr) {
        return instr.explicitCount() == 5 ? instr.reg(4) : null;
    }

    private static Reg plain(Rewriter b, Instr instr, Destination result, Reg left, Reg right) {
        return b.emit(adds(instr) ? G_ADD : G_SUB, result, left, right);
    }

    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Refusal.unless(typeIndex == 0, "a carry cannot be split");
        int results = instr.defCount();
        List<Reg> lefts = Parts.split(b, instr.reg(results), type).all();
        List<Reg> rights = Parts.split(b, instr.reg(results + 1), type).all();
        List<Reg> sums = new ArrayList<>();
        LLT carryType = results == 2 ? instr.type(1) : S1;
        Reg carry = carryIn(instr);
        for (int index = 0; index < lefts.size(); index++) {
            boolean isTop = index == lefts.size() - 1;
            Reg left = lefts.get(index);
            Destination carryOut = isTop && results == 2 ? instr.reg(1) : carryType;
            Generic withCarry =
                    isTop && isSigned(instr) ? (adds(instr) ? G_SADDE : G_SSUBE) : (adds(instr) ? G_UADDE : G_USUBE);
            Instr step = carry == null
                    ? b.emitPair(adds(instr) ? G_UADDO : G_USUBO, left.type(), carryOut, left, rights.get(index))
                    : b.emitPair(withCarry, left.type(), carryOut, left, rights.get(index), carry);
            sums.add(step.reg(0));
            carry = step.reg(1);
        }
        Parts.join(b, instr.reg(0), sums);
        instr.erase();
    }

    /** The wide result is exact, so it overflows if it does not survive the way down to the old type and back. */
    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        Reg carry = carryIn(instr);
        if (typeIndex == 1) {
            if (carry != null) {
                b.widenSource(instr, 4, type, G_ZEXT);
            }
            b.widenResult(instr, 1, type);
            instr.changed();
            return;
        }
        Generic extension = isSigned(instr) ? G_SEXT : G_ZEXT;
        Reg left = b.emit(extension, type, instr.reg(2));
        Reg right = b.emit(extension, type, instr.reg(3));
        Reg exact = carry == null
                ? plain(b, instr, type, left, right)
                : b.emitPair(adds(instr) ? G_UADDE : G_USUBE, type, instr.type(1), left, right, carry)
                        .reg(0);
        b.compare(NE, instr.reg(1), exact, b.emit(extension, type, b.trunc(instr.type(0), exact)));
        b.trunc(instr.reg(0), exact);
        instr.erase();
    }

    private static void lowerUnsigned(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        LLT flag = instr.type(1);
        Reg left = instr.reg(2);
        Reg right = instr.reg(3);
        Reg carry = carryIn(instr);
        Reg result = plain(b, instr, type, left, right);
        Reg wrapped = b.compare(ULT, carry == null ? instr.reg(1) : flag, adds(instr) ? result : left, right);
        if (carry != null) {
            Reg before = result;
            result = plain(b, instr, type, before, b.extOrTrunc(G_ZEXT, type, carry));
            Reg atEdge = b.compare(EQ, flag, adds(instr) ? result : before, b.constant(type, 0));
            b.or(instr.reg(1), wrapped, b.and(flag, atEdge, carry));
        }
        b.copy(instr.reg(0), result);
        instr.erase();
    }

    /** Without overflow, the result is below the left operand exactly if the right one should lower it. */
    private static void lowerSigned(Rewriter b, Instr instr) {
        LLT flag = instr.type(1);
        Reg result = plain(b, instr, b.regFor(instr.type(0)), instr.reg(2), instr.reg(3));
        Reg zero = b.constant(instr.type(0), 0);
        if (!adds(instr) && b.follows(Revision.DIFFERENCE_BY_SIGN)) {
            b.xor(instr.reg(1), b.compare(SLT, flag, instr.reg(2), instr.reg(3)), b.compare(SLT, flag, result, zero));
        } else {
            Reg fell = b.compare(SLT, flag, result, instr.reg(2));
            Reg shouldFall = b.compare(adds(instr) ? SLT : SGT, flag, instr.reg(3), zero);
            b.xor(instr.reg(1), shouldFall, fell);
        }
        b.copy(instr.reg(0), result);
        instr.erase();
    }

    /** A sum overflows if its sign is that of neither operand; a difference is checked as the sum that undoes it. */
    private static void lowerSignedWithCarry(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        Reg left = instr.reg(2);
        Reg right = instr.reg(3);
        Reg partial = plain(b, instr, type, left, right);
        Reg result = plain(b, instr, instr.reg(0), partial, b.extOrTrunc(G_ZEXT, type, instr.reg(4)));
        Reg signs = b.and(type, b.xor(type, result, left), b.xor(type, adds(instr) ? result : left, right));
        b.compare(SLT, instr.reg(1), signs, b.constant(type, 0));
        instr.erase();
    }

    private static void lowerAverage(Rewriter b, Instr instr) {
        LLT type = instr.type(0);
        boolean roundsDown = instr.is(G_UAVGFLOOR) || instr.is(G_SAVGFLOOR);
        Generic halve = instr.is(G_SAVGFLOOR) || instr.is(G_SAVGCEIL) ? G_ASHR : G_LSHR;
        Reg bound = b.emit(roundsDown ? G_AND : G_OR, type, instr.reg(1), instr.reg(2));
        Reg half = b.emit(halve, type, b.xor(type, instr.reg(1), instr.reg(2)), b.constant(type, 1));
        b.emit(roundsDown ? G_ADD : G_SUB, instr.reg(0), bound, half);
        instr.erase();
    }
}
