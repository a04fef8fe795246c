package dev.gisel.combiner.internal.amdgpu.extra;

import static dev.gisel.gmir.LLT.S32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBH_U32;
import static dev.gisel.gmir.internal.amdgpu.AmdgpuOp.G_AMDGPU_FFBL_B32;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTLZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ;
import static dev.gisel.gmir.internal.ir.Generic.G_CTTZ_ZERO_UNDEF;
import static dev.gisel.gmir.internal.ir.Generic.G_ICMP;
import static dev.gisel.gmir.internal.ir.Generic.G_OR;
import static dev.gisel.gmir.internal.ir.Generic.G_SEXT;
import static dev.gisel.gmir.internal.ir.Generic.G_UMIN;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.analysis.KnownBits;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.gmir.internal.ir.Values;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Planner;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A count of zeros that a select replaces by -1 where the input is zero. The hardware's counts do just that. */
final class ZeroCounts {
    /** A count and its width fit in this many bits. */
    private static final int COUNT_BITS = 7;

    /**
     * A count that is right whenever the low bits of its source are not all zero.
     *
     * @param width how many those are
     * @param givesWidth whether the count is the width if they are
     */
    private record Count(boolean leading, Reg source, int width, boolean givesWidth) {}

    /** A condition that holds exactly when a value equals a constant, or is at least that; or the opposite. */
    private record Test(Reg value, long bound, boolean equality, boolean inverted) {}

    private ZeroCounts() {}

    static Optional<Planner.Plan> asOneInstruction(Instr select) {
        return Optional.ofNullable(hardwareCountFor(select)).map(count -> builder -> {
            Combining.passOn(builder, select.reg(0), count.apply(builder));
            select.erase();
        });
    }

    private static @Nullable Function<Builder, Reg> hardwareCountFor(Instr select) {
        Test test = testIn(select.reg(1));
        boolean minusOneIfTrue = isMinusOne(select.reg(2));
        if (test == null || !select.type(0).isScalar() || (!minusOneIfTrue && !isMinusOne(select.reg(3)))) {
            return null;
        }
        Reg counted = sameLowBits(select.reg(minusOneIfTrue ? 3 : 2), COUNT_BITS, true);
        Count count = countIn(counted);
        if (count == null || count.width > 64 || (count.width > 32 && count.width != 64)) {
            return null;
        }
        boolean minusOneAtBound = minusOneIfTrue != test.inverted;
        if (sameLowBits(test.value, COUNT_BITS, true) == counted) {
            return count.givesWidth && minusOneAtBound && test.bound == count.width && isWhole(count)
                    ? builder -> hardwareCount(builder, select, count.leading, field(builder, count))
                    : null;
        }
        boolean minusOneAtZero =
                test.equality ? test.bound == 0 && minusOneAtBound : test.bound == 1 && !minusOneAtBound;
        return minusOneAtZero && decides(test.value, count) && isWhole(count)
                ? builder -> hardwareCount(builder, select, count.leading, test.value)
                : null;
    }

    /** The hardware counts leading zeros from the top of one dword or two. */
    private static boolean isWhole(Count count) {
        return !count.leading || count.width >= 32;
    }

    /** Whether the count is that of this value, unless the value is zero. */
    private static boolean decides(Reg value, Count count) {
        int size = value.size();
        int bits = count.leading
                ? count.width
                : Math.min(KnownBits.of(value).maxActiveBits(), size + 1 - KnownBits.signBits(value));
        boolean fits = count.leading ? size == count.width : bits <= count.width && (size <= 32 || size == 64);
        return fits
                && value.type().isScalar()
                && sameLowBits(value, bits, false) == sameLowBits(count.source, bits, false);
    }

    private static Reg field(Builder builder, Count count) {
        Reg source = count.source;
        return source.size() == count.width ? source : builder.zextInReg(source.type(), source, count.width);
    }

    private static Reg hardwareCount(Builder builder, Instr select, boolean leading, Reg input) {
        Reg dwords = input.size() < 32 ? builder.zext(S32, input) : input;
        Reg count = builder.emit(leading ? G_AMDGPU_FFBH_U32 : G_AMDGPU_FFBL_B32, S32, dwords);
        LLT type = select.type(0);
        Reg resized = type == S32 ? count : builder.extOrTrunc(G_SEXT, type, count);
        int ones = Math.max(widthOfMinusOne(select.reg(2)), widthOfMinusOne(select.reg(3)));
        return ones == type.size() ? resized : builder.zextInReg(type, resized, ones);
    }

