package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_RCP_IFLAG;
import static dev.gisel.gmir.internal.ir.Comparison.EQ;
import static dev.gisel.gmir.internal.ir.Comparison.NE;
import static dev.gisel.gmir.internal.ir.Comparison.UGE;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_FMAD;
import static dev.gisel.gmir.internal.ir.Generic.G_FPTOUI;
import static dev.gisel.gmir.internal.ir.Generic.G_INTRINSIC_TRUNC;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIVREM;
import static dev.gisel.gmir.internal.ir.Generic.G_SREM;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_UITOFP;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_UREM;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBE;
import static dev.gisel.gmir.internal.ir.Generic.G_USUBO;
import static dev.gisel.gmir.internal.ir.Types.ANY1;

import dev.gisel.gmir.Destination;
import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.action.FloatOps;
import dev.gisel.legalizer.internal.rule.Rewriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Divides by multiplying with a reciprocal. A float gives its first digits and Newton's method the rest. The quotient
 * so found is at most two too small, which two compares of the remainder put right.
 */
final class IntegerDivision {
    /** Just below 2^32 and 2^64, so that the first guess at the reciprocal is never too large. */
    private static final double DWORD_SCALE = 0x1.fffffcp31;

    private static final double PAIR_SCALE = 0x1.fffff8p63;

    private record Pair(Reg low, Reg high) {}

    private final Rewriter b;
    private final @Nullable Reg quotient;
    private final @Nullable Reg remainder;

    private IntegerDivision(Rewriter b, @Nullable Reg quotient, @Nullable Reg remainder) {
        this.b = b;
        this.quotient = quotient;
        this.remainder = remainder;
    }

    static void lower(Rewriter b, Instr instr) {
        int results = instr.defCount();
        IntegerDivision division = new IntegerDivision(
                b,
                instr.is(G_UREM) || instr.is(G_SREM) ? null : instr.reg(0),
                instr.is(G_UDIV) || instr.is(G_SDIV) ? null : instr.reg(results - 1));
        if (instr.is(G_SDIV) || instr.is(G_SREM) || instr.is(G_SDIVREM)) {
            division.signed(instr.reg(results), instr.reg(results + 1));
        } else {
            division.unsigned(instr.reg(results), instr.reg(results + 1));
        }
        instr.erase();
    }

    private void signed(Reg dividend, Reg divisor) {
        LLT type = dividend.type();
        Reg signBit = b.constant(S32, type.size() - 1);
        Reg dividendSign = b.ashr(type, dividend, signBit);
        Reg divisorSign = b.ashr(type, divisor, signBit);
        Reg biasedDividend = b.add(type, dividend, dividendSign);
        Reg biasedDivisor = b.add(type, divisor, divisorSign);
        Reg plainQuotient = b.function().newReg(type);
        Reg plainRemainder = b.function().newReg(type);
        new IntegerDivision(b, quotient == null ? null : plainQuotient, remainder == null ? null : plainRemainder)
                .unsigned(b.xor(type, biasedDividend, dividendSign), b.xor(type, biasedDivisor, divisorSign));
        if (quotient != null) {
            applySign(quotient, plainQuotient, b.xor(type, dividendSign, divisorSign));
        }
        if (remainder != null) {
            applySign(remainder, plainRemainder, dividendSign);
        }
    }

    private void applySign(Reg result, Reg magnitude, Reg sign) {
        b.sub(result, b.xor(sign.type(), magnitude, sign), sign);
    }

    private void unsigned(Reg dividend, Reg divisor) {
        if (dividend.type() == S32) {
            dwords(dividend, divisor);
        } else {
            pairs(dividend, divisor);
        }
    }

    private void dwords(Reg dividend, Reg divisor) {
        FloatOps f = new FloatOps(b, S32, Flags.NONE);
        Reg rough = f.op(G_FPTOUI, f.mul(f.op(G_AMDGPU_RCP_IFLAG, f.op(G_UITOFP, divisor)), f.constant(DWORD_SCALE)));
        Reg error = b.mul(S32, b.sub(S32, b.constant(S32, 0), divisor), rough);
        Reg reciprocal = b.add(S32, rough, b.emit(G_UMULH, S32, rough, error));
        Reg times = b.emit(G_UMULH, S32, dividend, reciprocal);
        Reg rest = b.sub(S32, dividend, b.mul(S32, times, divisor));
        Reg one = b.constant(S32, 1);
        for (int round = 1; round <= 2; round++) {
            Reg fitsAgain = b.compare(UGE, ANY1, rest, divisor);
            if (quotient != null) {
                times = b.select(round == 2 ? quotient : S32, fitsAgain, b.add(S32, times, one), times);
            }
            Destination smaller = round == 1 ? S32 : remainder;
            if (smaller != null) {
                rest = b.select(smaller, fitsAgain, b.sub(S32, rest, divisor), rest);
            }
        }
    }

