package dev.gisel.semantics.internal.value;

import dev.gisel.gmir.internal.ir.Bits;
import dev.gisel.gmir.internal.ir.Comparison;

/** A concrete word of any width. Results that fit a {@link MachineWord} are one. */
record WideWord(Bits bits, Bits undefined) implements ConcreteWord {
    @Override
    public boolean isDefined() {
        return undefined.isZero();
    }

    @Override
    public boolean isZero() {
        return bits.isZero();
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
        Bits result = compute(op, bits, right.bits());
        return isDefined() && right.isDefined()
                ? ConcreteWord.of(result)
                : ConcreteWord.of(result, undefinedAfter(op, right));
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
            case EQ -> Bits.of(1, left.equals(right) ? 1 : 0);
            case ULT -> Bits.of(1, Comparison.ULT.holds(left, right) ? 1 : 0);
            case SLT -> Bits.of(1, Comparison.SLT.holds(left, right) ? 1 : 0);
        };
    }

    private Bits undefinedAfter(Op op, ConcreteWord right) {
        Bits either = undefined.or(right.undefined());
        return switch (op) {
            case AND -> either.and(bits.or(undefined)).and(right.bits().or(right.undefined()));
            case OR ->
                either.and(bits.not().or(undefined)).and(right.bits().not().or(right.undefined()));
            case XOR -> either;
            case ADD, SUB, MUL -> either.or(either.negate());
            case SHL, LSHR, ASHR ->
                right.undefined().isZero() ? compute(op, undefined, right.bits()) : Bits.allOnes(width());
            case EQ -> Bits.of(1, bits.xor(right.bits()).and(either.not()).isZero() ? 1 : 0);
            case ULT, SLT -> Bits.of(1, bits.xor(right.bits()).leadingZeros() < either.leadingZeros() ? 0 : 1);
            case UDIV, SDIV, UREM, SREM -> Bits.allOnes(width());
        };
    }

    @Override
    public Word extract(int offset, int count) {
        return ConcreteWord.of(
                bits.extract(offset, count), undefined.isZero() ? Bits.zero(count) : undefined.extract(offset, count));
    }

    @Override
    public Word extend(boolean signed, int newWidth) {
        return signed
                ? ConcreteWord.of(bits.sextOrTrunc(newWidth), undefined.sextOrTrunc(newWidth))
                : ConcreteWord.of(bits.zextOrTrunc(newWidth), undefined.zextOrTrunc(newWidth));
    }

    @Override
    public Word below(Word other) {
        return other instanceof ConcreteWord high
                ? ConcreteWord.of(join(bits, high.bits()), join(undefined, high.undefined()))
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
        return ConcreteWord.of(
                ((ConcreteWord) chosen).bits(),
                one.bits().xor(zero.bits()).or(one.undefined()).or(zero.undefined()));
    }
}
