package dev.gisel.semantics.internal.generic;

import static dev.gisel.gmir.internal.ir.Generic.*;
import static dev.gisel.semantics.internal.generic.Element.wise;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Flags;
import dev.gisel.gmir.internal.ir.Generic;
import dev.gisel.semantics.internal.value.Integers;
import dev.gisel.semantics.internal.value.Value;
import dev.gisel.semantics.internal.wave.Meaning;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Integer arithmetic, logic, comparisons and conversions. */
final class IntegerMeanings {
    private IntegerMeanings() {}

    static void addTo(Map<Generic, Meaning> table) {
        table.put(G_CONSTANT, wise(x -> Value.of(x.instr().operand(1).intConstant())));
        table.put(G_AND, wise(x -> x.a().and(x.b())));
        table.put(
                G_OR,
                wise(x -> x.promising(
                        x.a().or(x.b()),
                        Flags.DISJOINT,
                        () -> x.a().and(x.b()).isZero().not())));
        table.put(G_XOR, wise(x -> x.a().xor(x.b())));
        table.put(
                G_ADD,
                wise(x -> wrapping(
                        x, x.a().add(x.b()), signed -> Integers.exactSum(signed, false, x.a(), x.b(), Value.FALSE))));
        table.put(
                G_SUB,
                wise(x -> wrapping(
                        x, x.a().sub(x.b()), signed -> Integers.exactSum(signed, true, x.a(), x.b(), Value.FALSE))));
        table.put(
                G_MUL, wise(x -> wrapping(x, x.a().mul(x.b()), signed -> Integers.exactProduct(signed, x.a(), x.b()))));
        table.put(G_TRUNC, wise(x -> wrapping(x, x.a().low(x.width()), signed -> x.a())));
        table.put(G_ZEXT, wise(x -> x.promising(x.a().zext(x.width()), Flags.NNEG, x.a()::sign)));
        table.put(G_SEXT, wise(x -> x.a().sext(x.width())));
        table.put(G_ANYEXT, wise(x -> x.wave().fit(x.a(), x.width())));
        table.put(G_SEXT_INREG, wise(x -> x.a().low((int) x.immediate(2)).sext(x.width())));
        table.put(G_TRUNC_SSAT_S, wise(x -> Integers.saturate(true, x.a(), x.width())));
        table.put(G_TRUNC_SSAT_U, wise(x -> Integers.saturate(false, x.a(), x.width())));
        table.put(G_TRUNC_USAT_U, wise(x -> Integers.saturate(false, x.a().below(Value.FALSE), x.width())));
        table.put(G_CLMUL, wise(IntegerMeanings::carrylessProduct));
        table.put(G_ABS, wise(x -> Integers.abs(x.a())));
        table.put(G_SELECT, wise(x -> x.a().low(1).select(x.b(), x.c())));
        table.put(
                G_ICMP,
                wise(x -> x.promising(
                        Integers.compare(x.instr().operand(1).comparison(), x.a(), x.b())
                                .zext(x.width()),
                        Flags.SAMESIGN,
                        () -> x.a().sign().ne(x.b().sign()))));
        addSignedAndUnsigned(table);
        addShifts(table);
        addBitCounts(table);
        table.put(G_PTR_ADD, wise(IntegerMeanings::offset));
        table.put(G_PTRMASK, wise(x -> x.a().and(x.b().zext(x.width()))));
        table.put(G_PTRTOINT, wise(x -> x.a().zext(x.width())));
        table.put(G_INTTOPTR, wise(x -> x.a().zext(x.width())));
    }

    private static Value carrylessProduct(Element x) {
        Value product = x.a().like(0);
        for (int bit = 0; bit < x.width(); bit++) {
            product = product.xor(
                    x.a().shl(Value.of(Integer.SIZE, bit)).and(x.b().bit(bit).sext(x.width())));
        }
        return product;
    }

    private static Value average(Element x, boolean signed, boolean roundsUp) {
        return Integers.exactSum(signed, false, x.a(), x.b(), Value.of(roundsUp))
                .extract(1, x.width());
    }

    private static Value offset(Element x) {
        Value sum = x.a().add(x.b().sext(x.width()));
        return x.promising(sum, Flags.NUW, () -> sum.less(false, x.a()));
    }

