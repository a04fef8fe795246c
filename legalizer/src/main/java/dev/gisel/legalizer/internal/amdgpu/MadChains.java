package dev.gisel.legalizer.internal.amdgpu;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.LLT.S64;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_MAD_U64_U32;
import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.gmir.internal.ir.Generic.G_ANYEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDE;
import static dev.gisel.gmir.internal.ir.Generic.G_UADDO;
import static dev.gisel.gmir.internal.ir.Generic.G_ZEXT;
import static dev.gisel.gmir.internal.ir.Types.ANY1;

import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.legalizer.internal.rule.Parts;
import dev.gisel.legalizer.internal.rule.Rewriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies values of several dwords with the instruction that adds a 32 by 32 bit product to a 64-bit sum. The
 * products whose dword indices add up to a column go into that dword of the result and the next, in one chain. A
 * chain's carries belong two columns further up.
 */
final class MadChains {
    private final Rewriter b;
    private final List<Reg> lefts;
    private final List<Reg> rights;
    private final boolean[] zeroLefts;
    private final boolean[] zeroRights;
    /** Before gfx10, a multiply-add is no slower than a multiply even if half its result is unused. */
    private final boolean madForLastColumn;
    /** With pairs that must start at an even register, an odd column is summed apart and added afterwards. */
    private final boolean oddColumnsApart;

    private final @Nullable Reg[] digits;
    private @Nullable Reg oddColumnCarry;

    private MadChains(Rewriter b, Instr instr) {
        this.b = b;
        lefts = Parts.splitEvenly(b, instr.reg(1), S32);
        rights = Parts.splitEvenly(b, instr.reg(2), S32);
        zeroLefts = knownZero(lefts);
        zeroRights = knownZero(rights);
        madForLastColumn = Gpu.of(instr).generation() < 10;
        oddColumnsApart = Gpu.of(instr).has("full-rate-64-ops");
        digits = new Reg[lefts.size()];
    }

    static void multiply(Rewriter b, Instr instr) {
        b.merge(instr.reg(0), new MadChains(b, instr).product());
        instr.erase();
    }

    private static boolean[] knownZero(List<Reg> dwords) {
        boolean[] zero = new boolean[dwords.size()];
        for (int index = 0; index < zero.length; index++) {
            zero[index] = KnownBits.of(dwords.get(index)).isZero();
        }
        return zero;
    }

    private List<Reg> product() {
        int count = digits.length;
        List<List<Reg>> carries = new ArrayList<>();
        for (int column = 0; column < count + 3; column++) {
            carries.add(new ArrayList<>());
        }
        for (int even = 0; even <= count; even += 2) {
            int odd = even - 1;
            if (even < count) {
                chain(digits, even, even, carries);
            }
            if (even == 0) {
                continue;
            }
            if (oddColumnsApart) {
                addColumnApart(odd, carries);
            } else {
                chain(digits, odd, odd, carries);
            }
            for (int column = odd; column <= even && column < count; column++) {
                absorb(column, carries);
            }
        }
        List<Reg> product = new ArrayList<>(count);
        for (Reg digit : digits) {
            product.add(orZero(digit));
        }
        return product;
    }

    private Reg orZero(@Nullable Reg digit) {
        return digit == null ? b.constant(S32, 0) : digit;
    }

    private boolean isZeroProduct(int left, int column) {
        return zeroLefts[left] || zeroRights[column - left];
    }

    /** Adds a column's products to two dwords of the sums; to one, if it is the last column. */
    private void chain(@Nullable Reg[] sums, int at, int column, List<List<Reg>> carries) {
        boolean isLast = column == digits.length - 1;
        List<Reg> carriesIn = carries.get(column);
        int left = 0;
        for (; isLast && left <= column && !(madForLastColumn && carriesIn.isEmpty()); left++) {
            if (!isZeroProduct(left, column)) {
                sums[at] = addLow(sums[at], b.mul(S32, lefts.get(left), rights.get(column - left)), carriesIn);
            }
        }
        if (left > column) {
            return;
        }
        Reg low = sums[at];
        Reg high = isLast ? null : sums[at + 1];
        Reg sum = low == null
                ? b.constant(S64, 0)
                : high != null ? b.merge(S64, low, high) : b.emit(isLast ? G_ANYEXT : G_ZEXT, S64, low);
        // A product and a single dword always fit 64 bits.
        boolean mayCarry = high != null;
        for (; left <= column; left++) {
            if (!isZeroProduct(left, column)) {
                Instr mad =
                        b.emitPair(G_AMDGPU_MAD_U64_U32, S64, ANY1, lefts.get(left), rights.get(column - left), sum);
                sum = mad.reg(0);
                if (mayCarry) {
                    carries.get(column + 2).add(mad.reg(1));
                }
                mayCarry = true;
            }
        }
        List<Reg> halves = b.unmerge(S32, sum);
        sums[at] = halves.get(0);
        if (!isLast) {
            sums[at + 1] = halves.get(1);
        }
    }

    /** Adds a term to the last column, and with it one of the waiting carries for free. */
    private Reg addLow(@Nullable Reg sum, Reg term, List<Reg> carries) {
        if (sum == null || KnownBits.of(sum).isZero()) {
            return term;
        }
        return carries.isEmpty()
                ? b.add(S32, sum, term)
                : addWithCarry(sum, term, carries.remove(carries.size() - 1)).reg(0);
    }

    private Instr addWithCarry(Reg left, Reg right, Reg carry) {
        return b.emitPair(G_UADDE, S32, ANY1, left, right, carry);
    }

    private void addColumnApart(int column, List<List<Reg>> carries) {
        boolean isLast = column == digits.length - 1;
        @Nullable Reg[] apart = new Reg[2];
        chain(apart, 0, column, carries);
        Reg digit = orZero(digits[column]);
        if (isLast && oddColumnCarry == null) {
            digits[column] = b.add(S32, digit, orZero(apart[0]));
            return;
        }
        Instr step = oddColumnCarry == null
                ? b.emitPair(G_UADDO, S32, ANY1, digit, orZero(apart[0]))
                : addWithCarry(digit, orZero(apart[0]), oddColumnCarry);
        digits[column] = step.reg(0);
        if (!isLast) {
            step = addWithCarry(orZero(digits[column + 1]), orZero(apart[1]), step.reg(1));
            digits[column + 1] = step.reg(0);
            oddColumnCarry = step.reg(1);
        }
    }

    /** Counts the carries that wait at a column into its dword, which may carry once more. */
    private void absorb(int column, List<List<Reg>> carries) {
        List<Reg> waiting = carries.get(column);
        if (waiting.isEmpty()) {
            return;
        }
        int last = waiting.size() - 1;
        Reg digit = digits[column];
        if (digit == null && last == 0) {
            digits[column] = b.zext(S32, waiting.get(0));
            return;
        }
        Reg count = last == 0 ? b.constant(S32, 0) : b.zext(S32, waiting.get(0));
        for (int index = 1; index < last; index++) {
            count = addWithCarry(count, b.constant(S32, 0), waiting.get(index)).reg(0);
        }
        Instr sum = addWithCarry(count, orZero(digit), waiting.get(last));
        digits[column] = sum.reg(0);
        if (digit != null) {
            carries.get(column + 1).add(sum.reg(1));
        }
    }
}
