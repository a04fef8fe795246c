package dev.gisel.legalizer.internal.action;

import static dev.gisel.gmir.LLT.BF16;
import static dev.gisel.gmir.LLT.S1;
import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.ir.Comparison.F_OGT;
import static dev.gisel.gmir.internal.ir.Comparison.F_ONE;
import static dev.gisel.gmir.internal.ir.Comparison.F_UNO;
import static dev.gisel.gmir.internal.ir.Comparison.SLT;
import static dev.gisel.gmir.internal.ir.Comparison.UGE;
import static dev.gisel.gmir.internal.ir.Generic.G_FPEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_SITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Types.F32;
import static dev.gisel.gmir.internal.ir.Types.F64;
import static dev.gisel.gmir.internal.ir.Types.I32;
import static dev.gisel.gmir.internal.ir.Types.I64;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Types;
import dev.gisel.legalizer.internal.rule.Rewriter;
import dev.gisel.rewrite.internal.match.Query;
import dev.gisel.rewrite.internal.match.Refusal;
import java.util.ArrayList;
import java.util.List;

/**
 * Scalar {@code bf16}, which is the high half of a float, computed in wider formats. Where a step before the last may
 * be inexact, it rounds to odd: a result that is not exact has its last bit set, and so never falls on a tie.
 */
public final class Bfloats {
    private static final int SPARE_BITS = 16;
    private static final int QUIET_BIT = 1 << 22;
    private static final int FLOAT_DIGITS = 24;
    private static final int DOUBLE_DIGITS = 53;

    private Bfloats() {}

    /** Keeps each bit, so a signaling NaN and a denormal stay what they are. */
    private static Reg toFloat(Rewriter b, Destination result, Reg value) {
        return b.bitcast(result, b.shl(I32, b.anyext(I32, value), b.constant(I32, SPARE_BITS)));
    }

    public static void extend(Rewriter b, Instr instr) {
        if (instr.type(0) == S32) {
            toFloat(b, instr.reg(0), instr.reg(1));
        } else {
            b.emit(G_FPEXT, instr.reg(0), toFloat(b, F32, instr.reg(1)));
        }
        instr.erase();
    }

    /** A float has over twice the digits, so rounding twice is harmless for sums, products, quotients and roots. */
    public static void asFloat(Rewriter b, Instr instr) {
        Query query = Query.of(instr);
        List<Integer> results = new ArrayList<>();
        List<Integer> sources = new ArrayList<>();
        for (int index = 0; index < instr.explicitCount(); index++) {
            if (Kinds.isFloat(instr.opcode(), index)
                    && query.isBfloat(instr.info().operands().get(index).typeIndex())) {
                (index < instr.defCount() ? results : sources).add(index);
            }
        }
        for (int index : sources) {
            instr.setReg(index, toFloat(b, F32, instr.reg(index)));
        }
        for (int index : results) {
            instr.reg(index).setType(BF16);
            b.convertResult(instr, index, F32, G_FPTRUNC);
        }
        instr.changed();
    }

    public static void truncate(Rewriter b, Instr instr) {
        Refusal.unless(instr.type(1) == S32 || instr.type(1) == S64, "only a float or a double becomes bf16");
        Reg value = instr.reg(1);
        if (value.type() == S64) {
            instr.setReg(1, toOddFloat(b, value));
            instr.changed();
            return;
        }
        Reg bits = b.asBits(value);
        Reg spare = b.constant(I32, SPARE_BITS);
        Reg isOdd = b.and(I32, b.lshr(I32, bits, spare), b.constant(I32, 1));
        Reg rounded = b.add(I32, b.add(I32, bits, b.constant(I32, 0x7fff)), isOdd);
        if (!instr.hasFlag(Flags.NNAN)) {
            Reg quiet = b.or(I32, bits, b.constant(I32, QUIET_BIT));
            rounded = b.select(I32, b.compare(F_UNO, S1, value, value), quiet, rounded);
        }
        b.trunc(instr.reg(0), b.lshr(I32, rounded, spare));
        instr.erase();
    }

    private static Reg toOddFloat(Rewriter b, Reg value) {
        FloatOps f = new FloatOps(b, F64, Flags.NONE);
        Reg nearest = b.emit(G_FPTRUNC, F32, value);
        Reg back = f.op(G_FPEXT, nearest);
        return toOdd(b, nearest, f.compare(F_ONE, back, value), f.compare(F_OGT, f.abs(back), f.abs(value)));
    }

    /** Turns a result that was rounded to nearest into the one that is rounded to odd. */
    private static Reg toOdd(Rewriter b, Reg nearest, Reg isInexact, Reg wentOutward) {
        LLT type = Types.integer(nearest.type());
        Reg bits = b.asBits(nearest);
        Reg odd = b.or(type, b.sub(type, bits, b.zext(type, wentOutward)), b.constant(type, 1));
        return b.bitcast(Kinds.of(nearest), b.select(type, isInexact, odd, bits));
    }

    /** The product is exact in a double, and what the sum loses is found by undoing it. */
    public static void fuse(Rewriter b, Instr instr) {
        FloatOps f = new FloatOps(b, F64, Flags.NONE);
        Reg product = f.mul(toDouble(b, instr.reg(1)), toDouble(b, instr.reg(2)));
        Reg addend = toDouble(b, instr.reg(3));
        Reg sum = f.add(product, addend);
        Reg added = f.sub(sum, product);
        Reg lost = f.add(f.sub(product, f.sub(sum, added)), f.sub(addend, added));
        Reg signsDiffer = b.compare(SLT, S1, b.xor(I64, b.asBits(sum), b.asBits(lost)), b.constant(I64, 0));
        finish(b, instr, toOdd(b, sum, f.compare(F_ONE, lost, f.constant(0)), signsDiffer));
    }

    private static Reg toDouble(Rewriter b, Reg value) {
        return b.emit(G_FPEXT, F64, toFloat(b, F32, value));
    }

    public static void fromInteger(Rewriter b, Instr instr) {
        Reg value = instr.reg(1);
        Refusal.unless(value.size() <= 64, "the integer may have at most 64 bits");
        boolean signed = instr.is(G_SITOFP);
        if (value.size() > DOUBLE_DIGITS) {
            value = withFewerDigits(b, b.extOrTrunc(signed ? G_SEXT : G_ZEXT, I64, value), signed);
        }
        finish(b, instr, b.emit(instr.opcode(), value.size() <= FLOAT_DIGITS ? F32 : F64, value));
    }

    /** Rounds an integer that is too long for a double to an odd multiple of a power of two. */
    private static Reg withFewerDigits(Rewriter b, Reg value, boolean signed) {
        long spare = (1L << (64 - DOUBLE_DIGITS)) - 1;
        Reg mask = b.constant(I64, spare);
        Reg sticky = b.add(I64, b.and(I64, value, mask), mask);
        Reg odd = b.and(I64, b.or(I64, value, sticky), b.constant(I64, ~spare));
        Reg moved = signed ? b.add(I64, value, b.constant(I64, 1L << (DOUBLE_DIGITS - 1))) : value;
        return b.select(I64, b.compare(UGE, S1, moved, b.constant(I64, 1L << DOUBLE_DIGITS)), odd, value);
    }

    private static void finish(Rewriter b, Instr instr, Reg wide) {
        instr.reg(0).setType(BF16);
        b.emit(G_FPTRUNC, instr.reg(0), wide);
        instr.erase();
    }
}