    private void pairs(Reg dividend, Reg divisor) {
        Pair rough = roughReciprocal(split(divisor));
        Reg roughWhole = join(rough);
        Reg negated = b.sub(S64, b.constant(S64, 0), divisor);
        Pair better = add(rough, correction(roughWhole, negated));
        Pair lastCorrection = correction(join(better), negated);
        Reg zero = b.constant(S32, 0);
        Reg reciprocal = join(add(better, lastCorrection));

        Pair whole = split(dividend);
        Reg times = b.emit(G_UMULH, S64, dividend, reciprocal);
        Pair taken = split(b.mul(S64, divisor, times));
        Instr low = b.emitPair(G_USUBO, S32, ANY1, whole.low, taken.low);
        Pair rest = new Pair(low.reg(0), minus(whole.high, taken.high, low));
        // Each borrow is taken from the high dword only in the next subtraction, which shortens the chain.
        Reg unborrowed = b.sub(S32, whole.high, taken.high);
        Reg firstRest = join(rest);
        Pair by = split(divisor);
        Reg fitsOnce = maskIfAtLeast(rest, by);

        Instr secondLow = b.emitPair(G_USUBO, S32, ANY1, rest.low, by.low);
        unborrowed = minus(unborrowed, by.high, low);
        rest = new Pair(secondLow.reg(0), minus(unborrowed, zero, secondLow));
        Reg secondRest = join(rest);
        Reg one = b.constant(S64, 1);
        Reg onceMore = b.add(S64, times, one);
        Reg fitsTwice = maskIfAtLeast(rest, by);
        Reg twiceMore = b.add(S64, onceMore, one);

        Instr thirdLow = b.emitPair(G_USUBO, S32, ANY1, rest.low, by.low);
        Reg thirdRest = join(new Pair(thirdLow.reg(0), minus(minus(unborrowed, by.high, secondLow), zero, thirdLow)));
        if (quotient != null) {
            choose(quotient, fitsOnce, choose(S64, fitsTwice, twiceMore, onceMore), times);
        }
        if (remainder != null) {
            choose(remainder, fitsOnce, choose(S64, fitsTwice, thirdRest, secondRest), firstRest);
        }
    }

    private Pair roughReciprocal(Pair divisor) {
        FloatOps f = new FloatOps(b, S32, Flags.NONE);
        Reg low = f.op(G_UITOFP, divisor.low);
        Reg whole = f.op(G_FMAD, f.op(G_UITOFP, divisor.high), f.constant(0x1p32), low);
        Reg scaled = f.mul(f.op(G_AMDGPU_RCP_IFLAG, whole), f.constant(PAIR_SCALE));
        Reg upper = f.op(G_INTRINSIC_TRUNC, f.mul(scaled, f.constant(0x1p-32)));
        Reg lower = f.op(G_FMAD, upper, f.constant(-0x1p32), scaled);
        return new Pair(f.op(G_FPTOUI, lower), f.op(G_FPTOUI, upper));
    }

    private Pair correction(Reg reciprocal, Reg negatedDivisor) {
        return split(b.emit(G_UMULH, S64, reciprocal, b.mul(S64, negatedDivisor, reciprocal)));
    }

    private Pair add(Pair left, Pair right) {
        Instr low = b.emitPair(G_UADDO, S32, ANY1, left.low, right.low);
        return new Pair(
                low.reg(0),
                b.emitPair(G_UADDE, S32, ANY1, left.high, right.high, low.reg(1))
                        .reg(0));
    }

    private Reg minus(Reg left, Reg right, Instr borrower) {
        return b.emitPair(G_USUBE, S32, ANY1, left, right, borrower.reg(1)).reg(0);
    }

    private Reg maskIfAtLeast(Pair left, Pair right) {
        Reg byHigh = b.sext(S32, b.compare(UGE, ANY1, left.high, right.high));
        Reg byLow = b.sext(S32, b.compare(UGE, ANY1, left.low, right.low));
        return b.select(S32, b.compare(EQ, ANY1, left.high, right.high), byLow, byHigh);
    }

    private Reg choose(Destination result, Reg mask, Reg ifSet, Reg ifClear) {
        return b.select(result, b.compare(NE, ANY1, mask, b.constant(S32, 0)), ifSet, ifClear);
    }

    private Pair split(Reg value) {
        List<Reg> dwords = b.unmerge(S32, value);
        return new Pair(dwords.get(0), dwords.get(1));
    }

    private Reg join(Pair pair) {
        return b.merge(S64, pair.low, pair.high);
    }
}
