package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_CTPOP;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_SUB;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Types.ANY1;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.ActionTable;
import dev.gisel.legalizer.internal.rule.Revision;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.legalizer.internal.rule.TypeMath;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;

/** Counts of leading zeros, trailing zeros and ones. Type 0 is the count's, and type 1 the counted value's. */
final class BitCounts {
    private static final Generic[] OPCODES = {G_CTLZ, G_CTLZ_ZERO_UNDEF, G_CTTZ, G_CTTZ_ZERO_UNDEF, G_CTPOP};

    private BitCounts() {}

    static void define(ActionTable actions) {
        actions.widen(BitCounts::widen, OPCODES)
                .narrow(BitCounts::narrow, OPCODES)
                .lower(BitCounts::lower, OPCODES);
    }

    private static boolean isLeading(Instr instr) {
        return instr.is(G_CTLZ) || instr.is(G_CTLZ_ZERO_UNDEF);
    }

    private static boolean isTrailing(Instr instr) {
        return instr.is(G_CTTZ) || instr.is(G_CTTZ_ZERO_UNDEF);
    }

    private static Generic forNonZero(Instr instr) {
        return isLeading(instr) ? G_CTLZ_ZERO_UNDEF : G_CTTZ_ZERO_UNDEF;
    }

    private static void widen(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            b.widenResult(instr, 0, type);
            instr.changed();
            return;
        }
        int width = instr.type(1).elementSize();
        int spare = type.elementSize() - width;
        boolean revised = b.follows(Revision.WIDENED_COUNTS);
        Reg value = b.emit(
                isTrailing(instr) || (revised && instr.is(G_CTLZ_ZERO_UNDEF)) ? G_ANYEXT : G_ZEXT, type, instr.reg(1));
        Reg count =
                switch (instr.generic()) {
                    case G_CTTZ -> {
                        Reg stopper = b.constant(type, Bits.oneBit(type.elementSize(), width));
                        yield b.emit(G_CTTZ_ZERO_UNDEF, type, b.or(type, value, stopper));
                    }
                    case G_CTLZ ->
                        b.emit(
                                G_SUB,
                                revised ? Flags.NUW : Flags.NONE,
                                type,
                                b.emit(G_CTLZ, type, value),
                                b.constant(type, spare));
                    case G_CTLZ_ZERO_UNDEF ->
                        b.emit(G_CTLZ_ZERO_UNDEF, type, b.shl(type, value, b.constant(type, spare)));
                    default -> b.emit(instr.opcode(), type, value);
                };
        b.extOrTrunc(G_ZEXT, instr.reg(0), count);
        instr.erase();
    }

    /** Counts in two halves, which are split again if they are still too wide. */
    private static void narrow(Rewriter b, Instr instr, int typeIndex, LLT type) {
        if (typeIndex == 0) {
            b.convertResult(instr, 0, type, G_ZEXT);
            instr.changed();
            return;
        }
        int width = instr.type(1).size();
        Refusal.unless(instr.type(1).isScalar(), "only a scalar has halves");
        if (!TypeMath.isPow2(width) && width != 2 * type.size()) {
            widen(b, instr, 1, LLT.scalar(TypeMath.ceilPow2(width)));
            return;
        }
        LLT half = LLT.scalar(width / 2);
        LLT count = instr.type(0);
        List<Reg> halves = b.unmerge(half, instr.reg(1));
        if (instr.is(G_CTPOP)) {
            Reg low = b.emit(G_CTPOP, count, halves.get(0));
            b.add(instr.reg(0), b.emit(G_CTPOP, count, halves.get(1)), low);
        } else {
            Reg first = halves.get(isLeading(instr) ? 1 : 0);
            Reg second = halves.get(isLeading(instr) ? 0 : 1);
            Reg goesOn = b.compare(EQ, ANY1, first, b.constant(half, 0));
            Reg intoSecond = b.add(count, b.emit(instr.opcode(), count, second), b.constant(count, half.size()));
            b.select(instr.reg(0), goesOn, intoSecond, b.emit(forNonZero(instr), count, first));
        }
        instr.erase();
    }

    private static void lower(Rewriter b, Instr instr) {
        if (instr.is(G_CTLZ_ZERO_UNDEF) || instr.is(G_CTTZ_ZERO_UNDEF)) {
            instr.setOpcode(isLeading(instr) ? G_CTLZ : G_CTTZ);
            instr.changed();
            return;
        }
        LLT type = instr.type(1);
        LLT count = instr.type(0);
        Reg value = instr.reg(1);
        if (instr.is(G_CTPOP)) {
            b.extOrTrunc(G_ZEXT, instr.reg(0), sumOfBits(b, value));
        } else if (b.isLegalOrCustom(forNonZero(instr), count, type)) {
            Reg zeros = b.emit(forNonZero(instr), count, value);
            Reg isZero = b.compare(EQ, type.withElement(S1), value, b.constant(type, 0));
            b.select(instr.reg(0), isZero, b.constant(count, type.elementSize()), zeros);
        } else {
            b.emit(G_CTPOP, instr.reg(0), isLeading(instr) ? aboveHighestOne(b, value) : belowLowestOne(b, value));
        }
        instr.erase();
    }

    private static Reg aboveHighestOne(Rewriter b, Reg value) {
        LLT type = value.type();
        Reg smeared = value;
        for (int step = 1; step < type.elementSize(); step *= 2) {
            smeared = b.or(type, smeared, b.lshr(type, smeared, b.constant(type, step)));
        }
        return b.not(type, smeared);
    }

    private static Reg belowLowestOne(Rewriter b, Reg value) {
        LLT type = value.type();
        return b.and(type, b.not(type, value), b.add(type, value, b.constant(type, -1)));
    }

    /** Adds neighbouring fields, of twice the size in each round. */
    private static Reg sumOfBits(Rewriter b, Reg value) {
        LLT type = value.type();
        Reg sums = value;
        for (int field = 1; field < type.elementSize(); field *= 2) {
            Reg mask = b.constant(type, BitOrder.evenFields(type.elementSize(), field));
            Reg odd = b.and(type, b.lshr(type, sums, b.constant(type, field)), mask);
            sums = b.add(type, b.and(type, sums, mask), odd);
        }
        return sums;
    }
}
