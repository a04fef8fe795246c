package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;

/**
 * Known bits, some of which may be undefined. An undefined bit still has a value, as it has on hardware; the mask
 * follows what depends on it, and may err towards undefined.
 */
public record ConcreteWord(Bits bits, Bits undefined) implements Word {
    private static final ConcreteWord FALSE = of(Bits.zero(1));
    private static final ConcreteWord TRUE = of(Bits.allOnes(1));

    public static ConcreteWord of(Bits bits) {
        return new ConcreteWord(bits, Bits.zero(bits.width()));
    }

    @Override
    public int width() {
        return bits.width();
    }

    @Override
    public Word apply(Op op, Word other) {
        if (!(other instanceof ConcreteWord right)) {
            return other.lift(this).apply(op, other);
        }
        Bits result = compute(op, bits, right.bits);
        if (undefined.isZero() && right.undefined.isZero()) {
            return result.width() == 1 ? (result.isZero() ? FALSE : TRUE) : new ConcreteWord(result, undefined);
        }
        return new ConcreteWord(result, undefinedAfter(op, right));
    }

    private static Bits compute(Op op, Bits left, Bits right) {
        int width = left.width();
        return switch (op) {
            case ADD -> left.add(right);
            case SUB -> left.sub(right);
            case MUL -> left.mul(right);
            case AND -> left.and(right);
            case OR -> left.or(right);
            case XOR -> left.xor(right);
            case SHL -> left.shl(right.atMost(width));
            case LSHR -> left.lshr(right.atMost(width));
            case ASHR -> left.ashr(right.atMost(width));
            case UDIV ->
                right.isZero()
                        ? Bits.allOnes(width)
                        : Bits.of(width, left.unsigned().divide(right.unsigned()));
            case SDIV ->
                right.isZero()
                        ? Bits.of(width, left.isNegative() ? 1 : -1)
                        : Bits.of(width, left.signed().divide(right.signed()));
            case UREM -> right.isZero() ? left : Bits.of(width, left.unsigned().remainder(right.unsigned()));
            case SREM -> right.isZero() ? left : Bits.of(width, left.signed().remainder(right.signed()));
            case EQ -> (left.equals(right) ? TRUE : FALSE).bits;
            case ULT -> (Comparison.ULT.holds(left, right) ? TRUE : FALSE).bits;
            case SLT -> (Comparison.SLT.holds(left, right) ? TRUE : FALSE).bits;
        };
    }

    private Bits undefinedAfter(Op op, ConcreteWord right) {
        Bits either = undefined.or(right.undefined);
        return switch (op) {
            case AND -> either.and(bits.or(undefined)).and(right.bits.or(right.undefined));
            case OR -> either.and(bits.not().or(undefined)).and(right.bits.not().or(right.undefined));
            case XOR -> either;
            case ADD, SUB, MUL -> either.or(either.negate());
            case SHL, LSHR, ASHR ->
                right.undefined.isZero() ? compute(op, undefined, right.bits) : Bits.allOnes(width());
            case EQ -> Bits.of(1, bits.xor(right.bits).and(either.not()).isZero() ? 1 : 0);
            case ULT, SLT -> Bits.of(1, bits.xor(right.bits).leadingZeros() < either.leadingZeros() ? 0 : 1);
            case UDIV, SDIV, UREM, SREM -> Bits.allOnes(width());
        };
    }

    @Override
    public Word extract(int offset, int count) {
        return new ConcreteWord(
                bits.extract(offset, count), undefined.isZero() ? Bits.zero(count) : undefined.extract(offset, count));
    }

    @Override
    public Word extend(boolean signed, int newWidth) {
        return signed
                ? new ConcreteWord(bits.sextOrTrunc(newWidth), undefined.sextOrTrunc(newWidth))
                : new ConcreteWord(bits.zextOrTrunc(newWidth), undefined.zextOrTrunc(newWidth));
    }

    @Override
    public Word below(Word other) {
        return other instanceof ConcreteWord high
                ? new ConcreteWord(join(bits, high.bits), join(undefined, high.undefined))
                : other.lift(this).below(other);
    }

    private static Bits join(Bits low, Bits high) {
        return Bits.of(
                low.width() + high.width(),
                high.isZero()
                        ? low.unsigned()
                        : high.unsigned().shiftLeft(low.width()).or(low.unsigned()));
    }

    @Override
    public Word choose(Word ifOne, Word ifZero) {
        Word chosen = bits.isZero() ? ifZero : ifOne;
        if (undefined.isZero() || !(ifOne instanceof ConcreteWord one && ifZero instanceof ConcreteWord zero)) {
            return chosen;
        }
        return new ConcreteWord(
                ((ConcreteWord) chosen).bits,
                one.bits.xor(zero.bits).or(one.undefined).or(zero.undefined));
    }

    @Override
    public Word lift(ConcreteWord constant) {
        return constant;
    }
}