    private static Value wrapping(Element x, Value result, Function<Boolean, Value> exact) {
        Value unsigned = x.promising(result, Flags.NUW, () -> Integers.overflows(false, exact.apply(false), x.width()));
        return x.promising(unsigned, Flags.NSW, () -> Integers.overflows(true, exact.apply(true), x.width()));
    }

    private static void both(
            Map<Generic, Meaning> table,
            Generic ifSigned,
            Generic ifUnsigned,
            BiFunction<Element, Boolean, Value> operation) {
        table.put(ifSigned, wise(x -> operation.apply(x, true)));
        table.put(ifUnsigned, wise(x -> operation.apply(x, false)));
    }

    private static void addSignedAndUnsigned(Map<Generic, Meaning> table) {
        both(table, G_SMIN, G_UMIN, (x, signed) -> Integers.min(signed, x.a(), x.b()));
        both(table, G_SAVGFLOOR, G_UAVGFLOOR, (x, signed) -> average(x, signed, false));
        both(table, G_SAVGCEIL, G_UAVGCEIL, (x, signed) -> average(x, signed, true));
        both(table, G_SMAX, G_UMAX, (x, signed) -> Integers.max(signed, x.a(), x.b()));
        both(
                table,
                G_ABDS,
                G_ABDU,
                (x, signed) -> Integers.max(signed, x.a(), x.b()).sub(Integers.min(signed, x.a(), x.b())));
        both(
                table,
                G_SCMP,
                G_UCMP,
                (x, signed) -> x.b().less(signed, x.a())
                        .zext(x.width())
                        .sub(x.a().less(signed, x.b()).zext(x.width())));
        both(
                table,
                G_SADDO,
                G_UADDO,
                (x, signed) -> withOverflow(x, signed, Integers.exactSum(signed, false, x.a(), x.b(), Value.FALSE)));
        both(
                table,
                G_SSUBO,
                G_USUBO,
                (x, signed) -> withOverflow(x, signed, Integers.exactSum(signed, true, x.a(), x.b(), Value.FALSE)));
        both(
                table,
                G_SADDE,
                G_UADDE,
                (x, signed) -> withOverflow(x, signed, Integers.exactSum(signed, false, x.a(), x.b(), x.c().low(1))));
        both(
                table,
                G_SSUBE,
                G_USUBE,
                (x, signed) -> withOverflow(x, signed, Integers.exactSum(signed, true, x.a(), x.b(), x.c().low(1))));
        both(
                table,
                G_SMULO,
                G_UMULO,
                (x, signed) -> withOverflow(x, signed, Integers.exactProduct(signed, x.a(), x.b())));
        both(
                table,
                G_SADDSAT,
                G_UADDSAT,
                (x, signed) -> Integers.saturate(
                        signed, Integers.exactSum(signed, false, x.a(), x.b(), Value.FALSE), x.width()));
        both(
                table,
                G_SSUBSAT,
                G_USUBSAT,
                (x, signed) -> Integers.saturate(
                        signed, Integers.exactSum(signed, true, x.a(), x.b(), Value.FALSE), x.width()));
        both(
                table,
                G_SMULH,
                G_UMULH,
                (x, signed) -> Integers.exactProduct(signed, x.a(), x.b()).extract(x.width(), x.width()));
        both(
                table,
                G_SDIV,
                G_UDIV,
                (x, signed) -> x.promising(
                        divide(x, signed, false),
                        Flags.EXACT,
                        () -> divide(x, signed, true).isZero().not()));
        both(table, G_SREM, G_UREM, (x, signed) -> divide(x, signed, true));
        both(table, G_SDIVREM, G_UDIVREM, (x, signed) -> x.pair(divide(x, signed, false), divide(x, signed, true)));
        both(
                table,
                G_ASSERT_SEXT,
                G_ASSERT_ZEXT,
                (x, signed) -> x.a().poisonIf(Integers.overflows(signed, x.a(), (int) x.immediate(2))));
        both(
                table,
                G_SSHLSAT,
                G_USHLSAT,
                (x, signed) -> inRange(
                        x,
                        Integers.saturate(
                                signed, x.a().resize(signed, 2 * x.width() + 1).shl(x.b()), x.width())));
        both(table, G_SBFX, G_UBFX, (x, signed) -> {
            Value end = Integers.exactSum(false, false, x.b(), x.c(), Value.FALSE);
            return Integers.field(signed, x.a(), x.b(), x.c())
                    .poisonIf(end.isBelow(x.width() + 1)
                            .and(x.b().isBelow(x.width()))
                            .not());
        });
    }

