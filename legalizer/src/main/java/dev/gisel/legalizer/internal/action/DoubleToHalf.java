package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.S16;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.NE;
import static dev.gisel.gmir.internal.ir.Comparison.SGT;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ADD;
import static dev.gisel.gmir.internal.ir.Generic.G_AND;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SHL;
import static dev.gisel.gmir.internal.ir.Generic.G_SMAX;
import static dev.gisel.gmir.internal.ir.Generic.G_SMIN;
import static dev.gisel.gmir.internal.ir.Types.ANY1;
import static dev.gisel.gmir.internal.ir.Types.ANY32;

import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.List;

/**
 * Rounds a double to a half with integer operations, since going through a float would round twice. The work is done
 * on the half's bits with two more below them: the first bit that is cut off, and whether any after it is set.
 */
final class DoubleToHalf {
    private static final int REBIAS = 15 - 1023;
    private static final int EXPONENT_MASK = 0x7ff;
    private static final int LARGEST_EXPONENT = 30;
    private static final int FRACTION_BITS = 10 + 2;
    private static final int INFINITY = 0x7c00;
    private static final int QUIET = 0x200;

    private final Rewriter b;

    private DoubleToHalf(Rewriter b) {
        this.b = b;
    }

    static void lower(Rewriter b, Instr instr) {
        Refusal.unless(
                instr.type(0) == S16 && instr.type(1) == S64, "only a double to a half can do without an instruction");
        if (instr.hasFlag(Flags.AFN)) {
            FloatOps f = FloatOps.like(b, instr);
            f.to(instr.reg(0)).op(G_FPTRUNC, f.to(ANY32).op(G_FPTRUNC, instr.reg(1)));
        } else {
            List<Reg> words = b.unmerge(ANY32, instr.reg(1));
            b.trunc(instr.reg(0), new DoubleToHalf(b).convert(words.get(0), words.get(1)));
        }
        instr.erase();
    }

    private Reg convert(Reg low, Reg high) {
        Reg exponent = op(G_ADD, op(G_AND, op(G_LSHR, high, 20), EXPONENT_MASK), REBIAS);
        Reg kept = op(G_AND, op(G_LSHR, high, 8), 0xffe);
        Reg cutOff = b.or(ANY32, op(G_AND, high, 0x1ff), low);
        Reg fraction = b.or(ANY32, kept, b.zext(ANY32, is(NE, cutOff, 0)));

        Reg quiet = b.constant(ANY32, QUIET);
        Reg infinityOrNaN = op(G_OR, b.select(ANY32, is(NE, fraction, 0), quiet, b.constant(ANY32, 0)), INFINITY);
        Reg normal = b.or(ANY32, fraction, op(G_SHL, exponent, FRACTION_BITS));
        Reg subnormal = subnormal(exponent, fraction);
        Reg rounded = toNearestEven(b.select(ANY32, is(SLT, exponent, 1), subnormal, normal));

        Reg finite = b.select(ANY32, is(SGT, exponent, LARGEST_EXPONENT), b.constant(ANY32, INFINITY), rounded);
        Reg magnitude = b.select(ANY32, is(EQ, exponent, EXPONENT_MASK + REBIAS), infinityOrNaN, finite);
        return b.or(ANY32, op(G_AND, op(G_LSHR, high, 16), 0x8000), magnitude);
    }

    private Reg subnormal(Reg exponent, Reg fraction) {
        Reg shortfall = b.sub(ANY32, b.constant(ANY32, 1), exponent);
        Reg amount = op(G_SMIN, op(G_SMAX, shortfall, 0), FRACTION_BITS + 1);
        Reg significand = op(G_OR, fraction, 1 << FRACTION_BITS);
        Reg shifted = b.lshr(ANY32, significand, amount);
        return b.or(ANY32, shifted, b.zext(ANY32, b.compare(NE, ANY1, b.shl(ANY32, shifted, amount), significand)));
    }

    private Reg toNearestEven(Reg unrounded) {
        Reg lastThree = op(G_AND, unrounded, 0b111);
        Reg truncated = op(G_LSHR, unrounded, 2);
        Reg evenAboveTie = b.zext(ANY32, is(EQ, lastThree, 0b011));
        Reg oddFromTie = b.zext(ANY32, is(SGT, lastThree, 0b101));
        return b.add(ANY32, truncated, b.or(ANY32, evenAboveTie, oddFromTie));
    }

    private Reg op(Generic opcode, Reg value, int constant) {
        return b.emit(opcode, ANY32, value, b.constant(ANY32, constant));
    }

    private Reg is(Comparison comparison, Reg value, int constant) {
        return b.compare(comparison, ANY1, value, b.constant(ANY32, constant));
    }
}