    private static boolean isMinusOne(Reg reg) {
        return widthOfMinusOne(reg) > COUNT_BITS;
    }

    /** A narrow select may have been widened with zeros, so its -1 is any run of low ones. Gives 0 for other values. */
    private static int widthOfMinusOne(Reg reg) {
        Bits constant = Values.anyConstant(reg);
        return constant != null && constant.countOnes() == constant.not().trailingZeros() ? constant.countOnes() : 0;
    }

    private static @Nullable Test testIn(Reg condition) {
        Instr compare = Values.defThroughCopies(condition, G_ICMP);
        if (compare == null) {
            return null;
        }
        boolean swapped = Values.constant(compare.reg(3)) == null;
        Bits constant = Values.constant(compare.reg(swapped ? 2 : 3));
        if (constant == null) {
            return null;
        }
        Reg value = compare.reg(swapped ? 3 : 2);
        Comparison written = compare.operand(1).comparison();
        Comparison comparison = swapped ? written.swapped() : written;
        if (comparison.isSigned() && (constant.isNegative() || !KnownBits.isSignBitZero(value))) {
            return null;
        }
        long bound = constant.atMost(Integer.MAX_VALUE);
        return switch (comparison.unsigned()) {
            case EQ, NE -> new Test(value, bound, true, comparison == Comparison.NE);
            case UGE, ULT -> new Test(value, bound, false, comparison.unsigned() == Comparison.ULT);
            default -> new Test(value, bound + 1, false, comparison.unsigned() == Comparison.ULE);
        };
    }

    private static @Nullable Count countIn(Reg reg) {
        Instr def = reg.def();
        Bits limit = def != null && def.is(G_UMIN) ? Values.constant(def.reg(2)) : null;
        Instr counting = def != null && limit != null ? def.reg(1).def() : def;
        if (counting == null
                || counting.operandCount() != 2
                || !counting.operand(1).isReg()) {
            return null;
        }
        Reg source = counting.reg(1);
        boolean defined = counting.is(G_CTLZ) || counting.is(G_CTTZ);
        boolean inHardware = counting.is(G_AMDGPU_FFBH_U32) || counting.is(G_AMDGPU_FFBL_B32);
        boolean leading = counting.is(G_CTLZ) || counting.is(G_CTLZ_ZERO_UNDEF) || counting.is(G_AMDGPU_FFBH_U32);
        boolean trailing = counting.is(G_CTTZ) || counting.is(G_CTTZ_ZERO_UNDEF) || counting.is(G_AMDGPU_FFBL_B32);
        if (!(leading || trailing)
                || !source.type().isScalar()
                || (limit != null && (!inHardware || limit.atMost(Integer.MAX_VALUE) != source.size()))) {
            return null;
        }
        // A narrow count of trailing zeros is widened by setting the bit above it.
        Instr or = trailing && source.size() == 32 ? source.def(G_OR) : null;
        Bits stop = or == null ? null : Values.constant(or.reg(2));
        return or != null && stop != null && !stop.isZero()
                ? new Count(false, or.reg(1), stop.trailingZeros(), true)
                : new Count(leading, source, source.size(), defined || limit != null);
    }

    /** Looks through what keeps a value's low bits; for a small value, only through what keeps all of it. */
    private static Reg sameLowBits(Reg reg, int bits, boolean small) {
        Reg value = Values.throughCopies(reg);
        for (Instr def = value.def(); def != null && keepsLowBits(def, bits, small); def = value.def()) {
            value = Values.throughCopies(def.reg(1));
        }
        return value;
    }

    private static boolean keepsLowBits(Instr instr, int bits, boolean small) {
        int withSign = small ? bits + 1 : bits;
        return switch (instr.generic()) {
            case G_TRUNC -> instr.type(0).isScalar() && instr.type(0).size() >= bits;
            case G_ZEXT, G_ANYEXT, G_SEXT ->
                instr.type(1).isScalar() && instr.type(1).size() >= withSign;
            case G_SEXT_INREG -> instr.imm(2) >= withSign;
            case G_AND -> {
                Bits mask = Values.constant(instr.reg(2));
                yield mask != null && mask.not().trailingZeros() >= bits;
            }
            default -> false;
        };
    }
}
