package dev.gisel.combiner.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.G_ASHR;
import static dev.gisel.gmir.internal.ir.Generic.G_LSHR;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_SDIVREM;
import static dev.gisel.gmir.internal.ir.Generic.G_SMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_SREM;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIV;
import static dev.gisel.gmir.internal.ir.Generic.G_UDIVREM;
import static dev.gisel.gmir.internal.ir.Generic.G_UMULH;
import static dev.gisel.gmir.internal.ir.Generic.G_UREM;

import dev.gisel.gmir.LLT;
import dev.gisel.gmir.internal.build.Builder;
import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.gmir.internal.ir.Instr;
import dev.gisel.gmir.internal.ir.Kinds;
import dev.gisel.gmir.internal.ir.Reg;
import dev.gisel.rewrite.internal.match.Bindings;
import dev.gisel.rewrite.internal.match.Combining;
import dev.gisel.rewrite.internal.match.Planner.Plan;
import dev.gisel.rewrite.internal.match.Twins;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Divides by constants with shifts and multiplications. Steps that turn out to do nothing are left to other rules. */
final class Divisions {
    private final Builder b;
    private final Reg dividend;
    private final Reg divisor;
    private final List<Bits> divisors;
    private final LLT type;
    private final LLT amountType;
    private final int width;

    private Divisions(Builder b, Instr division, List<Bits> divisors) {
        this.b = b;
        this.divisors = divisors;
        dividend = division.reg(1);
        divisor = division.reg(2);
        type = Kinds.of(division.reg(0));
        width = type.elementSize();
        amountType = Costs.of(b.function().subtarget()).amountType(b.function().subtarget(), type);
    }

    /** A quotient and a remainder of the same operands come from one instruction, in the place of the earlier. */
    static Optional<Plan> divideOnce(Instr one, Bindings in) {
        boolean isSigned = one.is(G_SDIV) || one.is(G_SREM);
        boolean isQuotient = one.is(G_SDIV) || one.is(G_UDIV);
        Generic wanted = isQuotient ? (isSigned ? G_SREM : G_UREM) : isSigned ? G_SDIV : G_UDIV;
        for (Instr other : Plans.readers(one.reg(1))) {
            if (other.is(wanted)
                    && other.block() == one.block()
                    && other.reg(1) == one.reg(1)
                    && Twins.are(other.reg(2), one.reg(2))) {
                Instr first = one.isBefore(other) ? one : other;
                return Plans.replacing(one, b -> {
                    b.replacing(first)
                            .emitPair(
                                    isSigned ? G_SDIVREM : G_UDIVREM,
                                    (isQuotient ? one : other).reg(0),
                                    (isQuotient ? other : one).reg(0),
                                    first.reg(1),
                                    first.reg(2));
                    other.erase();
                });
            }
        }
        return Optional.empty();
    }

    static Optional<Plan> divideByMultiplying(Instr division, Bindings in) {
        List<Bits> divisors = Plans.constants(division.reg(2));
        if (divisors.isEmpty() || divisors.stream().anyMatch(Bits::isZero)) {
            return Optional.empty();
        }
        Function<Divisions, Reg> way = wayFor(division, divisors, in);
        if (way == null) {
            return Optional.empty();
        }
        return Plans.replacing(division, b -> {
            Divisions steps = new Divisions(b, division, divisors);
            Reg quotient = way.apply(steps);
            Combining.passOn(
                    b,
                    division.reg(0),
                    division.is(G_SDIV) || division.is(G_UDIV)
                            ? quotient
                            : b.sub(steps.type, steps.dividend, b.mul(steps.type, quotient, steps.divisor)));
        });
    }

    private static @Nullable Function<Divisions, Reg> wayFor(Instr division, List<Bits> divisors, Bindings in) {
        boolean isSigned = division.is(G_SDIV) || division.is(G_SREM);
        boolean isExact = division.hasFlag(Flags.EXACT);
        if (division.is(G_UDIV) && divisors.stream().allMatch(each -> each.countOnes() == 1)) {
            return steps -> steps.b.emit(
                    G_LSHR, division.flags(), steps.type, steps.dividend, steps.amounts(Bits::trailingZeros));
        } else if (division.is(G_SDIV)
                && !isExact
                && divisors.stream().allMatch(each -> each.signed().abs().bitCount() == 1)) {
            return Divisions::bySignedPowerOfTwo;
        } else if (division.function().ir().hasAttribute("minsize")) {
            return null;
        } else if (isExact) {
            return steps -> steps.exactly(isSigned ? G_ASHR : G_LSHR);
        } else if (!isSigned) {
            return steps -> steps.unsigned(in.knownBits(steps.dividend).minLeadingZeros());
        }
        return Costs.of(in.subtarget()).hasCheapHighProduct(division.type(0))
                        && !division.type(0).isVector()
                ? Divisions::signed
                : null;
    }