    private static Value withOverflow(Element x, boolean signed, Value exact) {
        return x.pair(exact.low(x.width()), Integers.overflows(signed, exact, x.width()));
    }

    // Poison may be any number, so a poison divisor may be zero, and a poison dividend the least.
    private static Value divide(Element x, boolean signed, boolean remainder) {
        Value a = x.withPoison(0);
        Value b = x.withPoison(1);
        Value overflows =
                signed ? a.eq(Value.of(Bits.signedMin(x.width()))).and(b.not().isZero()) : Value.FALSE;
        Value isUndefined = b.isZero().or(overflows);
        x.undefinedBehaviourIf(isUndefined);
        return (remainder ? (signed ? a.srem(b) : a.urem(b)) : signed ? a.sdiv(b) : a.udiv(b)).poisonIf(isUndefined);
    }

    private static Value inRange(Element x, Value shifted) {
        return shifted.poisonIf(x.b().isBelow(x.width()).not());
    }

    private static void addShifts(Map<Generic, Meaning> table) {
        table.put(
                G_SHL,
                wise(x -> inRange(
                        x,
                        wrapping(
                                x,
                                x.a().shl(x.b()),
                                signed -> x.a().resize(signed, 2 * x.width()).shl(x.b())))));
        both(table, G_ASHR, G_LSHR, (x, signed) -> {
            Value shifted = signed ? x.a().ashr(x.b()) : x.a().lshr(x.b());
            return inRange(
                    x,
                    x.promising(shifted, Flags.EXACT, () -> shifted.shl(x.b()).ne(x.a())));
        });
        table.put(G_FSHL, wise(x -> funnel(true, x.a(), x.b(), x.c())));
        table.put(G_FSHR, wise(x -> funnel(false, x.a(), x.b(), x.c())));
        table.put(G_ROTL, wise(x -> funnel(true, x.a(), x.a(), x.b())));
        table.put(G_ROTR, wise(x -> funnel(false, x.a(), x.a(), x.b())));
    }

    private static Value funnel(boolean left, Value high, Value low, Value amount) {
        int width = high.width();
        Value wide = amount.zext(Math.max(amount.width(), Integer.SIZE - Integer.numberOfLeadingZeros(width)));
        Value reduced = Integer.bitCount(width) == 1 ? wide.and(wide.like(width - 1L)) : wide.urem(wide.like(width));
        return left
                ? low.below(high).shl(reduced).extract(width, width)
                : low.below(high).lshr(reduced).low(width);
    }

    private static void addBitCounts(Map<Generic, Meaning> table) {
        table.put(G_CTLZ, wise(x -> Integers.countZeros(true, x.a(), x.width())));
        table.put(G_CTTZ, wise(x -> Integers.countZeros(false, x.a(), x.width())));
        table.put(
                G_CTLZ_ZERO_UNDEF,
                wise(x -> x.a().isZero()
                        .select(x.wave().undefined(x.width()), Integers.countZeros(true, x.a(), x.width()))));
        table.put(
                G_CTTZ_ZERO_UNDEF,
                wise(x -> x.a().isZero()
                        .select(x.wave().undefined(x.width()), Integers.countZeros(false, x.a(), x.width()))));
        table.put(G_CTLS, wise(x -> {
            Value count = Integers.countZeros(true, x.a().xor(x.a().sign().sext(x.a().width())), x.width());
            return count.sub(count.like(1));
        }));
        table.put(G_CTPOP, wise(x -> Integers.countOnes(x.a(), x.width())));
        table.put(G_BITREVERSE, wise(x -> Integers.reverse(x.a(), 1)));
        table.put(
                G_BSWAP,
                wise(x -> x.width() % 16 == 0
                        ? Integers.reverse(x.a(), 8)
                        : x.wave().undefined(x.width())));
    }
}