    private Reg amounts(ToIntFunction<Bits> amount) {
        return Plans.listed(
                b,
                amountType,
                divisors.stream()
                        .map(each -> b.constant(amountType.element(), amount.applyAsInt(each)))
                        .toList());
    }

    private Reg where(Predicate<Bits> test, Reg chosen, Reg otherwise) {
        if (divisors.stream().allMatch(test) || divisors.stream().noneMatch(test)) {
            return test.test(divisors.get(0)) ? chosen : otherwise;
        }
        List<Reg> tests = divisors.stream()
                .map(each -> b.constant(LLT.S1, test.test(each) ? 1 : 0))
                .toList();
        return b.select(type, b.buildVector(type.withElement(LLT.S1).plain(), tests), chosen, otherwise);
    }

    private static boolean isUnit(Bits divisor) {
        return divisor.signed().abs().equals(BigInteger.ONE);
    }

    /** A negative dividend is raised by the divisor less one, so that the shift rounds towards zero. */
    private Reg bySignedPowerOfTwo() {
        Reg zero = b.constant(type, 0);
        Reg shifts = amounts(Bits::trailingZeros);
        Reg rests = amounts(each -> width - each.trailingZeros());
        Reg sign = b.ashr(type, dividend, b.constant(amountType, width - 1));
        Reg size = where(
                Divisions::isUnit, dividend, b.ashr(type, b.add(type, dividend, b.lshr(type, sign, rests)), shifts));
        return where(Bits::isNegative, b.sub(type, zero, size), size);
    }

    /** Without a remainder, the odd part of the divisor is undone by its inverse. */
    private Reg exactly(Generic shift) {
        List<Reg> shifts = new ArrayList<>();
        List<Reg> inverses = new ArrayList<>();
        for (Bits each : divisors) {
            Bits odd = shift == G_ASHR ? each.ashr(each.trailingZeros()) : each.lshr(each.trailingZeros());
            shifts.add(b.constant(amountType.element(), each.trailingZeros()));
            inverses.add(b.constant(
                    type.element(), Bits.of(width, odd.unsigned().modInverse(BigInteger.ONE.shiftLeft(width)))));
        }
        Reg amounts = Plans.listed(b, amountType, shifts);
        Reg factors = Plans.listed(b, type, inverses);
        return b.mul(type, b.emit(shift, Flags.EXACT, type, dividend, amounts), factors);
    }

    private Reg unsigned(int leadingZeros) {
        List<Reg> preShifts = new ArrayList<>();
        List<Reg> multipliers = new ArrayList<>();
        List<Reg> halves = new ArrayList<>();
        List<Reg> postShifts = new ArrayList<>();
        boolean hasLong = false;
        for (Bits each : divisors) {
            Reciprocal reciprocal = each.atMost(2) == 1
                    ? new Reciprocal(0, Bits.zero(width), false, 0)
                    : Reciprocal.unsigned(each, Math.min(leadingZeros, each.leadingZeros()));
            preShifts.add(b.constant(amountType.element(), reciprocal.preShift()));
            multipliers.add(b.constant(type.element(), reciprocal.multiplier()));
            halves.add(b.constant(type.element(), reciprocal.isLong() ? Bits.signedMin(width) : Bits.zero(width)));
            postShifts.add(b.constant(amountType.element(), reciprocal.postShift()));
            hasLong |= reciprocal.isLong();
        }
        Reg preShift = Plans.listed(b, amountType, preShifts);
        Reg multiplier = Plans.listed(b, type, multipliers);
        Reg half = Plans.listed(b, type, halves);
        Reg postShift = Plans.listed(b, amountType, postShifts);
        Reg high = b.emit(G_UMULH, type, b.lshr(type, dividend, preShift), multiplier);
        if (hasLong) {
            // The mean of the dividend and the high product, without overflow. Other elements multiply by 0.
            Reg gap = b.sub(type, dividend, high);
            high = b.add(
                    type,
                    type.isVector() ? b.emit(G_UMULH, type, gap, half) : b.lshr(type, gap, b.constant(amountType, 1)),
                    high);
        }
        return where(each -> each.atMost(2) == 1, dividend, b.lshr(type, high, postShift));
    }

    private Reg signed() {
        Bits each = divisors.get(0);
        Reciprocal reciprocal = isUnit(each) ? new Reciprocal(0, Bits.zero(width), true, 0) : Reciprocal.signed(each);
        Reg multiplier = b.constant(type, reciprocal.multiplier());
        Reg turns = b.constant(type, !reciprocal.isLong() ? 0 : each.isNegative() ? -1 : 1);
        Reg shift = b.constant(amountType, reciprocal.postShift());
        Reg high = b.add(type, b.emit(G_SMULH, type, dividend, multiplier), b.mul(type, dividend, turns));
        Reg floor = b.ashr(type, high, shift);
        return isUnit(each) ? floor : b.add(type, floor, b.lshr(type, floor, b.constant(amountType, width - 1)));
    }
}
